// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLOW_KEY_H
#define MCC_FLOW_KEY_H

#include "ns3/address-bits.h"
#include "ns3/ipv4-address.h"

#include <utility>

namespace ns3::mcc
{

constexpr uint8_t TCP_PROTOCOL = 6;
constexpr uint8_t UDP_PROTOCOL = 17;

/** What tells one flow's packets from another's. */
using FlowKey = std::pair<uint64_t, uint64_t>;

/** All that one port of a host sends to groups is one flow: a session's layers differ in their
 * groups, and perhaps in their destination ports. */
inline FlowKey
MakeFlowKey(uint8_t protocol,
            Ipv4Address source,
            uint16_t sourcePort,
            Ipv4Address destination,
            uint16_t destinationPort)
{
    return {uint64_t{GetBits(source)} << 24 | sourcePort << 8 | protocol,
            IsGroup(destination) ? 0 : uint64_t{GetBits(destination)} << 16 | destinationPort};
}

} // namespace ns3::mcc

#endif // MCC_FLOW_KEY_H
