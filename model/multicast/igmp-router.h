// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_IGMP_ROUTER_H
#define MCC_IGMP_ROUTER_H

#include "igmp-message.h"
#include "membership-table.h"

namespace ns3::mcc
{

/** The router's part of IGMPv3 on one interface (RFC 3376, section 6). */
class IgmpRouter
{
  public:
    /** @p listener hears which channels the link gains and loses. */
    IgmpRouter(const ControlLink& link, ChangeListener listener);

    void Receive(IgmpReport report, Ipv4Address host);
    /** Of a LAN's routers, the one with the lowest address is the querier. */
    void HearQuerier(Ipv4Address querier);
    /** As MembershipTable::Expire. */
    void Expire(Ipv4Address source, Time grace);
    const MembershipTable& GetMembers() const;

  private:
    /** Note who holds what on a LAN, and strike the leaves of channels that others still hold. */
    void TrackHosts(MembershipChange& change, Ipv4Address host, Time holdTime);
    void QueryAll();
    void QueryLeft();
    void Query(const SsmChannels& channels, Time maxResponseTime) const;
    Time GetLastMemberInterval() const;

    const ControlLink& m_link;
    MembershipTable m_members;
    /** When to ask again whether anyone still wants a channel that was left. */
    std::map<SsmChannel, Time> m_nextQueries;
    std::map<SsmChannel, std::map<Ipv4Address, Time>> m_hostExpiries;
    Time m_otherQuerierUntil;
    Alarm m_generalQuery{[this] { QueryAll(); }};
    Alarm m_specificQuery{[this] { QueryLeft(); }};
};

} // namespace ns3::mcc

#endif // MCC_IGMP_ROUTER_H
