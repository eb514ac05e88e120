// SPDX-License-Identifier: GPL-2.0-only

#include "ip-packet.h"

#include "ns3/flow-key.h"
#include "ns3/mcc-wire.h"

namespace ns3::mcc::emulator
{

namespace
{

using boost::endian::load_big_u16;
using boost::endian::load_big_u32;

constexpr size_t PLAIN_HEADER_SIZE = 20;
constexpr size_t UDP_HEADER_SIZE = 8;
constexpr uint8_t ECN_BITS = 0x03;
constexpr uint16_t DONT_FRAGMENT = 0x4000;
constexpr uint16_t FRAGMENT_BITS = 0x3fff;
constexpr uint8_t USUAL_TTL = 64;

// The offsets of the header's fields.
constexpr size_t SERVICE_AT = 1;
constexpr size_t LENGTH_AT = 2;
constexpr size_t FRAGMENT_AT = 6;
constexpr size_t PROTOCOL_AT = 9;
constexpr size_t CHECKSUM_AT = 10;
constexpr size_t SOURCE_AT = 12;
constexpr size_t DESTINATION_AT = 16;

} // namespace

IpPacket::IpPacket(Bytes bytes)
    : m_bytes(std::move(bytes))
{
}

std::optional<IpPacket>
IpPacket::Read(Bytes bytes)
{
    if (bytes.size() < PLAIN_HEADER_SIZE || bytes[0] >> 4 != 4)
    {
        return {};
    }
    IpPacket packet(std::move(bytes));
    const size_t length = load_big_u16(&packet.m_bytes[LENGTH_AT]);
    const size_t header = packet.GetHeaderSize();
    if (header < PLAIN_HEADER_SIZE || length < header || length > packet.m_bytes.size())
    {
        return {};
    }
    packet.m_bytes.resize(length);
    return packet;
}

IpPacket
IpPacket::MakeUdp(const Envelope& envelope, const Payload& payload)
{
    const size_t length = UDP_HEADER_SIZE + payload.GetSize();
    WireWriter wire;
    wire.U8(0x45).U8(0).U16(PLAIN_HEADER_SIZE + length).U16(0).U16(DONT_FRAGMENT);
    wire.U8(USUAL_TTL).U8(UDP_PROTOCOL).U16(0);
    wire.Address(envelope.source).Address(envelope.destination);
    wire.U16(envelope.port).U16(envelope.port).U16(length).U16(0);
    const auto& head = wire.GetPayload().bytes;
    const auto body = payload.Spell();
    IpPacket packet({head.begin(), head.end()});
    packet.m_bytes.insert(packet.m_bytes.end(), body.begin(), body.end());
    packet.UpdateChecksum();
    return packet;
}

uint8_t
IpPacket::GetProtocol() const
{
    return m_bytes[PROTOCOL_AT];
}

Ipv4Address
IpPacket::GetSource() const
{
    return Ipv4Address(load_big_u32(&m_bytes[SOURCE_AT]));
}

Ipv4Address
IpPacket::GetDestination() const
{
    return Ipv4Address(load_big_u32(&m_bytes[DESTINATION_AT]));
}

bool
IpPacket::IsEcnCapable() const
{
    return (m_bytes[SERVICE_AT] & ECN_BITS) != 0;
}

bool
IpPacket::IsFragment() const
{
    return (load_big_u16(&m_bytes[FRAGMENT_AT]) & FRAGMENT_BITS) != 0;
}

uint16_t
IpPacket::GetSourcePort() const
{
    return ReadPort(0);
}

uint16_t
IpPacket::GetDestinationPort() const
{
    return ReadPort(2);
}

Payload
IpPacket::CopyPayload(size_t further) const
{
    Payload payload;
    payload.bytes.assign(m_bytes.data() + std::min(GetHeaderSize() + further, m_bytes.size()),
                         m_bytes.data() + m_bytes.size());
    return payload;
}

void
IpPacket::Mark()
{
    m_bytes[SERVICE_AT] |= ECN_BITS;
    UpdateChecksum();
}

size_t
IpPacket::GetHeaderSize() const
{
    return size_t{4} * (m_bytes[0] & 0xf);
}

uint16_t
IpPacket::ReadPort(size_t offset) const
{
    const bool hasPorts = (GetProtocol() == UDP_PROTOCOL || GetProtocol() == TCP_PROTOCOL) &&
                          !IsFragment() && m_bytes.size() >= GetHeaderSize() + UDP_HEADER_SIZE;
    return hasPorts ? load_big_u16(&m_bytes[GetHeaderSize() + offset]) : 0;
}

void
IpPacket::UpdateChecksum()
{
    uint32_t sum = 0;
    for (size_t at = 0; at < GetHeaderSize(); at += 2)
    {
        sum += at == CHECKSUM_AT ? 0 : load_big_u16(&m_bytes[at]);
    }
    while (sum > UINT16_MAX)
    {
        sum = (sum & UINT16_MAX) + (sum >> 16);
    }
    boost::endian::store_big_u16(&m_bytes[CHECKSUM_AT], ~sum);
}

} // namespace ns3::mcc::emulator
