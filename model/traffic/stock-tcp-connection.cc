// SPDX-License-Identifier: GPL-2.0-only

#include "stock-tcp-connection.h"

#include "stock-tcp-socket.h"

#include "ns3/departure-tag.h"
#include "ns3/inet-socket-address.h"
#include "ns3/uinteger.h"

#include <utility>

namespace ns3::mcc
{

namespace
{
/** What waits unsent in the socket. It is little, so that a flow that stops does stop. */
constexpr uint32_t SEGMENTS_AHEAD = 16;
constexpr int64_t RECONNECT_MS = 1000;
} // namespace

StockTcpConnection::StockTcpConnection(TcpFlowSender& sender,
                                       const TcpOrder& order,
                                       std::string congestion,
                                       bool usesEcn)
    : TcpConnection(sender, order),
      m_node(sender.GetNode()),
      m_congestion(std::move(congestion)),
      m_usesEcn(usesEcn),
      m_segmentBytes(sender.GetPacketSize() - OVERHEAD)
{
}

void
StockTcpConnection::Open()
{
    Connect(DrawJitter());
}

void
StockTcpConnection::Connect(Time delay)
{
    m_socket = StockTcpSocket::Open(m_node, m_congestion, m_usesEcn ? "On" : "Off");
    m_socket->SetAttribute("SegmentSize", UintegerValue(m_segmentBytes));
    m_socket->TraceConnectWithoutContext("Tx", MakeCallback(&StockTcpConnection::OnTransmit, this));
    m_socket->TraceConnectWithoutContext("Rx", MakeCallback(&StockTcpConnection::OnSegment, this));
    m_socket->TraceConnectWithoutContext("RTT", MakeCallback(&StockTcpConnection::OnRtt, this));
    m_socket->SetDataSentCallback(
        Callback<void, Ptr<Socket>, uint32_t>([this](Ptr<Socket>, uint32_t bytes) {
            m_sentBytes += bytes;
            Write(bytes);
        }));
    const auto onClosed = MakeCallback(&StockTcpConnection::OnSocketClosed, this);
    m_socket->SetConnectCallback(
        Callback<void, Ptr<Socket>>([this](Ptr<Socket>) { m_hasConnected = true; }),
        onClosed);
    m_socket->SetCloseCallbacks(onClosed, onClosed);
    After(delay, [this] {
        const Ipv4Address own = EndpointFactory::Of(m_node)->GetAddress();
        if (m_socket->Bind(InetSocketAddress(own, GetSourcePort())) != 0)
        {
            m_socket->Bind(InetSocketAddress(own, 0)); // another flow of this node has that port
        }
        m_socket->Connect(InetSocketAddress(GetPeer(), GetPort()));
        m_withheldBytes = 0;
        m_writtenBytes = 0;
        OpenFeed([this] { WriteSymbols(); });
        Write(SEGMENTS_AHEAD * m_segmentBytes);
    });
}

void
StockTcpConnection::SetPaused(bool isPaused)
{
    m_isPaused = isPaused;
    Write(0);
}

void
StockTcpConnection::OnClose()
{
    Detach();
    if (m_writtenBytes != GetOrder().bytes)
    {
        m_socket->Close();
    }
}

void
StockTcpConnection::Detach()
{
    const auto ignore = MakeNullCallback<void, Ptr<Socket>>();
    m_socket->SetConnectCallback(ignore, ignore);
    m_socket->SetCloseCallbacks(ignore, ignore);
    m_socket->SetDataSentCallback(MakeNullCallback<void, Ptr<Socket>, uint32_t>());
    m_socket->TraceDisconnectWithoutContext("Tx",
                                            MakeCallback(&StockTcpConnection::OnTransmit, this));
    m_socket->TraceDisconnectWithoutContext("Rx",
                                            MakeCallback(&StockTcpConnection::OnSegment, this));
    m_socket->TraceDisconnectWithoutContext("RTT", MakeCallback(&StockTcpConnection::OnRtt, this));
    // What it still sends needs its time of departure all the same.
    m_socket->TraceConnectWithoutContext("Tx", MakeCallback(&StockTcpSocket::StampData));
}

void
StockTcpConnection::OnTransmit(Ptr<const Packet> packet,
                               const TcpHeader& header,
                               Ptr<const TcpSocketBase> socket)
{
    StockTcpSocket::StampData(packet, header, socket);
    if (packet->GetSize() > 0)
    {
        TraceSent(StockTcpSocket::GetWireSize(*packet, header));
    }
}

void
StockTcpConnection::OnSegment(Ptr<const Packet> /*packet*/,
                              const TcpHeader& header,
                              Ptr<const TcpSocketBase> /*socket*/)
{
    // ns-3 lets a late copy of the SYN-ACK reset the slow-start threshold to 4 GB, and a recovery
    // that is under way then ends with a window of that size. Without flags it only draws an ACK.
    if (m_hasConnected && (header.GetFlags() & TcpHeader::SYN) != 0)
    {
        const_cast<TcpHeader&>(header).SetFlags(TcpHeader::NONE);
    }
    // ns-3 numbers the SYN 0, and so the last byte with the transfer's size.
    if (m_hasConnected && m_writtenBytes == GetOrder().bytes &&
        header.GetAckNumber() > SequenceNumber32(static_cast<uint32_t>(m_writtenBytes)))
    {
        After(Time(), [this] { Finish(); }); // not while the socket is calling its listeners
    }
    if (m_hasConnected && GetFeed() != nullptr && (header.GetFlags() & TcpHeader::ACK) != 0)
    {
        const SequenceNumber32 before(static_cast<uint32_t>(m_acknowledgedBytes + 1));
        m_acknowledgedBytes += std::max(header.GetAckNumber() - before, 0);
        GetFeed()->Acknowledge(m_acknowledgedBytes / m_segmentBytes);
    }
}

void
StockTcpConnection::OnRtt(Time /*before*/, Time rtt)
{
    TraceRtt(rtt);
}

void
StockTcpConnection::OnSocketClosed(Ptr<Socket> /*socket*/)
{
    if (!m_hasConnected) // the path is down, or the receiver has not started yet
    {
        Detach();
        Connect(MilliSeconds(RECONNECT_MS));
    }
    else if (!GetOrder().bytes)
    {
        TraceQuit("its TCP connection closed");
    }
}

void
StockTcpConnection::Write(uint32_t bytes)
{
    if (GetFeed() != nullptr)
    {
        WriteSymbols();
        return;
    }
    m_withheldBytes += bytes;
    const uint64_t left = GetOrder().bytes.value_or(UINT64_MAX) - m_writtenBytes;
    const uint64_t count = std::min<uint64_t>(m_withheldBytes, left);
    if (m_isPaused || count == 0)
    {
        return;
    }
    m_withheldBytes = 0;
    m_writtenBytes += count;
    m_socket->Send(Create<Packet>(count));
    if (count == left) // the last segment then carries the FIN, whose ACK is not delayed
    {
        m_socket->Close();
    }
}

void
StockTcpConnection::WriteSymbols()
{
    GetFeed()->Fill(m_sentBytes / m_segmentBytes);
    for (auto written = static_cast<int64_t>(m_writtenBytes / m_segmentBytes);
         written < GetFeed()->GetLast();
         ++written)
    {
        m_writtenBytes += m_segmentBytes;
        m_socket->Send(Payload{{}, m_segmentBytes, GetName(written + 1)}.ToPacket());
    }
}

} // namespace ns3::mcc
