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
/** Beyond a burst of 10 (RFC 9002, 7.7), the group is paced at twice the least window's rate. */
constexpr int64_t LONGEST_BURST = 10;
constexpr int64_t PACING_GAIN = 2;
/** Those that have blocked the group for this share of the longest time are as much to blame. */
constexpr double SHARE_OF_BLAME = 0.75;
/** But none is that has blocked it for less than this share of a review's time. */
constexpr double LEAST_BLAME = 0.5;
/** Of the time for which a receiver has blocked, this share outlasts a review. */
constexpr double BLAME_KEPT = 0.5;
} // namespace

FlexicastController::FlexicastController(Time now, const Settings& settings, Host host)
    : m_host(std::move(host)),
      m_ackDelay(GetFlexicastAckDelay(settings.ackEvery)),
      m_floorRate(static_cast<double>(settings.minRate.GetBitRate()) / 8 / m_host.packetSize),
      m_shortestGap(FromSeconds(8.0 * m_host.packetSize /
                                static_cast<double>(settings.maxRate.GetBitRate()))),
      m_paceClock(now),
      m_pacedUntil(now),
      m_reviewedAt(now),
      m_arrears(m_floorRate)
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
    PlanGroupPacket(now);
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
        peer.isMember = true;
        m_members.push_back(&peer);
        m_hasNothing = false;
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
        isOnGroup ? std::make_unique<FlexicastWindow>(m_groupRate, m_floorRate)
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
    SetBlocking(now, peer, false);
    peer.blockedSeconds = 0;
    if (std::exchange(peer.isMember, false))
    {
        m_members.erase(std::find(m_members.begin(), m_members.end(), &peer));
        if (m_members.empty())
        {
            m_emptyGroup.Begin(now);
            m_deliveredOffGroup = 0;
            m_arrears.Clear();
        }
    }
}

void
FlexicastController::Refresh(Time now, Peer& peer)
{
    const LinuxTcp& tcp = peer.connection->GetTcp();
    SetBlocking(now, peer, peer.isMember && !tcp.HasRoomForNew());
    if (tcp.WantsToSend() && !std::exchange(peer.isJittering, true))
    {
        PlanTurn(peer, now + m_host.drawJitter(peer.connection->GetGap()));
    }
    PlanTurn(peer, tcp.GetDeadline());
}

void
FlexicastController::SetBlocking(Time now, Peer& peer, bool blocks)
{
    if (const auto since =
            std::exchange(peer.blocksSince, blocks ? std::optional(now) : std::nullopt))
    {
        peer.blockedSeconds += ToSeconds(now - *since);
        --m_blockers;
    }
    m_blockers += blocks ? 1 : 0;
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
    return Min(m_groupDue, m_turns.empty() ? Time::Max() : m_turns.top().first);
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
    if (now >= m_groupDue)
    {
        SendGroupPacket(now);
    }
    PlanGroupPacket(now);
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
FlexicastController::PlanGroupPacket(Time now)
{
    if (m_members.empty() || m_blockers > 0 || m_hasNothing)
    {
        m_groupDue = Time::Max();
    }
    else if (m_groupDue == Time::Max())
    {
        m_groupDue = m_pacedUntil >= now ? m_pacedUntil : now + m_host.drawJitter(m_gap);
    }
}

void
FlexicastController::SendGroupPacket(Time now)
{
    m_groupDue = Time::Max();
    const auto symbol = m_blockers == 0 ? TakeGroupSymbol() : std::nullopt;
    if (!symbol)
    {
        m_hasNothing = m_blockers == 0;
        return;
    }
    const FlexicastPacket packet{FlexicastPacket::GROUP_DATA, now, ++m_sent, *symbol};
    m_gap = Time();
    for (Peer* peer : m_members)
    {
        FlexicastConnection& connection = *peer->connection;
        const bool isFirst = connection.GetForm().first == 0;
        connection.OnGroupPacket(packet);
        if (isFirst)
        {
            m_host.send(connection.MakePacket(now, FlexicastPacket::ADMISSION), peer->address);
        }
        peer->feed.MarkSent(*symbol);
        m_gap = Max(m_gap, connection.GetGap());
        Refresh(now, *peer);
    }
    const Time pace = m_gap / PACING_GAIN;
    m_paceClock = Max(m_paceClock, now - pace * (LONGEST_BURST - 1)) + pace;
    const bool isCautious = now < m_cautiousUntil && m_floorRate > 0;
    m_pacedUntil =
        Max(now + (isCautious ? FromSeconds(1 / m_floorRate) : m_shortestGap), m_paceClock);
    m_host.send(packet, m_host.group);
}

std::optional<SymbolName>
FlexicastController::TakeGroupSymbol()
{
    if (m_host.content == nullptr || m_host.content->HasNames())
    {
        return m_host.content != nullptr ? m_host.content->NameSymbol({0, m_sent}) : 0;
    }
    // It goes round the file, and leaves out what no member lacks.
    for (const size_t from : {m_nextSymbol, size_t{0}})
    {
        const auto lacksIt = [from](const Peer* peer) { return peer->feed.Lacks(from); };
        size_t symbol = std::any_of(m_members.begin(), m_members.end(), lacksIt) ? from : SIZE_MAX;
        for (auto peer = m_members.begin(); symbol != from && peer != m_members.end(); ++peer)
        {
            symbol = std::min(symbol, (*peer)->feed.FindUnsent(from));
        }
        if (symbol != SIZE_MAX)
        {
            m_nextSymbol = symbol + 1;
            return symbol;
        }
    }
    return {};
}

FlexicastController::Review
FlexicastController::OnReview(Time now)
{
    Review review{m_sent - std::exchange(m_sentAtReview, m_sent)};
    const Time span = now - std::exchange(m_reviewedAt, now);
    m_groupRate = (m_groupRate + review.packets / ToSeconds(span)) / 2;
    const std::vector<Peer*> culprits = FindCulprits(now, span, review);
    std::vector<Peer*> evicted;
    if (m_arrears.Add(span, review.packets, !culprits.empty()))
    {
        evicted = culprits;
    }
    for (Peer* peer : m_members)
    {
        peer->blockedSeconds *= evicted.empty() ? BLAME_KEPT : 0;
    }
    std::copy_if(
        m_members.begin(),
        m_members.end(),
        std::back_inserter(evicted),
        [now](const Peer* peer) { return peer->blocksSince && peer->connection->IsDeaf(now); });
    for (Peer* peer : evicted)
    {
        if (peer->isMember)
        {
            // Until it can have left, a faster group would only fill its queue.
            m_cautiousUntil = Max(m_cautiousUntil,
                                  now + peer->connection->GetTcp().GetRtt().GetSmoothed() * 3 / 2);
            peer->probation.Begin(now);
            Open(now, *peer, false);
        }
    }
    ReviewOthers(now);
    PlanGroupPacket(now);
    return review;
}

std::vector<FlexicastController::Peer*>
FlexicastController::FindCulprits(Time now, Time span, Review& review)
{
    double longest = -1;
    for (Peer* peer : m_members)
    {
        SetBlocking(now, *peer, peer->blocksSince.has_value());
        if (peer->blockedSeconds > longest)
        {
            longest = peer->blockedSeconds;
            review.rtt = peer->connection->GetTcp().GetRtt().GetSmoothed();
        }
    }
    const double least = std::max(SHARE_OF_BLAME * longest, LEAST_BLAME * ToSeconds(span));
    std::vector<Peer*> culprits;
    std::copy_if(m_members.begin(),
                 m_members.end(),
                 std::back_inserter(culprits),
                 [&](const Peer* peer) {
                     return !m_hasNothing && peer->blockedSeconds > least &&
                            peer->connection->IsCongested();
                 });
    return culprits;
}

void
FlexicastController::ReviewOthers(Time now)
{
    // If all were evicted, they may share one link, on which none can prove itself alone.
    const bool readmitsAll =
        m_members.empty() && m_emptyGroup.IsPassed(now, m_deliveredOffGroup, m_floorRate);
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
