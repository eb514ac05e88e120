// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PATH_H
#define MCC_PATH_H

#include "ns3/net-device.h"
#include "ns3/node.h"

#include <vector>

namespace ns3::mcc
{

/** The device that sends a packet on, and the one at which it arrives. */
struct Hop
{
    Ptr<NetDevice> from;
    Ptr<NetDevice> to;

    bool operator==(const Hop& other) const
    {
        return from == other.from && to == other.to;
    }
};

using Path = std::vector<Hop>;

/** The highest TTL takes a packet this far. */
constexpr size_t MAX_HOPS = 255;

/**
 * The way that data takes, or an empty path if there is none. Multicast takes the receiver's route
 * to the sender backwards, which may differ from the sender's own route.
 */
Path FindPath(Ptr<Node> sender, Ptr<Node> receiver, bool isMulticast);

/** In bit/s, from the device or its channel; 0 if neither says, as on Wi-Fi. */
uint64_t FindRate(Ptr<NetDevice> device);

} // namespace ns3::mcc

#endif // MCC_PATH_H
