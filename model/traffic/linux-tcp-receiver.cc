// SPDX-License-Identifier: GPL-2.0-only

#include "linux-tcp-receiver.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(LinuxTcpReceiver);

TypeId
LinuxTcpReceiver::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::mcc::LinuxTcpReceiver")
                                  .SetParent<TcpFlowReceiver>()
                                  .SetGroupName("Mcc")
                                  .AddConstructor<LinuxTcpReceiver>();
    return tid;
}

LinuxTcpReceiver::LinuxTcpReceiver()
{
    SetOpening(TcpOpening::ON_REQUEST);
}

LinuxTcpReceiver::Connection::Connection(LinuxTcpReceiver& receiver, uint32_t number)
    : delayedAck(receiver, [this, &receiver, number] {
          if (acker.OwesAck())
          {
              receiver.Acknowledge(acker, number);
          }
      })
{
}

void
LinuxTcpReceiver::OnStop()
{
    TcpFlowReceiver::OnStop();
    m_connections.clear();
}

void
LinuxTcpReceiver::OnSegment(const ConnectionHeader& header, WireReader& wire, const Payload& packet)
{
    const auto segment = Vet(LinuxSegment::Read(header, wire));
    if (segment && segment->sequence == 0)
    {
        StopAsking();
        m_connections.try_emplace(header.connection, *this, header.connection);
    }
    const auto found = m_connections.find(header.connection);
    if (!segment || found == m_connections.end())
    {
        return;
    }
    auto& [acker, delayedAck] = found->second;
    const bool wasOwed = acker.OwesAck();
    const auto [isNew, ackWithin] = acker.OnSegment(*segment, IsMarked(), GetArrivalTime());
    if (isNew && segment->sequence > 0)
    {
        CountSegment(header, packet, LINUX_TCP_HEADER_SIZE);
    }
    if (ackWithin.IsZero())
    {
        Acknowledge(acker, header.connection);
    }
    else if (!wasOwed)
    {
        delayedAck.Set(ackWithin);
    }
}

void
LinuxTcpReceiver::OnClosed(uint32_t connection)
{
    m_connections.erase(connection);
}

void
LinuxTcpReceiver::Acknowledge(LinuxTcpAcker& acker, uint32_t connection)
{
    SendFeedback(acker.TakeAck().Write(connection));
}

} // namespace ns3::mcc
