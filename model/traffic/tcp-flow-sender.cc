// SPDX-License-Identifier: GPL-2.0-only

#include "tcp-flow-sender.h"

#include "tcp-connection.h"

#include "ns3/abort.h"
#include "ns3/double.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <utility>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(TcpFlowSender);

TypeId
TcpFlowSender::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::TcpFlowSender")
            .SetParent<OnOffSender>()
            .SetGroupName("Mcc")
            .AddAttribute("WebArrivals",
                          "The mean number of web transfers that begin in a second, for each "
                          "receiver. With 0 each receiver gets one endless transfer.",
                          DoubleValue(0),
                          MakeDoubleAccessor(&TcpFlowSender::transferRate),
                          MakeDoubleChecker<double>(0, 1e6))
            .AddAttribute("WebSize",
                          "The mean bytes of data in a web transfer.",
                          UintegerValue(50000),
                          MakeUintegerAccessor(&TcpFlowSender::meanTransferSize),
                          MakeUintegerChecker<uint64_t>(1))
            .AddAttribute("WebDistribution",
                          "How the sizes of web transfers are distributed.",
                          EnumValue(WebArrivals::PARETO_SIZES),
                          MakeEnumMemberAccessor(&TcpFlowSender::sizeLaw),
                          MakeEnumChecker(WebArrivals::PARETO_SIZES,
                                          "Pareto",
                                          WebArrivals::EXPONENTIAL_SIZES,
                                          "Exponential",
                                          WebArrivals::CONSTANT_SIZES,
                                          "Constant"))
            .AddAttribute("WebShape",
                          "The nearer to 1, the heavier the tail of Pareto sizes.",
                          DoubleValue(1.5),
                          MakeDoubleAccessor(&TcpFlowSender::sizeShape),
                          MakeDoubleChecker<double>(1.01, 1000))
            .AddTraceSource("ReceiversRtt",
                            "The round-trip time to a receiver, as its connection estimates it.",
                            MakeTraceSourceAccessor(&TcpFlowSender::m_receiversRttTrace),
                            "ns3::mcc::TcpFlowSender::ReceiversTimeCallback")
            .AddTraceSource("TransferBegan",
                            "A web transfer to a receiver began its handshake.",
                            MakeTraceSourceAccessor(&TcpFlowSender::m_transferBeganTrace),
                            "ns3::mcc::TcpFlowSender::ReceiverCallback")
            .AddTraceSource("TransferEnded",
                            "A receiver has acknowledged all of a web transfer: how long it took.",
                            MakeTraceSourceAccessor(&TcpFlowSender::m_transferEndedTrace),
                            "ns3::mcc::TcpFlowSender::ReceiversTimeCallback");
    return tid;
}

TcpFlowSender::TcpFlowSender() = default;
TcpFlowSender::~TcpFlowSender() = default;

int64_t
TcpFlowSender::AssignStreams(int64_t stream)
{
    const int64_t used = OnOffSender::AssignStreams(stream);
    m_webStream = stream + used;
    return IsWeb() ? used + 1 : used;
}

std::optional<AttributeFault>
TcpFlowSender::FindFault() const
{
    if (IsWeb() && MayPause())
    {
        return AttributeFault{"MeanOffTime", "a flow of web transfers cannot also go on and off"};
    }
    return OnOffSender::FindFault();
}

void
TcpFlowSender::AddReceiver(Ipv4Address address, Time jitter)
{
    const bool isNew = m_peersByAddress.emplace(address.Get(), m_peers.size()).second;
    NS_ABORT_MSG_UNLESS(isNew, "a TCP flow can have only one receiver at " << address);
    m_peers.push_back({address, jitter});
}

void
TcpFlowSender::SetPresent(uint32_t receiver, bool isPresent)
{
    m_peers.at(receiver).isPresent = isPresent;
    CloseAll(m_peers[receiver]);
}

TcpOpening
TcpFlowSender::GetOpening() const
{
    if (IsWeb())
    {
        return TcpOpening::FOR_EACH_TRANSFER;
    }
    return m_peers.size() > 1 || AlwaysWaitsForRequests() || GetContentSource() != nullptr
               ? TcpOpening::ON_REQUEST
               : TcpOpening::AT_START;
}

void
TcpFlowSender::OnStart()
{
    if (m_peers.size() < 2) // a program may have set the attribute without the helper
    {
        m_peers.resize(1);
        m_peers[0].address = GetDestination();
        m_peersByAddress = {{GetDestination().Get(), 0}};
    }
    TimeValue jitter;
    GetAttribute("SendJitter", jitter);
    for (Peer& peer : m_peers)
    {
        peer.jitter = jitter.Get().IsPositive() ? jitter.Get() : peer.jitter;
        if (GetOpening() == TcpOpening::ON_REQUEST) // it may have asked in vain already
        {
            GetEndpoint().Send(
                ConnectionHeader{ConnectionHeader::Type::INVITATION}.Write().GetPayload(),
                peer.address);
        }
    }
    if (IsWeb())
    {
        m_web.emplace(static_cast<const Settings&>(*this), m_peers.size(), m_webStream);
        PlanTransfer();
    }
    else if (GetOpening() == TcpOpening::AT_START)
    {
        Open(0, {});
    }
    OnOffSender::OnStart();
}

void
TcpFlowSender::OnStop()
{
    std::for_each(m_peers.begin(), m_peers.end(), [this](const Peer& peer) { CloseAll(peer); });
}

void
TcpFlowSender::DoDispose()
{
    m_connections.clear();
    OnOffSender::DoDispose();
}

void
TcpFlowSender::SwitchOn(Time /*end*/)
{
    SetPaused(false);
}

void
TcpFlowSender::SwitchOff()
{
    SetPaused(true);
}

void
TcpFlowSender::SetPaused(bool isPaused)
{
    if (std::exchange(m_isPaused, isPaused) == isPaused)
    {
        return;
    }
    for (const Peer& peer : m_peers)
    {
        for (const uint32_t connection : peer.connections)
        {
            m_connections.at(connection)->SetPaused(isPaused);
        }
    }
}

void
TcpFlowSender::OnPacket(const Payload& packet, Ipv4Address source)
{
    WireReader wire(packet);
    const auto header = Vet(ConnectionHeader::Read(wire));
    if (!header)
    {
        return;
    }
    if (header->type == ConnectionHeader::Type::REQUEST ||
        header->type == ConnectionHeader::Type::FAREWELL)
    {
        if (const auto peer = m_peersByAddress.find(source.Get());
            peer != m_peersByAddress.end() && GetOpening() == TcpOpening::ON_REQUEST)
        {
            OnRequestOrFarewell(*header, wire, peer->second);
        }
    }
    else if (const auto found = m_connections.find(header->connection);
             found != m_connections.end() && found->second->GetPeer() == source)
    {
        Ptr<TcpConnection>(found->second)->OnAnswer(*header, wire); // a copy, since it may finish
    }
}

void
TcpFlowSender::OnRequestOrFarewell(const ConnectionHeader& header,
                                   WireReader& wire,
                                   uint32_t receiver)
{
    Peer& peer = m_peers[receiver];
    const bool isRequest = header.type == ConnectionHeader::Type::REQUEST;
    if (header.sequence < peer.visit || (header.sequence == peer.visit && isRequest))
    {
        return;
    }
    CloseAll(peer);
    peer.visit = header.sequence;
    const uint64_t size = GetContentSource() != nullptr ? GetContentSource()->outline.fileSize : 0;
    if (isRequest)
    {
        Open(receiver,
             size > 0 ? std::optional(size - std::min(wire.U64(), size - 1)) : std::nullopt);
    }
}

void
TcpFlowSender::PlanTransfer()
{
    const WebArrivals::Transfer transfer = m_web->DrawNext();
    After(transfer.wait, [this, transfer] {
        if (m_peers[transfer.receiver].isPresent)
        {
            m_transferBeganTrace(transfer.receiver);
            Open(transfer.receiver, transfer.bytes);
        }
        PlanTransfer();
    });
}

void
TcpFlowSender::Open(uint32_t receiver, std::optional<uint64_t> bytes)
{
    while (m_connections.count(m_opened % ConnectionHeader::CONNECTIONS) > 0)
    {
        ++m_opened;
    }
    const uint32_t number = m_opened++ % ConnectionHeader::CONNECTIONS;
    const Ptr<TcpConnection> connection = MakeConnection({number, receiver, bytes});
    m_connections[number] = connection;
    m_peers[receiver].connections.push_back(number);
    connection->Open();
    if (m_isPaused)
    {
        connection->SetPaused(true);
    }
}

void
TcpFlowSender::Close(uint32_t connection)
{
    const Ptr<TcpConnection> closed = m_connections.extract(connection).mapped();
    auto& numbers = m_peers[closed->m_order.receiver].connections;
    numbers.erase(std::find(numbers.begin(), numbers.end(), connection));
    closed->m_isOpen = false;
    closed->OnClose();
    closed->m_feed.reset();
}

void
TcpFlowSender::CloseAll(const Peer& peer)
{
    while (!peer.connections.empty())
    {
        Close(peer.connections.front());
    }
}

} // namespace ns3::mcc
