// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLEXICAST_PEER_H
#define MCC_FLEXICAST_PEER_H

#include "flexicast-connection.h"
#include "flexicast-feed.h"
#include "flexicast-floor.h"

namespace ns3::mcc
{

/** What the sender keeps of one receiver, through all of its visits and connections. */
struct FlexicastPeer
{
    Ipv4Address address;
    uint32_t id;
    FlexicastFeed feed;
    uint16_t visit{0};
    uint16_t connections{0};
    std::unique_ptr<FlexicastConnection> connection{};
    FlexicastProbation probation{};
    Time due{Time::Max()};   //!< its next turn to be sent something by unicast
    bool isJittering{false}; //!< whether a turn is planned for what it wants to send
    // These are the group's.
    bool isMember{false};
    std::optional<Time> blocksSince{};
    double blockedSeconds{0}; //!< lately
};

} // namespace ns3::mcc

#endif // MCC_FLEXICAST_PEER_H
