// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_DUPLEX_LINK_H
#define MCC_DUPLEX_LINK_H

#include "link-direction.h"

namespace ns3::mcc
{

/** A link as the hardware installs it. Forward is from its first node to its second. */
struct DuplexLink
{
    LinkDirection forward;
    LinkDirection reverse;
    /** What routes by delay take for its round trip, if not its first delays. */
    std::optional<Time> roundTrip{};

    static DuplexLink Of(const Link& link);

    /** As Link::Install. */
    NetDeviceContainer Install(Ptr<Node> first,
                               Ptr<Node> second,
                               const std::string& name,
                               uint16_t mtu) const;
};

/** Whether @p device follows a trace or fails, so that its rate does not say what it can carry. */
bool HidesItsRate(const NetDevice& device);
/** Whether @p device fails or changes its delay. */
bool IsDisturbed(const NetDevice& device);

} // namespace ns3::mcc

#endif // MCC_DUPLEX_LINK_H
