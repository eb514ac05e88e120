// SPDX-License-Identifier: GPL-2.0-only

#include "stock-tcp-receiver.h"

#include "stock-tcp-socket.h"

#include "ns3/departure-tag.h"
#include "ns3/inet-socket-address.h"
#include "ns3/string.h"
#include "ns3/tcp-rx-buffer.h"
#include "ns3/uinteger.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(StockTcpReceiver);

namespace
{
/** ns-3 doubles the wait for each, and more would overflow. */
constexpr uint32_t MOST_SYN_ACKS = 30;
} // namespace

TypeId
StockTcpReceiver::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::mcc::StockTcpReceiver")
                                  .SetParent<FlowReceiver>()
                                  .SetGroupName("Mcc")
                                  .AddConstructor<StockTcpReceiver>()
                                  .AddAttribute("Congestion",
                                                StockTcpSocket::CONGESTION_HELP,
                                                StringValue("ns3::TcpCubic"),
                                                MakeStringAccessor(&StockTcpReceiver::m_congestion),
                                                MakeStringChecker());
    return tid;
}

void
StockTcpReceiver::OnStart()
{
    m_listener = StockTcpSocket::Open(GetNode(),
                                      StockTcpSocket::IsDctcp(m_congestion) ? m_congestion
                                                                            : "ns3::TcpNewReno",
                                      "AcceptOnly");
    // If the handshake's last ACK is lost, the sender cannot know that this end has given up.
    m_listener->SetAttribute("ConnCount", UintegerValue(MOST_SYN_ACKS));
    m_listener->Bind(InetSocketAddress(Ipv4Address::GetAny(), GetPort()));
    m_listener->Listen();
    m_listener->SetAcceptCallback(MakeNullCallback<bool, Ptr<Socket>, const Address&>(),
                                  MakeCallback(&StockTcpReceiver::OnAccept, this));
}

void
StockTcpReceiver::DoDispose()
{
    m_listener = nullptr;
    FlowReceiver::DoDispose();
}

void
StockTcpReceiver::OnAccept(Ptr<Socket> socket, const Address& /*peer*/)
{
    socket->TraceConnectWithoutContext("Rx", MakeCallback(&StockTcpReceiver::OnSegment, this));
    socket->TraceConnectWithoutContext("Tx", MakeCallback(&StockTcpReceiver::OnAck, this));
    // Once it has left it reads no more, and the closing window stops the sender.
    socket->SetRecvCallback(Callback<void, Ptr<Socket>>([this](Ptr<Socket> ready) {
        if (IsRunning())
        {
            ready->Recv();
        }
        else
        {
            ready->SetAttribute("RcvBufSize", UintegerValue(0));
        }
    }));
}

void
StockTcpReceiver::OnSegment(Ptr<const Packet> packet,
                            const TcpHeader& header,
                            Ptr<const TcpSocketBase> socket)
{
    const SequenceNumber32 expected = socket->GetRxBuffer()->NextRxSequence();
    m_outOfOrder.erase(m_outOfOrder.begin(), m_outOfOrder.lower_bound(expected));
    DepartureTag tag;
    if (IsRunning() && packet->PeekPacketTag(tag) && header.GetSequenceNumber() >= expected &&
        m_outOfOrder.insert(header.GetSequenceNumber()).second)
    {
        m_receivedTrace(StockTcpSocket::GetWireSize(*packet, header), tag.GetAge());
    }
}

void
StockTcpReceiver::OnAck(Ptr<const Packet> packet,
                        const TcpHeader& header,
                        Ptr<const TcpSocketBase> /*socket*/)
{
    m_feedbackTrace(StockTcpSocket::GetWireSize(*packet, header));
}

} // namespace ns3::mcc
