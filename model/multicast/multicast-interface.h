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
    MulticastInterface(ControlLink controlLink, ChangeListener onAsked);

    /** Malformed messages are dropped. @p isOwn tells whether a source is this node. */
    void Receive(uint8_t protocol,
                 Ipv4Address sender,
                 const Payload& packet,
                 const std::function<bool(Ipv4Address)>& isOwn);
    bool AsksFor(const SsmChannel& channel) const;
    SsmChannels ListAskedOf(Ipv4Address source) const;
    /** The router that won the right to forward @p source onto this link, unless it is this one. */
    std::optional<Ipv4Address> FindOtherWinner(Ipv4Address source) const;

    // Each part is made when it is first needed. A link to a host needs one at each end.
    IgmpHost& GetHost();
    IgmpRouter& GetRouter();
    PimInterface& GetPim();

    ControlLink link;
    /** Only a LAN's routers have these. */
    std::unique_ptr<PimAsserts> asserts;

  private:
    ChangeListener m_onAsked;
    std::unique_ptr<IgmpHost> m_host;
    std::unique_ptr<IgmpRouter> m_router;
    std::unique_ptr<PimInterface> m_pim;
};

} // namespace ns3::mcc

#endif // MCC_MULTICAST_INTERFACE_H
