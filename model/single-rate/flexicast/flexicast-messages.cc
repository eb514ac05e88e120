// SPDX-License-Identifier: GPL-2.0-only

#include "flexicast-messages.h"

namespace ns3::mcc
{

namespace
{
constexpr uint8_t HEARS_GROUP = 0x80;
constexpr uint8_t HAS_DUPLICATE = 0x40;
constexpr uint8_t BLOCKS = 0x03;
} // namespace

WireWriter
FlexicastPacket::Write() const
{
    WireWriter wire;
    wire.U8(type).U8(isOnGroup ? 1 : 0).U16(connection).U32(receiver).U32(first);
    wire.U32(number).U32(symbol).Nanoseconds(sentAt);
    return wire;
}

std::optional<FlexicastPacket>
FlexicastPacket::Read(const Payload& payload)
{
    WireReader wire(payload);
    FlexicastPacket packet{static_cast<Type>(wire.U8())};
    packet.isOnGroup = wire.U8() != 0;
    packet.connection = wire.U16();
    packet.receiver = wire.U32();
    packet.first = wire.U32();
    packet.number = wire.U32();
    packet.symbol = wire.U32();
    packet.sentAt = wire.Nanoseconds();
    const bool isKnown = packet.type >= INVITATION && packet.type <= OWN_DATA;
    return isKnown && wire.IsValid() ? std::optional(packet) : std::nullopt;
}

WireWriter
FlexicastFeedback::Write() const
{
    WireWriter wire;
    wire.U8(type).U8((hearsGroup ? HEARS_GROUP : 0) | (ack.duplicate ? HAS_DUPLICATE : 0) |
                     ack.blocks.size());
    wire.U16(number).U32(receiver).U32(ack.next).Nanoseconds(ack.echo);
    if (ack.duplicate)
    {
        wire.U32(*ack.duplicate);
    }
    for (const auto& [begin, end] : ack.blocks)
    {
        wire.U32(begin).U32(end);
    }
    return wire;
}

std::optional<FlexicastFeedback>
FlexicastFeedback::Read(const Payload& payload)
{
    WireReader wire(payload);
    FlexicastFeedback feedback{static_cast<Type>(wire.U8())};
    const uint8_t flags = wire.U8();
    feedback.hearsGroup = (flags & HEARS_GROUP) != 0;
    feedback.number = wire.U16();
    feedback.receiver = wire.U32();
    feedback.ack = {wire.U32(), wire.Nanoseconds()};
    if ((flags & HAS_DUPLICATE) != 0)
    {
        feedback.ack.duplicate = wire.U32();
    }
    for (int block = 0; block < (flags & BLOCKS); ++block)
    {
        feedback.ack.blocks.push_back({wire.U32(), wire.U32()});
    }
    const bool isKnown = feedback.type >= JOIN && feedback.type <= ACK;
    return isKnown && wire.IsValid() ? std::optional(feedback) : std::nullopt;
}

} // namespace ns3::mcc
