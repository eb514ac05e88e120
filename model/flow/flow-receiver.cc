// SPDX-License-Identifier: GPL-2.0-only

#include "flow-receiver.h"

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
FlowReceiver::CountReceived(const Payload& packet, uint32_t gap)
{
    if (gap > 0)
    {
        m_lostTrace(gap);
    }
    m_receivedTrace(packet.GetSize() + DATAGRAM_OVERHEAD, Simulator::Now() - m_departure);
}

bool
FlowReceiver::IsMarked() const
{
    return m_isMarked;
}

void
FlowReceiver::SendFeedback(const WireWriter& message)
{
    m_feedbackTrace(message.GetPayload().GetSize() + DATAGRAM_OVERHEAD);
    GetEndpoint().Send(message.GetPayload(), m_source);
}

void
FlowReceiver::OnDatagram(const Datagram& datagram)
{
    if (datagram.envelope.source == m_source)
    {
        m_departure = datagram.departure;
        m_isMarked = datagram.isMarked;
        OnPacketFromSender(datagram.payload, datagram.envelope.destination);
    }
}

} // namespace ns3::mcc
