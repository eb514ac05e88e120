// SPDX-License-Identifier: GPL-2.0-only

#include "flexicast-group.h"

#include <algorithm>
#include <utility>

namespace ns3::mcc
{

namespace
{
/** Beyond a burst of 10 (RFC 9002, 7.7), the group is paced at twice the least window's rate. */
constexpr int64_t LONGEST_BURST = 10;
constexpr int64_t PACING_GAIN = 2;
/** Those that have blocked the group for this share of the longest time are as much to blame. */
constexpr double SHARE_OF_BLAME = 0.75;
/** But none is that has blocked it for less than this share of a review's time. */
constexpr double LEAST_BLAME = 0.5;
/** Of the time for which a receiver has blocked, this share outlasts a review. */
constexpr double BLAME_KEPT = 0.5;
constexpr int64_t LONGEST_CAUTION_MS = 5000;

Time
GetRttOf(const FlexicastPeer& peer)
{
    return peer.connection->GetTcp().GetRtt().GetSmoothed();
}

} // namespace

FlexicastGroup::FlexicastGroup(Time now, double floorRate, double maxRate, ContentSource* content)
    : m_floorRate(floorRate),
      m_shortestGap(FromSeconds(1 / maxRate)),
      m_content(content),
      m_paceClock(now),
      m_pacedUntil(now),
      m_reviewedAt(now),
      m_arrears(floorRate)
{
}

void
FlexicastGroup::Add(FlexicastPeer& peer)
{
    peer.isMember = true;
    peer.blockedSeconds = 0;
    m_members.push_back(&peer);
    m_hasNothing = false;
}

void
FlexicastGroup::Remove(Time now, FlexicastPeer& peer)
{
    SetBlocking(now, peer, false);
    peer.isMember = false;
    m_members.erase(std::find(m_members.begin(), m_members.end(), &peer));
    if (m_members.empty())
    {
        m_arrears.Clear();
    }
}

void
FlexicastGroup::Refresh(Time now, FlexicastPeer& peer)
{
    SetBlocking(now, peer, peer.isMember && !peer.connection->GetTcp().HasRoomForNew());
}

void
FlexicastGroup::SetBlocking(Time now, FlexicastPeer& peer, bool blocks)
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
FlexicastGroup::Plan(Time now, const Jitter& drawJitter)
{
    if (m_members.empty() || m_blockers > 0 || m_hasNothing)
    {
        m_due = Time::Max();
    }
    else if (m_due == Time::Max())
    {
        m_due = m_pacedUntil >= now ? m_pacedUntil : now + drawJitter(m_gap);
    }
}

std::optional<FlexicastPacket>
FlexicastGroup::TakePacket(Time now)
{
    if (now < m_due || m_blockers > 0)
    {
        return {};
    }
    m_due = Time::Max();
    const auto symbol = TakeSymbol();
    m_hasNothing = !symbol;
    if (m_hasNothing)
    {
        return {};
    }
    Pace(now);
    return FlexicastPacket{FlexicastPacket::GROUP_DATA, now, ++m_sent, *symbol};
}

std::optional<SymbolName>
FlexicastGroup::TakeSymbol()
{
    if (m_content == nullptr || m_content->HasNames())
    {
        return m_content != nullptr ? m_content->NameSymbol({0, m_sent}) : 0;
    }
    // It goes round the file, and leaves out what no member lacks.
    for (const size_t from : {m_nextSymbol, size_t{0}})
    {
        const auto lacksIt = [from](const FlexicastPeer* peer) { return peer->feed.Lacks(from); };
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

void
FlexicastGroup::Pace(Time now)
{
    m_gap = Time();
    for (const FlexicastPeer* peer : m_members)
    {
        m_gap = Max(m_gap, peer->connection->GetGap());
    }
    const Time pace = m_gap / PACING_GAIN;
    m_paceClock = Max(m_paceClock, now - pace * (LONGEST_BURST - 1)) + pace;
    const bool isCautious = now < m_cautiousUntil && m_floorRate > 0;
    m_pacedUntil =
        Max(now + (isCautious ? FromSeconds(1 / m_floorRate) : m_shortestGap), m_paceClock);
}

FlexicastGroup::Review
FlexicastGroup::TakeReview(Time now)
{
    Review review{m_sent - std::exchange(m_sentAtReview, m_sent)};
    const Time span = now - std::exchange(m_reviewedAt, now);
    m_rate = (m_rate + review.packets / ToSeconds(span)) / 2;
    double longest = -1;
    for (FlexicastPeer* peer : m_members)
    {
        SetBlocking(now, *peer, peer->blocksSince.has_value());
        if (peer->blockedSeconds > longest)
        {
            longest = peer->blockedSeconds;
            review.rtt = GetRttOf(*peer);
        }
    }

    const double least = std::max(SHARE_OF_BLAME * longest, LEAST_BLAME * ToSeconds(span));
    const auto isToBlame = [&](const FlexicastPeer* peer) {
        return !m_hasNothing && peer->blockedSeconds > least && peer->connection->IsCongested();
    };
    const bool isOverdue = m_arrears.Add(span,
                                         review.packets,
                                         std::any_of(m_members.begin(), m_members.end(), isToBlame),
                                         review.rtt.value_or(Time()));
    for (FlexicastPeer* peer : m_members)
    {
        if ((isOverdue && isToBlame(peer)) || (peer->blocksSince && peer->connection->IsDeaf(now)))
        {
            review.evicted.push_back(peer);
            // Until it can have left, a faster group would only fill its queue.
            m_cautiousUntil =
                Max(m_cautiousUntil,
                    now + Min(GetRttOf(*peer) * 3 / 2, MilliSeconds(LONGEST_CAUTION_MS)));
        }
        peer->blockedSeconds *= isOverdue ? 0 : BLAME_KEPT;
    }
    return review;
}

} // namespace ns3::mcc
