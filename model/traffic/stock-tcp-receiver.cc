// SPDX-License-Identifier: GPL-2.0-only

#include "stock-tcp-receiver.h"

#include "stock-tcp-socket.h"

#include "ns3/departure-tag.h"
#include "ns3/inet-socket-address.h"
#include "ns3/mcc-listen.h"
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
                                  .SetParent<TcpFlowReceiver>()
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
    // The sockets that it forks inherit this.
    m_listener->TraceConnectWithoutContext("Rx", MakeCallback(&StockTcpReceiver::OnOpening, this));
    if (GetOpening() != TcpOpening::AT_START) // lets each connection close when its sender does
    {
        m_listener->ShutdownSend();
    }
    m_listener->SetAcceptCallback(MakeNullCallback<bool, Ptr<Socket>, const Address&>(),
                                  MakeCallback(&StockTcpReceiver::OnAccept, this));
    TcpFlowReceiver::OnStart();
}

void
StockTcpReceiver::DoDispose()
{
    m_listener = nullptr;
    m_opener = nullptr;
    TcpFlowReceiver::DoDispose();
}

void
StockTcpReceiver::OnOpening(Ptr<const Packet> packet,
                            const TcpHeader& header,
                            Ptr<const TcpSocketBase> /*socket*/)
{
    m_opener = packet;
    m_openersHeader = header;
}

void
StockTcpReceiver::OnAccept(Ptr<Socket> socket, const Address& /*peer*/)
{
    StopAsking();
    socket->TraceDisconnectWithoutContext("Rx", MakeCallback(&StockTcpReceiver::OnOpening, this));
    const auto outOfOrder = std::make_shared<std::set<SequenceNumber32>>();
    Count(*m_opener, m_openersHeader, *DynamicCast<TcpSocketBase>(socket), *outOfOrder);
    Listen<Ptr<const Packet>, const TcpHeader&, Ptr<const TcpSocketBase>>(
        socket,
        "Rx",
        [this, outOfOrder](Ptr<const Packet> packet,
                           const TcpHeader& header,
                           Ptr<const TcpSocketBase> own) {
            Count(*packet, header, *own, *outOfOrder);
        });
    socket->TraceConnectWithoutContext("Tx", MakeCallback(&StockTcpReceiver::OnAck, this));
    // Once it has left, a closed window stops the sender. Unread data would make that negative.
    socket->SetRecvCallback(Callback<void, Ptr<Socket>>([this](Ptr<Socket> ready) {
        const Ptr<Packet> data = ready->Recv();
        if (!IsRunning())
        {
            ready->SetAttribute("RcvBufSize", UintegerValue(0));
        }
        else if (data && GetContentSink() != nullptr)
        {
            Read(*data);
        }
    }));
}

void
StockTcpReceiver::Count(const Packet& packet,
                        const TcpHeader& header,
                        const TcpSocketBase& socket,
                        std::set<SequenceNumber32>& outOfOrder)
{
    const SequenceNumber32 expected = socket.GetRxBuffer()->NextRxSequence();
    outOfOrder.erase(outOfOrder.begin(), outOfOrder.lower_bound(expected));
    DepartureTag tag;
    if (IsRunning() && packet.PeekPacketTag(tag) && header.GetSequenceNumber() >= expected &&
        outOfOrder.insert(header.GetSequenceNumber()).second)
    {
        m_receivedTrace(StockTcpSocket::GetWireSize(packet, header), tag.GetAge());
    }
}

void
StockTcpReceiver::Read(const Packet& data)
{
    // A name ends each of the sender's segments, which TCP may have cut up or joined.
    const uint32_t segment = GetRoom();
    const Payload payload = Payload::From(data);
    for (size_t i = 0; i < payload.bytes.size();)
    {
        const size_t end =
            std::min(i + segment - (m_readBytes + i) % segment, payload.bytes.size());
        for (i = end - std::min<size_t>(end - i, SYMBOL_NAME_SIZE); i < end; ++i)
        {
            m_lastBytes = m_lastBytes << 8 | payload.bytes[i];
        }
        if ((m_readBytes + end) % segment == 0)
        {
            GetContentSink()->OnSymbol(m_lastBytes);
        }
    }
    GetContentSink()->OnStream(m_readBytes += data.GetSize());
}

void
StockTcpReceiver::OnAck(Ptr<const Packet> packet,
                        const TcpHeader& header,
                        Ptr<const TcpSocketBase> /*socket*/)
{
    m_feedbackTrace(StockTcpSocket::GetWireSize(*packet, header));
}

} // namespace ns3::mcc
