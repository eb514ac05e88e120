// SPDX-License-Identifier: GPL-2.0-only

#include "era-plus-bottleneck.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{

constexpr size_t LEAST_PACKETS = 6;
constexpr double PACKETS_OF_LOSS_RATIO = 200;
/** In packet times. */
constexpr double LEAST_WAIT = 0.05;

// A queue counts from so many packets, since sessions that share a link meet by chance.
constexpr double LEAST_QUEUE_PACKETS = 4;
constexpr double LEAST_QUEUE_SECONDS = 0.003;
// Where packets are lost, it counts from this share of the longest, which may be only a few.
constexpr double LEAST_QUEUE_SHARE = 0.2;
constexpr double NOTICEABLE_LOSS = 0.003;

/** Of the longest queue. Below it, a loss is random or the work of an AQM. */
constexpr double FULL_SHARE = 0.8;
constexpr double LEAST_FULL_PACKETS = 3.5;
/** No AQM aims so high, and the longest queue may be that of an outage. */
constexpr double SURELY_FULL_SECONDS = 0.025;

/** The least delay of some packets, and their mean time of arrival. */
struct Floor
{
    double delay{HUGE_VAL};
    double time{0};
    size_t packets{0};

    void Add(const EraPlusPacket& packet)
    {
        delay = std::min(delay, packet.delay);
        time += (packet.arrival - time) / static_cast<double>(++packets);
    }
};

} // namespace

EraPlusBottleneck::EraPlusBottleneck(double span)
    : m_span(span)
{
}

EraPlusPacket
EraPlusBottleneck::OnPacket(EraPlusPacket packet)
{
    const double gap = m_recent.empty() ? 0 : packet.arrival - m_recent.back().arrival;
    if (packet.delay < m_leastDelay - m_packetSeconds / 2)
    {
        m_freeShare.Distrust();
    }
    m_leastDelay = std::min(m_leastDelay + EraPlusPacket::MOST_DRIFT * gap, packet.delay);
    packet.queueing = packet.delay - m_leastDelay;
    // A packet right behind one of ours has waited for that, and tells nothing of others.
    if (gap > 1.1 * m_packetSeconds)
    {
        m_freeShare.OnWitness(packet.queueing >= LEAST_WAIT * m_packetSeconds);
    }

    m_longestQueue = std::max(m_longestQueue, packet.queueing);
    const double full = std::max(FULL_SHARE * m_longestQueue - m_packetSeconds,
                                 LEAST_FULL_PACKETS * m_packetSeconds);
    if (packet.queueing > std::min(full, SURELY_FULL_SECONDS))
    {
        m_fullAt = packet.arrival;
    }
    const double sent = 1.0 + packet.lost;
    m_lossRatio += (packet.lost - m_lossRatio * sent) / std::max(PACKETS_OF_LOSS_RATIO, sent);

    m_recent.push_back(packet);
    while (m_recent.size() > 2 * LEAST_PACKETS &&
           m_recent.front().arrival < packet.arrival - 2 * m_span)
    {
        m_recent.pop_front();
    }
    return packet;
}

void
EraPlusBottleneck::OnPair(double rate)
{
    m_pairs.OnPair(m_recent.back().arrival, rate);
    ++m_spanPairs;
    m_spanGaps += 8.0 * m_recent.back().wireSize / rate;
}

EraPlusBottleneck::Load
EraPlusBottleneck::TakeLoad(double now)
{
    m_capacity = m_pairs.Get();
    m_packetSeconds = 8.0 * m_recent.back().wireSize / m_capacity.mean;

    Floor newer;
    Floor older;
    double lost = 0;
    for (auto packet = m_recent.rbegin(); packet != m_recent.rend(); ++packet)
    {
        const bool isNewer = newer.packets < LEAST_PACKETS || packet->arrival > now - m_span;
        (isNewer ? newer : older).Add(*packet);
        lost += packet->lost;
    }
    m_floor = newer.delay;
    m_lowestFloor = std::min(m_lowestFloor, m_floor);
    m_highestFloor = std::max(m_highestFloor, m_floor);

    const bool hasQueue = m_floor - m_leastDelay > GetLeastQueue();
    m_freeShare.Fade();
    if (hasQueue)
    {
        ShareOut(newer.packets);
    }
    m_spanPairs = 0;
    m_spanGaps = 0;

    const bool hasTrend = older.packets >= LEAST_PACKETS / 2 && newer.time > older.time;
    const double growth = hasTrend ? (newer.delay - older.delay) / (newer.time - older.time) : 0;
    const auto received = static_cast<double>(m_recent.size());
    return {hasQueue, received / (received + lost) * (1 - std::clamp(growth, 0.0, 0.5))};
}

void
EraPlusBottleneck::WatchQueue()
{
    m_lowestFloor = m_floor;
    m_highestFloor = m_floor;
}

void
EraPlusBottleneck::DismissQueueIfStill()
{
    // A queue that overflows is still too.
    if (m_highestFloor - m_lowestFloor < GetLeastQueue() / 3 && m_lossRatio < NOTICEABLE_LOSS)
    {
        m_leastDelay = m_floor;
    }
}

const EraPlusCapacity::Estimate&
EraPlusBottleneck::GetCapacity() const
{
    return m_capacity;
}

double
EraPlusBottleneck::GetPacketSeconds() const
{
    return m_packetSeconds;
}

double
EraPlusBottleneck::GetFreeShare() const
{
    return m_freeShare.Get();
}

bool
EraPlusBottleneck::WasFullSince(double time) const
{
    return m_fullAt >= time;
}

double
EraPlusBottleneck::GetLossRatio() const
{
    return m_lossRatio;
}

void
EraPlusBottleneck::ShareOut(size_t queuedPackets)
{
    const double seconds =
        m_recent.back().arrival - m_recent[m_recent.size() - queuedPackets].arrival;
    if (seconds > 0)
    {
        const double gap = seconds / static_cast<double>(queuedPackets - 1);
        m_freeShare.OnQueue(m_packetSeconds / gap,
                            m_spanPairs > 0 ? std::optional(m_spanGaps / m_spanPairs / gap)
                                            : std::nullopt);
    }
}

double
EraPlusBottleneck::GetLeastQueue() const
{
    // Never under a pair's gap, which is how long a packet waits for its turn in a fair queue.
    const double packets = m_lossRatio > NOTICEABLE_LOSS
                               ? std::clamp(LEAST_QUEUE_SHARE * m_longestQueue / m_packetSeconds,
                                            1.0,
                                            LEAST_QUEUE_PACKETS)
                               : LEAST_QUEUE_PACKETS;
    return std::max(packets * m_packetSeconds, LEAST_QUEUE_SECONDS);
}

} // namespace ns3::mcc
