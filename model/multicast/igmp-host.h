// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_IGMP_HOST_H
#define MCC_IGMP_HOST_H

#include "igmp-message.h"
#include "join-announcer.h"

namespace ns3::mcc
{

/** The group member's part of IGMPv3 on one interface (RFC 3376, section 5). */
class IgmpHost
{
  public:
    explicit IgmpHost(const ControlLink& link);

    void Change(const MembershipChange& change);
    void Receive(const IgmpQuery& query);

    void ReportAll();
    /** For a router that may have forgotten this host. */
    void JoinAgain();

  private:
    void ReportQueried();
    void PlanUnaskedReport();

    const ControlLink& m_link;
    JoinAnnouncer m_announcer;
    ChannelSet m_queried;
    Alarm m_generalReport{[this] { ReportAll(); }};
    Alarm m_specificReport{[this] { ReportQueried(); }};
};

} // namespace ns3::mcc

#endif // MCC_IGMP_HOST_H
