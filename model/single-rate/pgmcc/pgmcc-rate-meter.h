// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PGMCC_RATE_METER_H
#define MCC_PGMCC_RATE_METER_H

#include "ns3/mcc-seconds.h"

#include <cstdint>
#include <optional>

namespace ns3::mcc
{

/** The rate that a window has let through, over spans of at least a second. */
class PgmccRateMeter
{
  public:
    /** If this packet ends a span, gives the bit/s of those before it. All have the same size. */
    std::optional<double> OnSent(Time now, uint32_t packetSize)
    {
        std::optional<double> rate;
        if (const double span = ToSeconds(now - m_spanBegin); m_packets > 0 && span >= SPAN_SECONDS)
        {
            rate = 8.0 * packetSize * m_packets / span;
            m_packets = 0;
        }
        if (m_packets++ == 0)
        {
            m_spanBegin = now;
        }
        return rate;
    }

  private:
    static constexpr double SPAN_SECONDS = 1;

    Time m_spanBegin;
    uint32_t m_packets{0};
};

} // namespace ns3::mcc

#endif // MCC_PGMCC_RATE_METER_H
