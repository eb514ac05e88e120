// SPDX-License-Identifier: GPL-2.0-only

#include "reno-receiver.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(RenoReceiver);

TypeId
RenoReceiver::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::mcc::RenoReceiver")
                                  .SetParent<TcpFlowReceiver>()
                                  .SetGroupName("Mcc")
                                  .AddConstructor<RenoReceiver>();
    return tid;
}

void
RenoReceiver::OnSegment(const ConnectionHeader& header, WireReader& /*wire*/, const Payload& packet)
{
    const auto [type, connection, sequence] = header;
    if (type == ConnectionHeader::Type::RENO_SEGMENT && sequence == 0)
    {
        StopAsking();
        m_connections.try_emplace(connection);
    }
    const auto found = m_connections.find(connection);
    if (type != ConnectionHeader::Type::RENO_SEGMENT || found == m_connections.end())
    {
        return;
    }
    auto& [lastInOrder, outOfOrder] = found->second;
    const bool isNext = sequence == lastInOrder + 1;
    if ((isNext || (sequence > lastInOrder && outOfOrder.insert(sequence).second)) && sequence > 0)
    {
        CountSegment(header, packet, ConnectionHeader::SIZE);
    }
    lastInOrder += isNext ? 1 : 0;
    while (outOfOrder.erase(lastInOrder + 1) > 0)
    {
        ++lastInOrder;
    }
    SendFeedback(
        ConnectionHeader{ConnectionHeader::Type::RENO_ACK, connection, lastInOrder}.Write());
}

void
RenoReceiver::OnClosed(uint32_t connection)
{
    m_connections.erase(connection);
}

} // namespace ns3::mcc
