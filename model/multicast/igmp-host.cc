// SPDX-License-Identifier: GPL-2.0-only

#include "igmp-host.h"

namespace ns3::mcc
{

namespace
{
constexpr uint32_t ALL_IGMPV3_ROUTERS = 0xe0000016; // 224.0.0.22
}

IgmpHost::IgmpHost(const ControlLink& link)
    : m_link(link),
      m_announcer(link,
                  IgmpReport::GetCapacity(link.maxMessageSize),
                  [&link](const MembershipChange& change, bool isRefresh) {
                      link.Send(IGMP_PROTOCOL,
                                Ipv4Address(ALL_IGMPV3_ROUTERS),
                                IgmpReport{change, isRefresh}.Encode(),
                                change);
                  })
{
}

void
IgmpHost::Change(const MembershipChange& change)
{
    m_announcer.Change(change);
    PlanUnaskedReport();
}

void
IgmpHost::Receive(const IgmpQuery& query)
{
    m_queried.insert(query.channels.begin(), query.channels.end());
    Alarm& report = query.channels.empty() ? m_generalReport : m_specificReport;
    report.SetAtLatest(m_link.DrawDelay(query.maxResponseTime));
}

void
IgmpHost::JoinAgain()
{
    m_announcer.JoinAgain();
}

void
IgmpHost::ReportAll()
{
    m_announcer.Refresh(m_announcer.GetHeld());
    PlanUnaskedReport();
}

void
IgmpHost::ReportQueried()
{
    m_announcer.Refresh(m_queried);
    m_queried.clear();
}

void
IgmpHost::PlanUnaskedReport()
{
    // Queries cross the congested side of a link. If a host only ever answered, two lost in a row
    // would cut it off.
    if (!m_announcer.GetHeld().empty())
    {
        m_generalReport.SetAtLatest(m_link.settings.queryInterval +
                                    m_link.settings.queryResponseInterval);
    }
}

} // namespace ns3::mcc
