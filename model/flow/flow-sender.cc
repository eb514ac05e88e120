// SPDX-License-Identifier: GPL-2.0-only

#include "flow-sender.h"

#include "ns3/abort.h"
#include "ns3/mcc-seconds.h"
#include "ns3/uinteger.h"

#include <cmath>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(FlowSender);

TypeId
FlowSender::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::FlowSender")
            .SetParent<FlowApplication>()
            .SetGroupName("Mcc")
            .AddAttribute("Destination",
                          "The receiver's address, or the first of the session's groups.",
                          Ipv4AddressValue(Ipv4Address::GetAny()),
                          MakeIpv4AddressAccessor(&FlowSender::m_destination),
                          MakeIpv4AddressChecker())
            .AddAttribute("PacketSize",
                          "Bytes of a data packet on the wire, with PPP, IP and UDP.",
                          UintegerValue(512),
                          MakeUintegerAccessor(&FlowSender::m_packetSize),
                          MakeUintegerChecker<uint32_t>(1, MAX_WIRE_SIZE))
            .AddAttribute("SendJitter",
                          "The longest random delay before a packet or bunch. The default, -1 ns, "
                          "gives a flow one packet's time on its slowest link.",
                          TimeValue(NanoSeconds(-1)),
                          MakeTimeAccessor(&FlowSender::m_sendJitter),
                          MakeTimeChecker(NanoSeconds(-1)));
    return tid;
}

std::optional<AttributeFault>
FlowSender::FindFault() const
{
    const uint32_t headers = DATAGRAM_OVERHEAD + GetHeaderSize();
    if (m_packetSize < headers)
    {
        return AttributeFault{"PacketSize",
                              "a packet of " + std::to_string(m_packetSize) +
                                  " bytes is smaller than its headers, which take " +
                                  std::to_string(headers)};
    }
    if (m_contentSource && (m_contentSource->carrier.packetSize != m_packetSize ||
                            m_contentSource->carrier.layers != ListLayersForContent()))
    {
        return AttributeFault{"PacketSize", "set it and Layers before installing content"};
    }
    if (m_contentSource && m_contentSource->carrier.repairs != RepairsItsLosses())
    {
        return AttributeFault{"Repair", "set it before installing content"};
    }
    if (m_destination.IsAny())
    {
        return AttributeFault{"Destination", "it is not set"};
    }
    return FlowApplication::FindFault();
}

uint32_t
FlowSender::GetPacketSize() const
{
    return m_packetSize;
}

Ipv4Address
FlowSender::GetDestination() const
{
    return m_destination;
}

void
FlowSender::SendData(WireWriter& header, Ipv4Address destination)
{
    SendDataAt(header, destination, {0, m_unplacedPackets++});
}

void
FlowSender::SendDataAt(WireWriter& header, Ipv4Address destination, const PacketPlace& place)
{
    m_sentTrace(m_packetSize);
    header.PadPayloadTo(m_packetSize - std::min(GetOverhead(), m_packetSize));
    if (m_contentSource && m_contentSource->HasNames())
    {
        NS_ABORT_MSG_IF(header.GetPayload().padding < m_contentSource->carrier.room,
                        GetInstanceTypeId().GetName()
                            << " wrote a header of " << header.GetPayload().bytes.size()
                            << " bytes, but its GetHeaderSize() gives " << GetHeaderSize()
                            << ", and content takes the rest of the packet");
        header.Trailer(m_contentSource->NameSymbol(place));
    }
    GetEndpoint().Send(header.GetPayload(), destination);
}

uint32_t
FlowSender::CountBytesBeforeContent() const
{
    return DATAGRAM_OVERHEAD + GetHeaderSize();
}

void
FlowSender::OnDatagram(const Datagram& datagram)
{
    OnPacket(datagram.payload, datagram.envelope.source);
}

double
FlowSender::GetPacketSeconds(double rate) const
{
    return 8.0 * m_packetSize / rate;
}

Time
FlowSender::DrawJitter() const
{
    const int64_t longest = std::max<int64_t>(m_sendJitter.GetTimeStep(), 0);
    return TimeStep(std::llround(Draw() * static_cast<double>(longest)));
}

Time
FlowSender::DrawWaitUntil(double seconds) const
{
    return Max(FromSeconds(seconds) + DrawJitter() - Now(), Time());
}

} // namespace ns3::mcc
