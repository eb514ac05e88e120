// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-scheduler.h"

#include <algorithm>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(LeanScheduler);

TypeId
LeanScheduler::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::mcc::LeanScheduler")
                                  .SetParent<Scheduler>()
                                  .SetGroupName("Mcc")
                                  .AddConstructor<LeanScheduler>();
    return tid;
}

bool
LeanScheduler::Order::IsEarlier(const Event& one, const Event& other)
{
    // The order of scheduling breaks a tie, as a carry into the times' comparison.
    return one.key.m_ts < other.key.m_ts + (one.key.m_uid < other.key.m_uid ? 1 : 0);
}

void
LeanScheduler::Insert(const Event& event)
{
    m_heap.Insert(event);
}

bool
LeanScheduler::IsEmpty() const
{
    return m_heap.IsEmpty();
}

Scheduler::Event
LeanScheduler::PeekNext() const
{
    return m_heap.Peek();
}

Scheduler::Event
LeanScheduler::RemoveNext()
{
    return m_heap.Take();
}

void
LeanScheduler::Remove(const Event& event)
{
    const auto isIt = [&event](const Event& other) { return other.key.m_uid == event.key.m_uid; };
    const auto& events = m_heap.GetAll();
    m_heap.Take(std::find_if(events.begin(), events.end(), isIt) - events.begin());
}

} // namespace ns3::mcc
