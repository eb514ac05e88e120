// SPDX-License-Identifier: GPL-2.0-only

#include "reno-receiver.h"

#include "traffic-messages.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(RenoReceiver);

TypeId
RenoReceiver::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::mcc::RenoReceiver")
                                  .SetParent<FlowReceiver>()
                                  .SetGroupName("Mcc")
                                  .AddConstructor<RenoReceiver>();
    return tid;
}

void
RenoReceiver::OnPacketFromSender(const Payload& packet, Ipv4Address /*destination*/)
{
    const auto sequence = TrafficHeader::ReadSequence(packet, TrafficHeader::Type::RENO_SEGMENT);
    if (!sequence)
    {
        return;
    }
    const bool isNew = *sequence > m_lastInOrder && m_outOfOrder.insert(*sequence).second;
    if (isNew && *sequence > 0)
    {
        CountReceived(packet);
    }
    while (m_outOfOrder.erase(m_lastInOrder + 1) > 0)
    {
        ++m_lastInOrder;
    }
    SendFeedback(TrafficHeader{TrafficHeader::Type::RENO_ACK, m_lastInOrder}.Write());
}

} // namespace ns3::mcc
