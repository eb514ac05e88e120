// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PIM_INTERFACE_H
#define MCC_PIM_INTERFACE_H

#include "join-announcer.h"
#include "membership-table.h"
#include "pim-message.h"

namespace ns3::mcc
{

/** PIM-SSM on one interface: Hellos and both (S,G) machines of RFC 7761, 4.5. */
class PimInterface
{
  public:
    /** @p listener hears which channels the neighbours join and prune. */
    PimInterface(const ControlLink& link, ChangeListener listener);

    /** Join and prune at @p neighbor. */
    void Change(const MembershipChange& change, Ipv4Address neighbor);
    void RefreshJoins();
    /** For neighbours that may have forgotten our joins. */
    void JoinAgain();
    /** As MembershipTable::Expire, of what the neighbours have joined. */
    void Expire(Ipv4Address source, Time grace);
    void Receive(const PimHello& hello, Ipv4Address sender = {});
    void Receive(const PimJoinPrune& message, Ipv4Address sender = {});
    const MembershipTable& GetMembers() const;

  private:
    void HearNeighbor(Ipv4Address neighbor, Time holdTime);
    /** How long a prune on a LAN waits for another router to override it. */
    Time GetPrunePendingTime() const;
    void SayHello();
    void PlanHello();
    /** Another router of the LAN prunes what we may still want. */
    void PlanOverride(const PimJoinPrune& message);
    void Override();

    const ControlLink& m_link;
    /** By the neighbour that they speak to. */
    std::map<Ipv4Address, JoinAnnouncer> m_upstreams;
    /** The other routers of a LAN, and until when each counts as alive. */
    std::map<Ipv4Address, Time> m_neighbors;
    MembershipTable m_downstream;
    ChannelSet m_threatened;
    bool m_hasSaidHello{false};
    Alarm m_hello{[this] { SayHello(); }};
    Alarm m_refresh{[this] { RefreshJoins(); }};
    Alarm m_override{[this] { Override(); }};
};

} // namespace ns3::mcc

#endif // MCC_PIM_INTERFACE_H
