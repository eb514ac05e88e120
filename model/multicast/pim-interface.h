// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PIM_INTERFACE_H
#define MCC_PIM_INTERFACE_H

#include "join-announcer.h"
#include "membership-table.h"
#include "pim-message.h"

namespace ns3::mcc
{

/** PIM-SSM on one point-to-point interface: Hellos and both (S,G) machines of RFC 7761, 4.5. */
class PimInterface
{
  public:
    /** @p listener hears which channels the neighbour joins and prunes. */
    PimInterface(const ControlLink& link, ChangeListener listener);

    /** Join and prune at @p neighbor, the link's other end. */
    void Change(const MembershipChange& change, Ipv4Address neighbor);
    void Receive(const PimHello& hello);
    void Receive(const PimJoinPrune& message);

  private:
    void SayHello();
    void RefreshJoins();
    void SendJoinPrune(const MembershipChange& change) const;

    const ControlLink& m_link;
    Ipv4Address m_neighbor;
    JoinAnnouncer m_upstream;
    MembershipTable m_downstream;
    bool m_hasSaidHello{false};
    Alarm m_hello{[this] { SayHello(); }};
    Alarm m_refresh{[this] { RefreshJoins(); }};
};

} // namespace ns3::mcc

#endif // MCC_PIM_INTERFACE_H
