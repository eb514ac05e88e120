// SPDX-License-Identifier: GPL-2.0-only

#include "frame-envelope.h"

#include "ns3/ethernet-header.h"
#include "ns3/flow-key.h"
#include "ns3/ipv4-l3-protocol.h"
#include "ns3/ipv4-queue-disc-item.h"
#include "ns3/llc-snap-header.h"
#include "ns3/ppp-header.h"

namespace ns3::mcc
{

namespace
{

constexpr uint16_t PPP_IPV4 = 0x0021;
constexpr uint16_t LONGEST_LLC_FRAME = 1500;

std::optional<Envelope>
ReadPorts(const Ipv4Header& ip, const Packet& payload)
{
    if ((ip.GetProtocol() != UDP_PROTOCOL && ip.GetProtocol() != TCP_PROTOCOL) ||
        ip.GetFragmentOffset() != 0)
    {
        return {};
    }
    std::array<uint8_t, 4> ports{};
    payload.CopyData(ports.data(), ports.size());
    return Envelope{ip.GetSource(),
                    ip.GetDestination(),
                    static_cast<uint16_t>(ports[2] << 8 | ports[3])};
}

std::optional<Envelope>
ReadIp(Packet& packet)
{
    Ipv4Header ip;
    packet.RemoveHeader(ip);
    return ReadPorts(ip, packet);
}

} // namespace

std::optional<Envelope>
ReadPppEnvelope(const Packet& frame)
{
    const Ptr<Packet> packet = frame.Copy();
    PppHeader ppp;
    packet->RemoveHeader(ppp);
    return ppp.GetProtocol() == PPP_IPV4 ? ReadIp(*packet) : std::nullopt;
}

std::optional<Envelope>
ReadEthernetEnvelope(const Packet& frame)
{
    const Ptr<Packet> packet = frame.Copy();
    EthernetHeader ethernet(false);
    packet->RemoveHeader(ethernet);
    uint16_t type = ethernet.GetLengthType();
    if (type <= LONGEST_LLC_FRAME)
    {
        LlcSnapHeader llc;
        packet->RemoveHeader(llc);
        type = llc.GetType();
    }
    return type == Ipv4L3Protocol::PROT_NUMBER ? ReadIp(*packet) : std::nullopt;
}

std::optional<Envelope>
ReadEnvelope(const QueueDiscItem& item)
{
    const auto* ipv4 = dynamic_cast<const Ipv4QueueDiscItem*>(&item);
    return ipv4 != nullptr ? ReadPorts(ipv4->GetHeader(), *item.GetPacket()) : std::nullopt;
}

} // namespace ns3::mcc
