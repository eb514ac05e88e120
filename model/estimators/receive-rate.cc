// SPDX-License-Identifier: GPL-2.0-only

#include "receive-rate.h"

#include "ns3/mcc-seconds.h"

#include <algorithm>

namespace ns3::mcc
{

void
ReceiveRate::OnPacket(Time now, uint32_t wireBytes, Time memory)
{
    m_arrivals.emplace_back(now, wireBytes + (m_arrivals.empty() ? 0 : m_arrivals.back().second));
    while (m_arrivals.size() > 2 && m_arrivals[1].first <= now - memory)
    {
        m_arrivals.pop_front();
    }
}

std::optional<double>
ReceiveRate::Get(Time span) const
{
    if (m_arrivals.empty())
    {
        return {};
    }
    const auto& last = m_arrivals.back();
    const auto inSpan =
        std::partition_point(m_arrivals.begin() + 1, m_arrivals.end(), [&](const auto& arrival) {
            return arrival.first <= last.first - span;
        });
    const auto& before = *(inSpan - 1);
    if (before.first == last.first)
    {
        return {};
    }
    return 8.0 * static_cast<double>(last.second - before.second) /
           ToSeconds(last.first - before.first);
}

} // namespace ns3::mcc
