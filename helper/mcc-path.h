// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PATH_H
#define MCC_PATH_H

#include "ns3/net-device.h"
#include "ns3/node.h"

#include <vector>

namespace ns3::mcc
{

/** The devices that send a packet on, from the first hop to the last. */
using Path = std::vector<Ptr<NetDevice>>;

/**
 * The way that data takes, or an empty path if there is none. Multicast takes the receiver's route
 * to the sender backwards, which may differ from the sender's own route.
 */
Path FindPath(Ptr<Node> sender, Ptr<Node> receiver, bool isMulticast);

/** The device at the other end of a point-to-point link. */
Ptr<NetDevice> GetPeer(Ptr<NetDevice> device);

} // namespace ns3::mcc

#endif // MCC_PATH_H
