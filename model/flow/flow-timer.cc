// SPDX-License-Identifier: GPL-2.0-only

#include "flow-timer.h"

#include "flow-application.h"

namespace ns3::mcc
{

FlowTimer::FlowTimer(const FlowApplication& owner, std::function<void()> ring)
    : m_owner(owner),
      m_alarm([this, ring = std::move(ring)] {
          if (m_owner.IsInVisit(m_visit))
          {
              ring();
          }
      })
{
}

void
FlowTimer::Set(Time delay)
{
    m_visit = m_owner.m_endedVisits;
    m_alarm.Set(m_owner.ToSimulatedDelay(delay));
}

void
FlowTimer::SetAtLatest(Time delay)
{
    if (IsSet())
    {
        m_alarm.SetAtLatest(m_owner.ToSimulatedDelay(delay));
    }
    else
    {
        Set(delay);
    }
}

void
FlowTimer::Cancel()
{
    m_alarm.Cancel();
}

bool
FlowTimer::IsSet() const
{
    return m_alarm.IsSet() && m_visit == m_owner.m_endedVisits;
}

} // namespace ns3::mcc
