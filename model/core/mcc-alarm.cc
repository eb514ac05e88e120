// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-alarm.h"

#include "ns3/simulator.h"

namespace ns3::mcc
{

Alarm::Alarm(std::function<void()> ring)
    : m_ring(std::move(ring))
{
}

Alarm::~Alarm()
{
    Cancel();
}

void
Alarm::Set(Time delay)
{
    m_due = Simulator::Now() + delay;
    if (!IsSet() || m_due < TimeStep(m_event.GetTs()))
    {
        Cancel();
        m_event = Simulator::Schedule(delay, &Alarm::Wake, this);
    }
}

void
Alarm::SetAtLatest(Time delay)
{
    if (!IsSet() || Simulator::Now() + delay < m_due)
    {
        Set(delay);
    }
}

void
Alarm::Cancel()
{
    m_event.Cancel();
    m_event = EventId();
}

bool
Alarm::IsSet() const
{
    return m_event.PeekEventImpl() != nullptr;
}

void
Alarm::Wake()
{
    m_event = EventId();
    if (Simulator::Now() < m_due)
    {
        Set(m_due - Simulator::Now());
        return;
    }
    m_ring();
}

} // namespace ns3::mcc
