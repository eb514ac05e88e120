// SPDX-License-Identifier: GPL-2.0-only

#include "single-rate-receiver.h"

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

ReceiverId
SingleRateReceiver::GetId() const
{
    if (m_id == 0)
    {
        m_id = ReceiverId{EndpointFactory::Of(GetNode())->GetAddress().Get()} << 32;
        while (PeekPointer(GetNode()->GetApplication(m_id & UINT32_MAX)) != this)
        {
            ++m_id;
        }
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

void
SingleRateReceiver::OnPacketFromSender(const Payload& packet, Ipv4Address destination)
{
    WireReader wire(packet);
    if (destination != GetGroup() || packet.GetSize() < GetHeaderSize() ||
        wire.U16() != SINGLE_RATE_DATA)
    {
        return;
    }
    const uint32_t sequence = wire.U32();
    if (const auto arrival = m_sequences.OnPacket(sequence))
    {
        CountReceived(packet, arrival->gap);
        OnData({*arrival, sequence, packet.GetSize() + GetOverhead(), GetArrivalTime()}, wire);
    }
}

bool
SingleRateReceiver::TakesDataAt(Ipv4Address destination) const
{
    return !m_hasLeft && destination == GetGroup();
}

} // namespace ns3::mcc
