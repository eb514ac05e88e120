// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_CODEL_LAW_H
#define MCC_CODEL_LAW_H

#include "ns3/mcc-seconds.h"

#include <cmath>
#include <optional>

namespace ns3::mcc
{

/** Which packets CoDel drops, with the constants of RFC 8289. It never drops a queue's last one. */
class CodelLaw
{
  public:
    /** @p mtu is the largest packet, in the bytes in which Drops() is given the backlog. */
    explicit CodelLaw(uint32_t mtu)
        : m_mtu(mtu)
    {
    }

    /** Ask it of each packet as that leaves the queue, with the bytes that stay behind. */
    bool Drops(Time now, Time enqueuedAt, uint64_t backlog)
    {
        if (now - enqueuedAt < m_target || backlog <= m_mtu)
        {
            m_nextDrop.reset();
            m_isDropping = false;
            return false;
        }
        if (!m_nextDrop)
        {
            m_nextDrop = now + m_interval;
        }
        if (now < *m_nextDrop)
        {
            return false;
        }
        if (m_isDropping)
        {
            ++m_count;
        }
        else
        {
            // A queue that stands again so soon needs about as many drops as it did last time.
            const uint32_t drops = m_count - m_firstCount;
            m_count = drops > 1 && now - m_lastPlanned < 16 * m_interval ? drops : 1;
            m_firstCount = m_count;
            m_nextDrop = now;
            m_isDropping = true;
        }
        m_lastPlanned = *m_nextDrop + FromSeconds(ToSeconds(m_interval) / std::sqrt(m_count));
        m_nextDrop = m_lastPlanned;
        return true;
    }

  private:
    Time m_target{MilliSeconds(5)};
    Time m_interval{MilliSeconds(100)};
    uint32_t m_mtu;

    /** Nothing while the queue is short. */
    std::optional<Time> m_nextDrop;
    Time m_lastPlanned;
    bool m_isDropping{false};
    uint32_t m_count{0};
    uint32_t m_firstCount{0};
};

} // namespace ns3::mcc

#endif // MCC_CODEL_LAW_H
