// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_MEDIUM_INSTALLER_H
#define MCC_MEDIUM_INSTALLER_H

#include "link-direction.h"

#include "ns3/mcc-shared-medium.h"
#include "ns3/node-container.h"

namespace ns3::mcc
{

/**
 * Join @p router and @p hosts by @p medium. The router's device comes first.
 * @param ways one for each host, of which only the losses count. They replace the medium's own
 */
NetDeviceContainer InstallMedium(const SharedMedium& medium,
                                 Ptr<Node> router,
                                 const NodeContainer& hosts,
                                 const std::vector<LinkDirection>& ways,
                                 const std::string& name,
                                 uint16_t mtu);

/** Let @p device know its neighbour for good, since ARP drops packets while it asks. */
void Introduce(Ptr<NetDevice> device, Ipv4Address address, Ptr<NetDevice> neighbor);

} // namespace ns3::mcc

#endif // MCC_MEDIUM_INSTALLER_H
