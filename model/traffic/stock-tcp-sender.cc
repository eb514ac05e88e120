// SPDX-License-Identifier: GPL-2.0-only

#include "stock-tcp-sender.h"

#include "stock-tcp-receiver.h"
#include "stock-tcp-socket.h"

#include "ns3/boolean.h"
#include "ns3/departure-tag.h"
#include "ns3/inet-socket-address.h"
#include "ns3/mcc-listen.h"
#include "ns3/mcc-protocol.h"
#include "ns3/object-factory.h"
#include "ns3/string.h"
#include "ns3/tcp-congestion-ops.h"
#include "ns3/uinteger.h"

#include <utility>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(StockTcpSender);

namespace
{

constexpr uint32_t TCP_HEADER_WITH_TIMESTAMPS = 32;
/** What waits unsent in the socket. It is little, so that a flow that stops does stop. */
constexpr uint32_t SEGMENTS_AHEAD = 16;
constexpr int64_t RECONNECT_MS = 1000;

bool
Register(const std::string& name, const std::string& summary, const std::string& congestion)
{
    return Protocol::Register({name,
                               ProtocolKind::TCP,
                               summary,
                               StockTcpSender::GetTypeId(),
                               StockTcpReceiver::GetTypeId(),
                               {{"Congestion", congestion}},
                               true});
}

const bool STOCK_TCP_REGISTERED =
    Register("tcp-cubic", "ns-3's own TCP with CUBIC", "ns3::TcpCubic") &&
    Register("tcp-bbr", "ns-3's own TCP with BBR", "ns3::TcpBbr") &&
    Register("tcp-newreno", "ns-3's own TCP with NewReno and SACK", "ns3::TcpNewReno");

} // namespace

TypeId
StockTcpSender::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::StockTcpSender")
            .SetParent<OnOffSender>()
            .SetGroupName("Mcc")
            .AddConstructor<StockTcpSender>()
            .AddAttribute("Congestion",
                          StockTcpSocket::CONGESTION_HELP,
                          StringValue("ns3::TcpCubic"),
                          MakeStringAccessor(&StockTcpSender::m_congestion),
                          MakeStringChecker())
            .AddAttribute(
                "UseEcn",
                "Whether routers may mark data instead of dropping it. With DCTCP they always may.",
                BooleanValue(false),
                MakeBooleanAccessor(&StockTcpSender::m_usesEcn),
                MakeBooleanChecker());
    return tid;
}

std::optional<AttributeFault>
StockTcpSender::FindFault() const
{
    TypeId type;
    // Not by IsChildOf: CUBIC's TypeId names a wrong parent in some releases.
    if (!TypeId::LookupByNameFailSafe(m_congestion, &type) || !type.HasConstructor() ||
        !DynamicCast<TcpCongestionOps>(ObjectFactory(m_congestion).Create()))
    {
        return AttributeFault{"Congestion", "ns-3 has no congestion control " + m_congestion};
    }
    return OnOffSender::FindFault();
}

uint32_t
StockTcpSender::GetHeaderSize() const
{
    return PPP_AND_IP_SIZE + TCP_HEADER_WITH_TIMESTAMPS + 1 -
           DATAGRAM_OVERHEAD; // and one byte of data
}

void
StockTcpSender::OnStart()
{
    Connect(DrawJitter());
    OnOffSender::OnStart();
}

void
StockTcpSender::Connect(Time delay)
{
    const uint32_t segmentSize = GetPacketSize() - PPP_AND_IP_SIZE - TCP_HEADER_WITH_TIMESTAMPS;
    m_socket = StockTcpSocket::Open(GetNode(), m_congestion, m_usesEcn ? "On" : "Off");
    m_socket->SetAttribute("SegmentSize", UintegerValue(segmentSize));
    m_socket->TraceConnectWithoutContext("Tx", MakeCallback(&StockTcpSender::OnTransmit, this));
    m_socket->TraceConnectWithoutContext("Rx", MakeCallback(&StockTcpSender::OnAnswer, this));
    Listen<Time, Time>(m_socket, "RTT", [this](Time, Time rtt) { m_rttTrace(rtt); });
    m_socket->SetDataSentCallback(Callback<void, Ptr<Socket>, uint32_t>(
        [this](Ptr<Socket>, uint32_t bytes) { Write(bytes); }));
    const auto onClosed = MakeCallback(&StockTcpSender::OnClosed, this);
    m_socket->SetConnectCallback(
        Callback<void, Ptr<Socket>>([this](Ptr<Socket>) { m_hasConnected = true; }),
        onClosed);
    m_socket->SetCloseCallbacks(onClosed, onClosed);
    After(delay, [this, segmentSize] {
        m_socket->Bind(InetSocketAddress(GetEndpoint().GetAddress(), GetPort()));
        m_socket->Connect(InetSocketAddress(GetDestination(), GetPort()));
        m_withheldBytes = 0;
        Write(SEGMENTS_AHEAD * segmentSize);
    });
}

void
StockTcpSender::SwitchOn(Time /*end*/)
{
    m_isOn = true;
    Write(0);
}

void
StockTcpSender::SwitchOff()
{
    m_isOn = false;
}

void
StockTcpSender::OnStop()
{
    const auto ignore = MakeNullCallback<void, Ptr<Socket>>();
    m_socket->SetCloseCallbacks(ignore, ignore); // this close is no quitting
    m_socket->Close();
}

void
StockTcpSender::DoDispose()
{
    m_socket = nullptr;
    OnOffSender::DoDispose();
}

void
StockTcpSender::OnTransmit(Ptr<const Packet> packet,
                           const TcpHeader& header,
                           Ptr<const TcpSocketBase> /*socket*/)
{
    if (packet->GetSize() > 0)
    {
        DepartureTag::Stamp(*ConstCast<Packet>(packet));
        m_sentTrace(StockTcpSocket::GetWireSize(*packet, header));
    }
}

void
StockTcpSender::OnAnswer(Ptr<const Packet> /*packet*/,
                         const TcpHeader& header,
                         Ptr<const TcpSocketBase> /*socket*/)
{
    // ns-3 lets a late copy of the SYN-ACK reset the slow-start threshold to 4 GB, and a recovery
    // that is under way then ends with a window of that size. Without flags it only draws an ACK.
    if (IsRunning() && m_hasConnected && (header.GetFlags() & TcpHeader::SYN) != 0)
    {
        const_cast<TcpHeader&>(header).SetFlags(TcpHeader::NONE);
    }
}

void
StockTcpSender::OnClosed(Ptr<Socket> socket)
{
    if (!IsRunning() || socket != m_socket)
    {
        return;
    }
    if (m_hasConnected)
    {
        m_quitTrace("its TCP connection closed");
    }
    else // the path is down, or the receiver has not started yet
    {
        Connect(MilliSeconds(RECONNECT_MS));
    }
}

void
StockTcpSender::Write(uint32_t bytes)
{
    m_withheldBytes += bytes;
    if (IsRunning() && m_isOn && m_withheldBytes > 0)
    {
        m_socket->Send(Create<Packet>(std::exchange(m_withheldBytes, 0)));
    }
}

} // namespace ns3::mcc
