// SPDX-License-Identifier: GPL-2.0-only

#include "packet-carriage.h"

#include "ns3/flow-key.h"
#include "ns3/mcc-wire.h"

namespace ns3::mcc::emulator
{

std::optional<Payload>
UdpCarriage::Pack(const IpPacket& packet)
{
    if (packet.GetProtocol() != UDP_PROTOCOL || packet.GetDestinationPort() != m_port)
    {
        return {};
    }
    return packet.CopyPayload(DATAGRAM_OVERHEAD - PPP_AND_IP_SIZE);
}

std::optional<IpPacket>
UdpCarriage::Unpack(const Datagram& datagram) const
{
    return IpPacket::MakeUdp(datagram.envelope, datagram.payload);
}

std::optional<Payload>
TunnelCarriage::Pack(const IpPacket& packet)
{
    const IpPacket::Bytes& bytes = packet.GetBytes();
    const size_t kept = std::min(bytes.size(), sizeof(Head));
    std::copy_n(bytes.begin(), kept, m_heads.emplace_back().begin());
    if (m_heads.size() > m_capacity)
    {
        m_heads.pop_front();
    }
    Payload payload = WireWriter().U32(m_next++).GetPayload();
    payload.bytes.insert(payload.bytes.end(), bytes.data() + kept, bytes.data() + bytes.size());
    return payload;
}

std::optional<IpPacket>
TunnelCarriage::Unpack(const Datagram& datagram) const
{
    const uint32_t age = m_next - WireReader(datagram.payload).U32();
    if (age == 0 || age > m_heads.size())
    {
        return {};
    }
    const Head& head = m_heads[m_heads.size() - age];
    const auto& rest = datagram.payload.bytes;
    IpPacket::Bytes bytes(head.begin(), head.end());
    bytes.insert(bytes.end(), rest.begin() + sizeof m_next, rest.end());
    return IpPacket::Read(std::move(bytes));
}

} // namespace ns3::mcc::emulator
