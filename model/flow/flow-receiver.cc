// SPDX-License-Identifier: GPL-2.0-only

#include "flow-receiver.h"

#include "stand-in.h"

#include "ns3/abort.h"
#include "ns3/footprint.h"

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

void
FlowReceiver::AddVisit(Time from, Time to)
{
    const auto refuse = [&](const char* cause) {
        NS_FATAL_ERROR(GetInstanceTypeId().GetName()
                       << " cannot come back at " << from.GetSeconds() << " s: " << cause);
    };
    if (!CanReturn())
    {
        refuse("a TCP connection ends when its receiver leaves");
    }
    if (from < Simulator::Now())
    {
        refuse("that time has passed");
    }
    if (to <= from)
    {
        refuse("the visit must end after it begins");
    }
    // Before the initialisation, StopTime may still be set, and FindFault() sees to it.
    if ((m_givenTimes || !m_returns.empty()) && from < GetEnd())
    {
        refuse("its last visit has not ended by then");
    }
    m_returns.push_back({from, to});
    if (m_givenTimes)
    {
        PlanReturn(m_returns.back());
    }
}

Time
FlowReceiver::GetFileCompletion() const
{
    return m_retiredAt;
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
    return IsRunning() && envelope.source == m_source && envelope.port == m_openPort &&
           (m_standIn != nullptr ? m_standIn->TakesDataAt(envelope.destination)
                                 : TakesDataAt(envelope.destination));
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
    TraceReceived(packet);
    if (m_contentSink)
    {
        m_contentSink->OnSymbol(packet.ReadTrailer());
    }
}

void
FlowReceiver::TraceReceived(const Payload& packet)
{
    m_receivedTrace(packet.GetSize() + GetOverhead(), m_delay);
}

Time
FlowReceiver::GetArrivalTime() const
{
    return m_stamp;
}

bool
FlowReceiver::IsMarked() const
{
    return m_isMarked;
}

void
FlowReceiver::SendFeedback(const WireWriter& message)
{
    m_feedbackTrace(message.GetPayload().GetSize() + GetOverhead());
    GetEndpoint().Send(message.GetPayload(), m_source);
}

void
FlowReceiver::OnDatagram(const Datagram& datagram)
{
    Footprint::NoteBytes(this, 1);
    Footprint::Note(m_bandwidthTrace, m_clock);
    Footprint::NoteBytes(&m_source, 8 * CACHE_LINE); // the protocol's own state follows
    if (Vet(datagram.envelope.source == m_source))
    {
        m_delay = datagram.arrival - datagram.departure;
        m_stamp = Stamp(datagram.arrival);
        m_isMarked = datagram.isMarked;
        OnPacketFromSender(datagram.payload, datagram.envelope.destination);
    }
}

} // namespace ns3::mcc
