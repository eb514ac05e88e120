// SPDX-License-Identifier: GPL-2.0-only

#include "link-keeper.h"

#include "record-periods.h"

namespace ns3::mcc
{

LinkKeeper::LinkKeeper(const std::vector<Window>& windows)
    : m_windows(&windows)
{
}

std::vector<LinkKeeper::Counts>
LinkKeeper::Get() const
{
    std::vector<Counts> counts = m_posted;
    counts.resize(m_windows->size());
    for (size_t i = 0; i < counts.size(); ++i)
    {
        if (Holds((*m_windows)[i], m_from))
        {
            counts[i].sentBytes += m_pending.sentBytes;
            counts[i].droppedPackets += m_pending.droppedPackets;
        }
    }
    return counts;
}

void
LinkKeeper::MoveTo(Time time)
{
    if (m_from < m_to)
    {
        m_posted = Get();
    }
    m_pending = {};
    m_from = Time::Min();
    m_to = Time::Max();
    for (const Window& window : *m_windows)
    {
        for (const Time& edge : {window.from, window.to})
        {
            edge <= time ? m_from = Max(m_from, edge) : m_to = Min(m_to, edge);
        }
    }
}

} // namespace ns3::mcc
