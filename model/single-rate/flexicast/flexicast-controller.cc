// SPDX-License-Identifier: GPL-2.0-only

#include "flexicast-controller.h"

#include "flexicast-window.h"

#include <algorithm>
#include <utility>

namespace ns3::mcc
{

namespace
{
constexpr int64_t IDLE_TIMEOUT_MS = 30000;
constexpr int64_t SYMBOLS_FED_AHEAD = 16;

/** In each second. */
double
CountPackets(DataRate rate, uint32_t packetSize)
{
    return static_cast<double>(rate.GetBitRate()) / 8 / packetSize;
}

} // namespace

FlexicastController::FlexicastController(Time now, const Settings& settings, Host host)
    : m_host(std::move(host)),
      m_ackDelay(GetFlexicastAckDelay(settings.ackEvery)),
      m_floorRate(CountPackets(settings.minRate, m_host.packetSize)),
      m_group(now, m_floorRate, CountPackets(settings.maxRate, m_host.packetSize), m_host.content)
{
}

uint64_t
FlexicastController::MakeKey(Ipv4Address address, uint32_t id)
{
    return uint64_t{address.Get()} << 32 | id;
}

void
FlexicastController::OnFeedback(Time now, Ipv4Address source, const FlexicastFeedback& feedback)
{
    const uint64_t key = MakeKey(source, feedback.receiver);
    auto found = m_peers.find(key);
    if (found == m_peers.end() && feedback.type == FlexicastFeedback::JOIN)
    {
        found = m_peers.emplace(key, Peer{source, feedback.receiver, FlexicastFeed(m_host.content)})
                    .first;
    }
    if (found == m_peers.end())
    {
        return;
    }
    Peer& peer = found->second;
    if (feedback.type == FlexicastFeedback::JOIN)
    {
        OnJoin(now, peer, feedback.number);
    }
    else if (feedback.type == FlexicastFeedback::LEAVE && feedback.number == peer.visit)
    {
        Close(now, peer);
    }
    else if (feedback.type == FlexicastFeedback::ACK && peer.connection)
    {
        OnAck(now, peer, feedback);
    }
    m_group.Plan(now, m_host.drawJitter);
}

void
FlexicastController::OnJoin(Time now, Peer& peer, uint16_t visit)
{
    if (!peer.connection || static_cast<int16_t>(visit - peer.visit) > 0)
    {
        peer.visit = visit;
        Open(now, peer, true);
    }
    else if (!peer.connection->GetTcp().IsOpen())
    {
        m_host.send(peer.connection->MakePacket(now, FlexicastPacket::OPENING), peer.address);
    }
}

void
FlexicastController::OnAck(Time now, Peer& peer, const FlexicastFeedback& feedback)
{
    FlexicastConnection& connection = *peer.connection;
    const LinuxTcp& tcp = connection.GetTcp();
    const bool wasOpen = tcp.IsOpen();
    if (feedback.number != connection.GetForm().connection)
    {
        // It has not heard of its eviction, perhaps since the group now floods its link.
        if (!wasOpen)
        {
            m_host.send(connection.MakePacket(now, FlexicastPacket::OPENING), peer.address);
        }
        return;
    }
    const int64_t before = tcp.GetLastAcknowledged();
    connection.OnAck(now, feedback);
    if (!connection.GetForm().isOnGroup)
    {
        if (!wasOpen)
        {
            peer.feed.Open();
            peer.probation.Restart(now, 0);
            PlanTurn(peer, now);
        }
        else if (tcp.GetLastAcknowledged() > before)
        {
            m_deliveredOffGroup += tcp.GetLastAcknowledged() - before;
            peer.feed.OnAcknowledged(tcp.GetLastAcknowledged());
        }
    }
    else if (!wasOpen && tcp.IsOpen())
    {
        m_group.Add(peer);
    }
    Refresh(now, peer);
}

void
FlexicastController::Open(Time now, Peer& peer, bool isOnGroup)
{
    Close(now, peer);
    FlexicastPacket form{FlexicastPacket::OPENING};
    form.receiver = peer.id;
    form.connection = ++peer.connections;
    form.isOnGroup = isOnGroup;
    peer.connection = std::make_unique<FlexicastConnection>(
        now,
        form,
        m_ackDelay,
        isOnGroup ? std::make_unique<FlexicastWindow>(m_group.GetRate(), m_floorRate)
                  : std::make_unique<CubicController>());
    TakeTurn(now, peer); // at once, so that an eviction is ahead of the group's next packets
}

void
FlexicastController::Close(Time now, Peer& peer)
{
    if (!peer.connection)
    {
        return;
    }
    for (const SymbolName symbol : peer.connection->GetUnacknowledged())
    {
        peer.feed.MarkUnsent(symbol);
    }
    peer.connection.reset();
    if (peer.isMember)
    {
        m_group.Remove(now, peer);
        if (m_group.GetMembers().empty())
        {
            m_emptyGroup.Begin(now);
            m_deliveredOffGroup = 0;
        }
    }
}

void
FlexicastController::Refresh(Time now, Peer& peer)
{
    const LinuxTcp& tcp = peer.connection->GetTcp();
    m_group.Refresh(now, peer);
    if (tcp.WantsToSend() && !std::exchange(peer.isJittering, true))
    {
        PlanTurn(peer, now + m_host.drawJitter(peer.connection->GetGap()));
    }
    PlanTurn(peer, tcp.GetDeadline());
}

void
FlexicastController::PlanTurn(Peer& peer, Time due)
{
    if (due < peer.due)
    {
        peer.due = due;
        m_turns.emplace(due, MakeKey(peer.address, peer.id));
    }
}

Time
FlexicastController::GetDeadline() const
{
    return Min(m_group.GetDue(), m_turns.empty() ? Time::Max() : m_turns.top().first);
}

void
FlexicastController::OnDeadline(Time now)
{
    while (!m_turns.empty() && m_turns.top().first <= now)
    {
        const auto [due, key] = m_turns.top();
        m_turns.pop();
        if (Peer& peer = m_peers.at(key); peer.due == due)
        {
            peer.due = Time::Max();
            TakeTurn(now, peer);
        }
    }
    if (const auto packet = m_group.TakePacket(now))
    {
        SendToGroup(now, *packet);
    }
    m_group.Plan(now, m_host.drawJitter);
}

void
FlexicastController::TakeTurn(Time now, Peer& peer)
{
    peer.isJittering = false;
    if (!peer.connection)
    {
        return;
    }
    FlexicastConnection& connection = *peer.connection;
    for (bool hasSent = true; hasSent;)
    {
        Feed(now, peer);
        const auto packets = connection.TakePackets(now);
        hasSent = !packets.empty();
        for (const FlexicastPacket& packet : packets)
        {
            m_host.send(packet, peer.address);
        }
    }
    Refresh(now, peer);
}

void
FlexicastController::Feed(Time now, Peer& peer)
{
    FlexicastConnection& connection = *peer.connection;
    while (!connection.GetForm().isOnGroup && connection.GetTcp().IsOpen() &&
           connection.CountUnsent() < SYMBOLS_FED_AHEAD)
    {
        if (const auto symbol = peer.feed.Take())
        {
            connection.Append(*symbol);
            continue;
        }
        if (const auto wait = peer.feed.GetWait())
        {
            PlanTurn(peer, now + Max(*wait, TimeStep(1)));
        }
        return;
    }
}

void
FlexicastController::SendToGroup(Time now, const FlexicastPacket& packet)
{
    for (Peer* peer : m_group.GetMembers())
    {
        FlexicastConnection& connection = *peer->connection;
        const bool isFirst = connection.GetForm().first == 0;
        connection.OnGroupPacket(packet);
        if (isFirst)
        {
            m_host.send(connection.MakePacket(now, FlexicastPacket::ADMISSION), peer->address);
        }
        peer->feed.MarkSent(packet.symbol);
        Refresh(now, *peer);
    }
    m_host.send(packet, m_host.group);
}

FlexicastGroup::Review
FlexicastController::OnReview(Time now)
{
    FlexicastGroup::Review review = m_group.TakeReview(now);
    for (Peer* peer : review.evicted)
    {
        peer->probation.Begin(now);
        Open(now, *peer, false);
    }
    ReviewOthers(now);
    m_group.Plan(now, m_host.drawJitter);
    return review;
}

void
FlexicastController::ReviewOthers(Time now)
{
    // If all were evicted, they may share one link, on which none can prove itself alone.
    const bool readmitsAll = m_group.GetMembers().empty() &&
                             m_emptyGroup.IsPassed(now, m_deliveredOffGroup, m_floorRate);
    for (auto& [key, peer] : m_peers)
    {
        if (!peer.connection || peer.isMember)
        {
            continue;
        }
        const LinuxTcp& tcp = peer.connection->GetTcp();
        if (now - peer.connection->GetHeardAt() >
            Max(MilliSeconds(IDLE_TIMEOUT_MS), tcp.GetRtt().GetSmoothed() * 3))
        {
            Close(now, peer);
        }
        else if (tcp.IsOpen() &&
                 (readmitsAll ||
                  peer.probation.IsPassed(now, tcp.GetLastAcknowledged(), m_floorRate)))
        {
            peer.probation.Restart(now, 0);
            Open(now, peer, true);
        }
    }
}

} // namespace ns3::mcc
