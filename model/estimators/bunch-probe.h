// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_BUNCH_PROBE_H
#define MCC_BUNCH_PROBE_H

#include "ns3/nstime.h"

#include <optional>

namespace ns3::mcc
{

/** Measures a path by how far it spreads packets that were sent back to back. */
class BunchProbe
{
  public:
    /** Clocks round, so a link may measure this share above or below its rate. */
    static constexpr double TOLERANCE = 1e-4;

    /** @p length is the number of packets in a bunch: 2 for pairs. */
    explicit BunchProbe(uint32_t length);

    /** The rate in bit/s, if this packet completes a bunch of which none was lost. */
    std::optional<double> OnPacket(Time now, uint32_t wireBytes, bool startsBunch, bool followsGap);

    bool IsAmidBunch() const
    {
        return m_awaited > 0;
    }

  private:
    uint32_t m_length;
    uint32_t m_awaited{0};
    uint64_t m_bytes{0};
    Time m_start;
};

} // namespace ns3::mcc

#endif // MCC_BUNCH_PROBE_H
