// SPDX-License-Identifier: GPL-2.0-only

#include "single-rate-receiver.h"

#include "ns3/boolean.h"
#include "ns3/simulator.h"

#include <utility>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(SingleRateReceiver);

TypeId
SingleRateReceiver::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::SingleRateReceiver").SetParent<MulticastReceiver>().SetGroupName("Mcc");
    return tid;
}

TypeId
SingleRateReceiver::WithAnnounceLeave(TypeId type, const std::string& help)
{
    return type.AddAttribute("AnnounceLeave",
                             help,
                             BooleanValue(true),
                             MakeBooleanAccessor(&SingleRateReceiver::m_announcesLeave),
                             MakeBooleanChecker());
}

ReceiverId
SingleRateReceiver::GetId() const
{
    if (m_id == 0)
    {
        const auto host = EndpointFactory::Of(GetNode());
        uint32_t place = 0;
        while (PeekPointer(GetNode()->GetApplication(place)) != this)
        {
            ++place;
        }
        const Ipv4Address address = IsRunning() ? GetEndpoint().GetAddress() : host->GetAddress();
        m_id = ReceiverId{address.Get()} << 32 | (host->GetFirstIdentity() + place);
    }
    return m_id;
}

WireWriter
SingleRateReceiver::BeginFeedback() const
{
    WireWriter wire;
    wire.U16(SINGLE_RATE_FEEDBACK).U64(GetId());
    return wire;
}

void
SingleRateReceiver::OnStart()
{
    if (!m_hasLeft)
    {
        GetEndpoint().Subscribe({{{GetSource(), GetGroup()}}, {}});
    }
}

void
SingleRateReceiver::CompleteStart()
{
    SingleRateReceiver::OnStart(); // a second join does nothing
    m_losses = LossDetector(GetReorderThreshold());
}

void
SingleRateReceiver::CompleteStop()
{
    m_hasLeft = false;
    m_sequences = {};
}

void
SingleRateReceiver::LeaveSession(const std::string& reason)
{
    if (!std::exchange(m_hasLeft, true))
    {
        GetEndpoint().Subscribe({{}, {{GetSource(), GetGroup()}}});
        m_quitTrace(reason);
    }
}

bool
SingleRateReceiver::IsLeaveAnnounced() const
{
    return m_announcesLeave;
}

bool
SingleRateReceiver::IsVisitEndingWithin(Time span) const
{
    return GetVisitEnd() - Simulator::Now() <= span;
}

void
SingleRateReceiver::OnPacketFromSender(const Payload& packet, Ipv4Address destination)
{
    WireReader wire(packet);
    if (!Vet(destination == GetGroup()))
    {
        return;
    }
    if (packet.GetSize() < GetHeaderSize() || wire.U16() != SINGLE_RATE_DATA)
    {
        OnControlPacketToGroup(packet);
        return;
    }
    const uint32_t sequence = wire.U32();
    const auto place = m_sequences.OnPacket(sequence);
    if (!place)
    {
        return;
    }
    if (place->isLate && m_sequences.IsStale(sequence) && !m_losses.Awaits(sequence))
    {
        CountReceived(packet);
        return;
    }
    const Time now = GetArrivalTime();
    ProvenLoss loss = m_losses.OnPacket(now, sequence, *place);
    CountReceived(packet, loss.packets);
    if (IsSelfish())
    {
        loss = {};
    }
    OnData({{loss.packets, place->isLate}, sequence, packet.GetSize() + GetOverhead(), now, loss},
           wire);
}

bool
SingleRateReceiver::TakesDataAt(Ipv4Address destination) const
{
    return !m_hasLeft && destination == GetGroup();
}

} // namespace ns3::mcc
