// SPDX-License-Identifier: GPL-2.0-only

#include "cbr-receiver.h"

#include "traffic-messages.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(CbrReceiver);

TypeId
CbrReceiver::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::mcc::CbrReceiver")
                                  .SetParent<FlowReceiver>()
                                  .SetGroupName("Mcc")
                                  .AddConstructor<CbrReceiver>();
    return tid;
}

void
CbrReceiver::OnStart()
{
    m_sequences = {};
}

void
CbrReceiver::OnPacketFromSender(const Payload& packet, Ipv4Address /*destination*/)
{
    const auto sequence = Vet(TrafficHeader::ReadSequence(packet, TrafficHeader::Type::CBR));
    if (const auto place = sequence ? m_sequences.OnPacket(*sequence) : std::nullopt)
    {
        CountReceived(packet, place->gap);
    }
}

} // namespace ns3::mcc
