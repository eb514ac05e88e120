// SPDX-License-Identifier: GPL-2.0-only

#include "loss-events.h"

namespace ns3::mcc
{

namespace
{
constexpr size_t LATER_PACKETS_THAT_PROVE_LOSS = 3;
}

std::vector<uint32_t>
LossEvents::OnPacket(Time now, uint32_t sequence, Time rtt)
{
    if (!m_settled || (m_ahead.empty() && sequence == m_settled->first + 1))
    {
        m_settled = {sequence, now};
        return {};
    }
    if (sequence > m_settled->first)
    {
        m_ahead.emplace(sequence, now);
    }
    std::vector<uint32_t> events;
    while (!m_ahead.empty() && (m_ahead.size() >= LATER_PACKETS_THAT_PROVE_LOSS ||
                                m_ahead.begin()->first == m_settled->first + 1))
    {
        const auto [before, beforeAt] = *m_settled;
        const auto [after, afterAt] = *m_ahead.begin();
        for (uint32_t lost = before + 1; lost < after; ++lost)
        {
            const Time due =
                beforeAt + (afterAt - beforeAt) / int64_t{after - before} * int64_t{lost - before};
            if (!m_eventStart || due > *m_eventStart + rtt)
            {
                m_eventStart = due;
                events.push_back(lost);
            }
        }
        m_settled = {after, afterAt};
        m_ahead.erase(m_ahead.begin());
    }
    return events;
}

} // namespace ns3::mcc
