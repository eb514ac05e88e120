// SPDX-License-Identifier: GPL-2.0-only

#include "tcp-flow-receiver.h"

#include "ns3/mcc-seconds.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(TcpFlowReceiver);

TypeId
TcpFlowReceiver::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::TcpFlowReceiver").SetParent<FlowReceiver>().SetGroupName("Mcc");
    return tid;
}

void
TcpFlowReceiver::OnStart()
{
    ++m_visit;
    m_isServed = false;
    m_reassemblies.clear();
    if (m_opening == TcpOpening::ON_REQUEST)
    {
        Ask();
    }
}

void
TcpFlowReceiver::OnStop()
{
    if (m_opening == TcpOpening::ON_REQUEST)
    {
        Tell(ConnectionHeader::Type::FAREWELL);
    }
}

void
TcpFlowReceiver::StopAsking()
{
    m_isServed = true;
    m_nextRequest.Cancel();
}

void
TcpFlowReceiver::CountSegment(const ConnectionHeader& header,
                              const Payload& packet,
                              uint32_t headerSize)
{
    TraceReceived(packet);
    if (!m_contentSink)
    {
        return;
    }
    auto& [next, bytes, early] = m_reassemblies[header.connection];
    early.try_emplace(header.sequence, packet.ReadTrailer(), packet.GetSize() - headerSize);
    for (; !early.empty() && early.begin()->first == next; early.erase(early.begin()), ++next)
    {
        const auto [name, size] = early.begin()->second;
        m_contentSink->OnSymbol(name);
        m_contentSink->OnStream(bytes += size);
    }
}

void
TcpFlowReceiver::OnPacketFromSender(const Payload& packet, Ipv4Address /*destination*/)
{
    WireReader wire(packet);
    const auto header = Vet(ConnectionHeader::Read(wire));
    if (!header)
    {
        return;
    }
    if (header->type == ConnectionHeader::Type::INVITATION && !m_isServed)
    {
        Ask();
    }
    else if (header->type == ConnectionHeader::Type::CLOSE)
    {
        OnClosed(header->connection);
    }
    else
    {
        OnSegment(*header, wire, packet);
    }
}

void
TcpFlowReceiver::Ask()
{
    Tell(ConnectionHeader::Type::REQUEST);
    // About TCP's first timeout. A crowd whose requests overflow a queue must not repeat in step.
    m_nextRequest.Set(FromSeconds(1 + Draw() / 4));
}

void
TcpFlowReceiver::Tell(ConnectionHeader::Type type)
{
    WireWriter wire = ConnectionHeader{type, 0, m_visit}.Write();
    if (m_contentSink && type == ConnectionHeader::Type::REQUEST)
    {
        wire.U64(m_contentSink->CountHeldBytes());
    }
    GetEndpoint().Send(wire.GetPayload(), GetSource());
}

} // namespace ns3::mcc
