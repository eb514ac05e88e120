// SPDX-License-Identifier: GPL-2.0-only

#include "pim-message.h"

#include "ns3/mcc-wire.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace ns3::mcc
{

namespace
{

// Version 2 and the message's type.
constexpr uint8_t HELLO = 0x20;
constexpr uint8_t JOIN_PRUNE = 0x23;
constexpr uint8_t ASSERT = 0x25;

constexpr uint16_t HOLDTIME_OPTION = 1;
constexpr uint16_t NATIVE_IPV4 = 0x0100;
constexpr uint8_t SPARSE = 0x04;
constexpr uint8_t WILDCARD_OR_SHARED_TREE = 0x03;

uint16_t
WholeSeconds(Time time)
{
    return static_cast<uint16_t>(std::ceil(time.GetSeconds()));
}

void
WriteSources(WireWriter& wire, const SsmChannels& channels)
{
    for (const auto& channel : channels)
    {
        wire.U16(NATIVE_IPV4).U8(SPARSE).U8(32).Address(channel.source);
    }
}

void
ReadEncodedSources(WireReader& wire, uint16_t count, Ipv4Address group, SsmChannels& channels)
{
    while (count-- > 0 && wire.IsValid())
    {
        wire.Skip(2);
        const uint8_t flags = wire.U8();
        wire.Skip(1);
        const Ipv4Address source = wire.Address();
        if ((flags & WILDCARD_OR_SHARED_TREE) == 0)
        {
            channels.push_back({source, group});
        }
    }
}

} // namespace

Payload
PimHello::Encode() const
{
    WireWriter wire;
    wire.U8(HELLO).U8(0).U16(0).U16(HOLDTIME_OPTION).U16(2).U16(WholeSeconds(holdTime));
    return wire.Checksum().GetPayload();
}

std::optional<PimHello>
PimHello::Decode(const Payload& packet)
{
    WireReader wire(packet);
    if (wire.U8() != HELLO || !wire.HasGoodChecksum())
    {
        return {};
    }
    wire.Skip(3);
    PimHello hello;
    while (!wire.IsAtEnd())
    {
        const uint16_t option = wire.U16();
        const uint16_t length = wire.U16();
        if (option == HOLDTIME_OPTION && length == 2)
        {
            hello.holdTime = Seconds(wire.U16());
        }
        else
        {
            wire.Skip(length);
        }
    }
    return wire.IsValid() ? std::optional(hello) : std::nullopt;
}

size_t
PimJoinPrune::GetCapacity(size_t bytes)
{
    return std::min<size_t>((bytes - 14) / 20, 255); // the count of groups has 8 bits
}

Payload
PimJoinPrune::Encode() const
{
    std::map<Ipv4Address, MembershipChange> groups;
    for (const auto& channel : change.joins)
    {
        groups[channel.group].joins.push_back(channel);
    }
    for (const auto& channel : change.leaves)
    {
        groups[channel.group].leaves.push_back(channel);
    }

    WireWriter wire;
    wire.U8(JOIN_PRUNE).U8(0).U16(0).U16(NATIVE_IPV4).Address(upstreamNeighbor);
    wire.U8(0).U8(groups.size()).U16(WholeSeconds(holdTime));
    for (const auto& [group, sources] : groups)
    {
        wire.U16(NATIVE_IPV4).U8(0).U8(32).Address(group);
        wire.U16(sources.joins.size()).U16(sources.leaves.size());
        WriteSources(wire, sources.joins);
        WriteSources(wire, sources.leaves);
    }
    return wire.Checksum().GetPayload();
}

std::optional<PimJoinPrune>
PimJoinPrune::Decode(const Payload& packet)
{
    WireReader wire(packet);
    if (wire.U8() != JOIN_PRUNE || !wire.HasGoodChecksum())
    {
        return {};
    }
    wire.Skip(5);
    PimJoinPrune message;
    message.upstreamNeighbor = wire.Address();
    wire.Skip(1);
    uint8_t groups = wire.U8();
    message.holdTime = Seconds(wire.U16());
    while (groups-- > 0)
    {
        wire.Skip(4);
        const Ipv4Address group = wire.Address();
        const uint16_t joined = wire.U16();
        const uint16_t pruned = wire.U16();
        ReadEncodedSources(wire, joined, group, message.change.joins);
        ReadEncodedSources(wire, pruned, group, message.change.leaves);
    }
    return wire.IsValid() ? std::optional(message) : std::nullopt;
}

Payload
PimAssert::Encode() const
{
    WireWriter wire;
    wire.U8(ASSERT).U8(0).U16(0).U16(NATIVE_IPV4).U8(0).U8(32).Address(channel.group);
    wire.U16(NATIVE_IPV4).Address(channel.source);
    wire.U32(metric == CANCEL ? CANCEL : 0).U32(metric); // all routes have the same preference
    return wire.Checksum().GetPayload();
}

std::optional<PimAssert>
PimAssert::Decode(const Payload& packet)
{
    WireReader wire(packet);
    if (wire.U8() != ASSERT || !wire.HasGoodChecksum())
    {
        return {};
    }
    PimAssert message;
    wire.Skip(7);
    message.channel.group = wire.Address();
    wire.Skip(2);
    message.channel.source = wire.Address();
    wire.Skip(4);
    message.metric = wire.U32();
    return wire.IsValid() ? std::optional(message) : std::nullopt;
}

} // namespace ns3::mcc
