// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PIM_ASSERTS_H
#define MCC_PIM_ASSERTS_H

#include "multicast-control.h"
#include "pim-message.h"

#include "ns3/mcc-alarm.h"

#include <map>

namespace ns3::mcc
{

/**
 * Elects the one router that forwards a source's packets onto a LAN (RFC 7761, 4.6). Unlike the
 * RFC's, one contest settles all groups of a source, since some protocols join a new group twice a
 * second; and the winner repeats its claim each second, so that its failure is soon noticed.
 */
class PimAsserts
{
  public:
    /** What this node could assert, if it forwards any group of the source onto the LAN. */
    using ClaimFinder = std::function<std::optional<PimAssert>(Ipv4Address source)>;
    /** Hears that another router has won a source, or no longer has. */
    using Listener = std::function<void(Ipv4Address source)>;

    PimAsserts(const ControlLink& link, ClaimFinder findClaim, Listener listener);

    /** Another router has put a packet on the LAN that this one forwards too. */
    void OnDuplicate(Ipv4Address source);
    void Receive(const PimAssert& message, Ipv4Address sender);
    /** Nothing if there is no contest, or if this node has won it. */
    std::optional<Ipv4Address> FindOtherWinner(Ipv4Address source) const;

  private:
    struct Claim
    {
        PimAssert message;
        Ipv4Address router;
        Time heardAt;

        bool Beats(const Claim& other) const;
    };

    std::optional<Claim> FindOwnClaim(Ipv4Address source) const;
    void Crown(const Claim& winner);
    void Send(const PimAssert& message) const;
    void Review();

    const ControlLink& m_link;
    ClaimFinder m_findClaim;
    Listener m_listener;
    std::map<Ipv4Address, Claim> m_winners;
    Alarm m_review{[this] { Review(); }};
};

} // namespace ns3::mcc

#endif // MCC_PIM_ASSERTS_H
