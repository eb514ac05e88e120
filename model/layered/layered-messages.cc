// SPDX-License-Identifier: GPL-2.0-only

#include "layered-messages.h"

namespace ns3::mcc
{

namespace
{

// The first 16 bits: a version of 3 bits, the flag, and the channel.
constexpr uint16_t VERSION_MASK = 0xe000;
constexpr uint16_t VERSION = 0x2000;
constexpr uint16_t STARTS_BUNCH = 0x1000;
constexpr uint16_t CHANNEL_MASK = 0x0fff;

} // namespace

void
LayeredHeader::Write(WireWriter& wire) const
{
    wire.U16(VERSION | (startsBunch ? STARTS_BUNCH : 0) | channel);
    wire.U32(object).U32(sequence).Nanoseconds(sentAt);
}

std::optional<LayeredHeader>
LayeredHeader::Read(WireReader& wire)
{
    const uint16_t first = wire.U16();
    LayeredHeader header;
    header.startsBunch = (first & STARTS_BUNCH) != 0;
    header.channel = first & CHANNEL_MASK;
    header.object = wire.U32();
    header.sequence = wire.U32();
    header.sentAt = wire.Nanoseconds();
    return wire.IsValid() && (first & VERSION_MASK) == VERSION ? std::optional(header)
                                                               : std::nullopt;
}

Ipv4Address
GetChannelGroup(Ipv4Address sessionGroup, uint16_t channel)
{
    return Ipv4Address(sessionGroup.Get() + 1 + channel);
}

} // namespace ns3::mcc
