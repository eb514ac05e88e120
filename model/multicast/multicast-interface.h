// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_MULTICAST_INTERFACE_H
#define MCC_MULTICAST_INTERFACE_H

#include "igmp-host.h"
#include "igmp-router.h"
#include "pim-asserts.h"
#include "pim-interface.h"

#include <memory>

namespace ns3::mcc
{

/** All of IGMP and PIM on one interface of a node. */
struct MulticastInterface
{
    /** @p onAsked hears of the channels that the link begins or ceases to ask for. */
    MulticastInterface(ControlLink controlLink, const ChangeListener& onAsked);

    /** Malformed messages are dropped. @p isOwn tells whether a source is this node. */
    void Receive(uint8_t protocol,
                 Ipv4Address sender,
                 const Payload& packet,
                 const std::function<bool(Ipv4Address)>& isOwn);
    bool AsksFor(const SsmChannel& channel) const;
    SsmChannels ListAskedOf(Ipv4Address source) const;
    /** The router that won the right to forward @p source onto this link, unless it is this one. */
    std::optional<Ipv4Address> FindOtherWinner(Ipv4Address source) const;

    ControlLink link;
    IgmpHost host;
    IgmpRouter router;
    PimInterface pim;
    /** Only a LAN's routers have these. */
    std::unique_ptr<PimAsserts> asserts;
};

} // namespace ns3::mcc

#endif // MCC_MULTICAST_INTERFACE_H
