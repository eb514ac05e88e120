// SPDX-License-Identifier: GPL-2.0-only

#include "loss-events.h"

#include <algorithm>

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
        const std::vector<uint32_t> inHole = OnHole(*m_settled, *m_ahead.begin(), rtt);
        events.insert(events.end(), inHole.begin(), inHole.end());
        m_settled = *m_ahead.begin();
        m_ahead.erase(m_ahead.begin());
    }
    return events;
}

std::vector<uint32_t>
LossEvents::OnHole(const Arrival& last, const Arrival& next, Time rtt)
{
    const auto [before, beforeAt] = last;
    const auto [after, afterAt] = next;
    const Time gap = (afterAt - beforeAt) / int64_t{after - before};
    std::vector<uint32_t> events;
    for (int64_t lost = int64_t{before} + 1; lost < after;)
    {
        if (OnMark(beforeAt + gap * (lost - before), rtt))
        {
            events.push_back(lost);
        }
        // Straight to the first that is due after this event, since a hole may be huge.
        // None is if the packets around the hole came at once, or in the wrong order.
        const int64_t covered = (*m_eventStart + rtt - beforeAt).GetTimeStep();
        lost = gap.IsStrictlyPositive() ? std::max(before + covered / gap.GetTimeStep(), lost) + 1
                                        : after;
    }
    return events;
}

bool
LossEvents::OnMark(Time now, Time rtt)
{
    if (m_eventStart && now <= *m_eventStart + rtt)
    {
        return false;
    }
    m_eventStart = now;
    return true;
}

} // namespace ns3::mcc
