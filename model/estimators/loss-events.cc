// SPDX-License-Identifier: GPL-2.0-only

#include "loss-events.h"

#include <algorithm>

namespace ns3::mcc
{

std::vector<uint32_t>
LossEvents::OnLoss(const ProvenLoss& loss, Time rtt)
{
    if (loss.packets == 0)
    {
        return {};
    }
    const int64_t before = int64_t{loss.first} - 1;
    const int64_t after = int64_t{loss.first} + loss.packets;
    const Time gap = (loss.after - loss.before) / (after - before);
    std::vector<uint32_t> events;
    for (int64_t lost = loss.first; lost < after;)
    {
        if (OnMark(loss.before + gap * (lost - before), rtt))
        {
            events.push_back(lost);
        }
        // Straight to the first that is due after this event, since a hole may be huge.
        // None is if the packets around the hole came at once, or in the wrong order.
        const int64_t covered = (*m_eventStart + rtt - loss.before).GetTimeStep();
        lost = gap.IsStrictlyPositive() ? std::max(before + covered / gap.GetTimeStep(), lost) + 1
                                        : after;
    }
    return events;
}

bool
LossEvents::OnMark(Time now, Time rtt)
{
    if (IsUnderWay(now, rtt))
    {
        return false;
    }
    m_eventStart = now;
    return true;
}

bool
LossEvents::IsUnderWay(Time now, Time rtt) const
{
    return m_eventStart && now <= *m_eventStart + rtt;
}

} // namespace ns3::mcc
