// SPDX-License-Identifier: GPL-2.0-only

#include "frame-envelope.h"

#include "ns3/flow-key.h"
#include "ns3/ipv4-l3-protocol.h"
#include "ns3/ipv4-queue-disc-item.h"
#include "ns3/mcc-wire.h"

#include <array>

namespace ns3::mcc
{

namespace
{

using boost::endian::load_big_u16;
using boost::endian::load_big_u32;

constexpr uint16_t PPP_IPV4 = 0x0021;
constexpr uint16_t LONGEST_LLC_FRAME = 1500;
constexpr size_t ETHERNET_SIZE = 14;
constexpr size_t LLC_SIZE = 8;
constexpr size_t PORTS_SIZE = 4;
constexpr size_t LONGEST_IP_HEADER = 60;

/** Every packet on every link is read, and ns-3's header classes would need a copy of each. */
using FrameHead = std::array<uint8_t, ETHERNET_SIZE + LLC_SIZE + LONGEST_IP_HEADER + PORTS_SIZE>;

FrameHead
ReadHead(const Packet& packet)
{
    FrameHead head{};
    packet.CopyData(head.data(), head.size());
    return head;
}

uint16_t
ReadPort(uint8_t protocol, uint16_t fragmentOffset, const uint8_t* transport)
{
    const bool hasPorts = protocol == UDP_PROTOCOL || protocol == TCP_PROTOCOL;
    return hasPorts && fragmentOffset == 0 ? load_big_u16(transport + 2) : 0;
}

/** The offsets are those of RFC 791. */
Envelope
ReadIp(const uint8_t* ip)
{
    return {Ipv4Address(load_big_u32(ip + 12)),
            Ipv4Address(load_big_u32(ip + 16)),
            ReadPort(ip[9], load_big_u16(ip + 6) & 0x1fff, ip + size_t{4} * (ip[0] & 0xf))};
}

} // namespace

Envelope
ReadPppEnvelope(const Packet& frame)
{
    const FrameHead head = ReadHead(frame);
    return load_big_u16(head.data()) == PPP_IPV4 ? ReadIp(&head[PPP_SIZE]) : Envelope{};
}

Envelope
ReadIpEnvelope(const Packet& packet)
{
    return ReadIp(ReadHead(packet).data());
}

Envelope
ReadEthernetEnvelope(const Packet& frame)
{
    const FrameHead head = ReadHead(frame);
    // Either header ends with the type of what follows.
    const bool hasLlc = load_big_u16(&head[ETHERNET_SIZE - 2]) <= LONGEST_LLC_FRAME;
    const uint8_t* const next = &head[ETHERNET_SIZE + (hasLlc ? LLC_SIZE : 0)];
    return load_big_u16(next - 2) == Ipv4L3Protocol::PROT_NUMBER ? ReadIp(next) : Envelope{};
}

std::optional<Envelope>
ReadLlcEnvelope(const Packet& frame)
{
    const FrameHead head = ReadHead(frame);
    const bool isIp = load_big_u16(&head[LLC_SIZE - 2]) == Ipv4L3Protocol::PROT_NUMBER;
    return isIp ? std::optional(ReadIp(&head[LLC_SIZE])) : std::nullopt;
}

Envelope
ReadEnvelope(const QueueDiscItem& item)
{
    const auto* ipv4 = dynamic_cast<const Ipv4QueueDiscItem*>(&item);
    if (ipv4 == nullptr)
    {
        return {};
    }
    const Ipv4Header& ip = ipv4->GetHeader();
    return {ip.GetSource(),
            ip.GetDestination(),
            ReadPort(ip.GetProtocol(), ip.GetFragmentOffset(), ReadHead(*item.GetPacket()).data())};
}

} // namespace ns3::mcc
