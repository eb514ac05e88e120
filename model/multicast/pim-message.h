// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PIM_MESSAGE_H
#define MCC_PIM_MESSAGE_H

#include "ns3/mcc-payload.h"
#include "ns3/nstime.h"
#include "ns3/ssm-channel.h"

#include <optional>

namespace ns3::mcc
{

constexpr uint8_t PIM_PROTOCOL = 103;
constexpr uint32_t ALL_PIM_ROUTERS = 0xe000000d; // 224.0.0.13

/** A PIM Hello (RFC 7761, 4.9.2) with the Holdtime option. */
struct PimHello
{
    Time holdTime;

    Payload Encode() const;
    static std::optional<PimHello> Decode(const Payload& packet);
};

/** A PIM Join/Prune (RFC 7761, 4.9.5) of (S,G) entries. */
struct PimJoinPrune
{
    Ipv4Address upstreamNeighbor;
    Time holdTime;
    MembershipChange change;

    /** How many channels fit into a message of @p bytes. */
    static size_t GetCapacity(size_t bytes);
    Payload Encode() const;
    static std::optional<PimJoinPrune> Decode(const Payload& packet);
};

/** A PIM Assert (RFC 7761, 4.9.6) for an (S,G) entry. The lower metric wins. */
struct PimAssert
{
    /** The metric by which a winner steps down. */
    static constexpr uint32_t CANCEL = UINT32_MAX;

    SsmChannel channel;
    uint32_t metric{0};

    Payload Encode() const;
    static std::optional<PimAssert> Decode(const Payload& packet);
};

} // namespace ns3::mcc

#endif // MCC_PIM_MESSAGE_H
