// SPDX-License-Identifier: GPL-2.0-only

#include "single-rate-sender.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(SingleRateSender);

TypeId
SingleRateSender::GetTypeId()
{
    static const TypeId tid = WithMaxRateAttribute(
        TypeId("ns3::mcc::SingleRateSender").SetParent<PacedSender>().SetGroupName("Mcc"));
    return tid;
}

uint32_t
SingleRateSender::GetHeaderSize() const
{
    return SINGLE_RATE_HEADER_SIZE;
}

void
SingleRateSender::SendPacket()
{
    ApplyUseEcn(); // here, since a subclass may send from its OnStart()
    WireWriter wire;
    wire.U16(SINGLE_RATE_DATA).U32(m_sequence);
    WriteFields(m_sequence++, wire);
    SendData(wire, GetDestination());
}

uint32_t
SingleRateSender::TakePacedTurn()
{
    SendPacket();
    return GetPacketSize();
}

void
SingleRateSender::OnPacket(const Payload& packet, Ipv4Address /*source*/)
{
    WireReader wire(packet);
    const bool isFeedback = wire.U16() == SINGLE_RATE_FEEDBACK;
    const ReceiverId receiver = wire.U64();
    if (Vet(isFeedback && receiver != 0 && wire.IsValid()))
    {
        OnFeedback(receiver, wire);
    }
}

} // namespace ns3::mcc
