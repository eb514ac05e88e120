// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-scheduler.h"

#include <algorithm>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(LeanScheduler);

namespace
{

bool
IsEarlier(const Scheduler::Event& one, const Scheduler::Event& other)
{
    // The order of scheduling breaks a tie, as a carry into the times' comparison.
    return one.key.m_ts < other.key.m_ts + (one.key.m_uid < other.key.m_uid ? 1 : 0);
}

} // namespace

TypeId
LeanScheduler::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::mcc::LeanScheduler")
                                  .SetParent<Scheduler>()
                                  .SetGroupName("Mcc")
                                  .AddConstructor<LeanScheduler>();
    return tid;
}

void
LeanScheduler::Insert(const Event& event)
{
    m_heap.emplace_back();
    Raise(m_heap.size() - 1, event);
}

bool
LeanScheduler::IsEmpty() const
{
    return m_heap.empty();
}

Scheduler::Event
LeanScheduler::PeekNext() const
{
    return m_heap.front();
}

Scheduler::Event
LeanScheduler::RemoveNext()
{
    const Event next = m_heap.front();
    RemoveAt(0);
    return next;
}

void
LeanScheduler::Remove(const Event& event)
{
    const auto isIt = [&event](const Event& other) { return other.key.m_uid == event.key.m_uid; };
    RemoveAt(std::find_if(m_heap.begin(), m_heap.end(), isIt) - m_heap.begin());
}

void
LeanScheduler::Raise(size_t position, const Event& event)
{
    for (; position > 0 && IsEarlier(event, m_heap[(position - 1) / 2]);
         position = (position - 1) / 2)
    {
        m_heap[position] = m_heap[(position - 1) / 2];
    }
    m_heap[position] = event;
}

void
LeanScheduler::RemoveAt(size_t position)
{
    // The gap sinks to the bottom, where the last event, which is usually late, fills it.
    const size_t last = m_heap.size() - 1;
    for (size_t child = 2 * position + 1; child < last; child = 2 * position + 1)
    {
        child += IsEarlier(m_heap[child + 1], m_heap[child]) ? 1 : 0;
        m_heap[position] = m_heap[child];
        position = child;
    }
    if (position < last)
    {
        Raise(position, Event(m_heap[last]));
    }
    m_heap.pop_back();
}

} // namespace ns3::mcc
