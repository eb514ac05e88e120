// SPDX-License-Identifier: GPL-2.0-only

#include "flow-receiver.h"

#include "departure-tag.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(FlowReceiver);

TypeId
FlowReceiver::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::mcc::FlowReceiver")
                                  .SetParent<FlowApplication>()
                                  .SetGroupName("Mcc")
                                  .AddAttribute("Source",
                                                "The sender's address.",
                                                Ipv4AddressValue(Ipv4Address::GetAny()),
                                                MakeIpv4AddressAccessor(&FlowReceiver::m_source),
                                                MakeIpv4AddressChecker());
    return tid;
}

std::optional<AttributeFault>
FlowReceiver::FindFault() const
{
    if (m_source.IsAny())
    {
        return AttributeFault{"Source", "it is not set"};
    }
    return FlowApplication::FindFault();
}

bool
FlowReceiver::Awaits(const Envelope& envelope) const
{
    return IsRunning() && envelope.source == m_source && envelope.port == GetPort() &&
           TakesDataAt(envelope.destination);
}

bool
FlowReceiver::TakesDataAt(Ipv4Address destination) const
{
    return !destination.IsMulticast();
}

Ipv4Address
FlowReceiver::GetSource() const
{
    return m_source;
}

void
FlowReceiver::CountReceived(const Packet& packet, uint32_t gap)
{
    if (gap > 0)
    {
        m_lostTrace(gap);
    }
    DepartureTag tag;
    const Time delay = packet.PeekPacketTag(tag) ? Simulator::Now() - tag.departure : Time();
    m_receivedTrace(packet.GetSize() + DATAGRAM_OVERHEAD, delay);
}

void
FlowReceiver::SendFeedback(const WireWriter& message)
{
    const Ptr<Packet> packet = message.ToPacket();
    m_feedbackTrace(packet->GetSize() + DATAGRAM_OVERHEAD);
    GetEndpoint().Send(packet, m_source);
}

void
FlowReceiver::OnPacket(const Packet& packet, const Envelope& envelope)
{
    if (envelope.source == m_source)
    {
        OnPacketFromSender(packet, envelope.destination);
    }
}

} // namespace ns3::mcc
