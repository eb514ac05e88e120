// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LESBCC_SEND_TIMES_H
#define MCC_LESBCC_SEND_TIMES_H

#include "ns3/nstime.h"

#include <boost/circular_buffer.hpp>
#include <optional>

namespace ns3::mcc
{

/** When the latest packets left. It makes a NAK, which has no timestamp, a sample of the RTT. */
class LesbccSendTimes
{
  public:
    /** Call it for every packet, in order. */
    void OnSent(Time now, uint32_t sequence)
    {
        m_newestSequence = sequence;
        m_times.push_front(now);
    }

    /** Nothing for a packet that has not been sent, or has been forgotten. */
    std::optional<Time> Find(uint32_t sequence) const
    {
        const uint32_t age = m_newestSequence - sequence;
        return age < m_times.size() ? std::optional(m_times[age]) : std::nullopt;
    }

  private:
    uint32_t m_newestSequence{0};
    /** The newest first. */
    boost::circular_buffer_space_optimized<Time> m_times{1 << 18};
};

} // namespace ns3::mcc

#endif // MCC_LESBCC_SEND_TIMES_H
