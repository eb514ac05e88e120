// SPDX-License-Identifier: GPL-2.0-only

#include "era-plus-controller.h"

#include "ns3/mcc-seconds.h"

#include <algorithm>
#include <utility>

namespace ns3::mcc
{

namespace
{

/** Of the capacity. A link that is filled to the brim never drains its queue. */
constexpr double MOST_LOAD = 0.97;
/** The share of the capacity by which the rate grows each second until the first congestion. */
constexpr double FIRST_INCREASE = 0.1;
constexpr double LEAST_INCREASE_SHARE = 0.3;
/** A path is calm after so long without congestion, or twice that beside TCP, which has lulls. */
constexpr double CALM_SECONDS = 1;
/** If less gets through, one decrease is too little. */
constexpr double HEAVY_OVERLOAD = 0.85;
/** Then it yields again, since the queue that it competes in may be of its own making. */
constexpr double COMPETING_SECONDS = 24;
constexpr double SMOOTHING_SECONDS = 2;
constexpr double PACKETS_THAT_SILENCE_LOSES = 10;

} // namespace

EraPlusController::EraPlusController(LayerPlan layers, Settings settings)
    : m_layers(std::move(layers)),
      m_settings(std::move(settings)),
      m_heardAt(m_layers.GetCount(), -HUGE_VAL),
      m_rate(m_layers.GetRateAt(1))
{
}

void
EraPlusController::OnPacket(const LayeredArrival& arrival)
{
    const EraPlusPacket packet =
        m_bottleneck.OnPacket({ToSeconds(arrival.time),
                               ToSeconds(arrival.time - arrival.header.sentAt),
                               arrival.wireSize,
                               arrival.lost});
    const double bits = 8.0 * arrival.wireSize;
    m_silentFrom = packet.arrival + CALM_SECONDS +
                   PACKETS_THAT_SILENCE_LOSES * bits / m_layers.GetRateAt(GetLevel());
    if (arrival.bunchRate)
    {
        m_bottleneck.OnPair(*arrival.bunchRate);
    }

    const uint16_t layer = arrival.header.channel;
    const double period = GetBunchLength(layer) * bits / m_layers.GetLayerRates()[layer];
    // A layer that was left a moment ago may still be flowing at the next router.
    if (arrival.sinceJoin && packet.arrival - m_heardAt[layer] > GetHoldSeconds() + 2 * period)
    {
        m_rtt.OnJoinAnswered(packet, ToSeconds(*arrival.sinceJoin), period);
    }
    m_heardAt[layer] = packet.arrival;
    m_rtt.OnPacket(packet);

    m_rival.OnPacket(packet, packet.queueing > m_bottleneck.GetPacketSeconds(), m_rtt.Get());
    const GapEnd end{packet.arrival - (arrival.header.startsBunch ? period : 0),
                     GetBunchLength(layer) == 2 && arrival.header.startsBunch};
    m_gapEnds.OnPacket(arrival, end, [this](const GapEnd& settled, uint32_t lost) {
        // A full queue drops the second of a pair far more often than any packet of TCP's.
        if (lost > (settled.startsPair ? 1 : 0))
        {
            m_rival.OnLoss(settled.lostAt);
        }
    });
}

void
EraPlusController::Decide(Time time)
{
    const double now = ToSeconds(time);
    const EraPlusBottleneck::Load load = m_bottleneck.TakeLoad(now);
    const bool isCongested =
        load.hasLoss || (load.hasQueue && m_settings.without != STANDING_QUEUE);
    if (isCongested)
    {
        m_congestedAt = now;
    }
    const bool isCalm = now - m_congestedAt >= CALM_SECONDS * (m_isCompeting ? 2 : 1);
    const double patience = 2 * GetHoldSeconds() + CALM_SECONDS;
    if (isCalm || now - m_yieldingSince > patience + COMPETING_SECONDS)
    {
        m_yieldingSince = now;
        m_isCompeting = false;
    }

    if (now > m_silentFrom)
    {
        m_rate = 0;
        m_reason = {"no packets come"};
    }
    else if (isCalm)
    {
        Grow();
    }
    else if (now - m_yieldingSince > patience && m_settings.without != COMPETING)
    {
        Compete();
    }
    else if (isCongested)
    {
        Yield(now, load.passes);
    }
    const double most =
        std::min(MOST_LOAD * m_bottleneck.GetCapacity(), m_layers.GetRateAt(m_layers.GetCount()));
    m_rate = std::max(std::min(m_rate, most), m_layers.GetRateAt(1));
}

uint32_t
EraPlusController::GetLevel() const
{
    return m_layers.GetLevelWithin(m_rate);
}

const LevelReason&
EraPlusController::GetReason() const
{
    return m_reason;
}

Time
EraPlusController::GetRtt() const
{
    return FromSeconds(m_rtt.Get());
}

std::optional<double>
EraPlusController::GetLossEventRate() const
{
    return m_isCompeting ? std::optional(m_rival.GetLossEventRate()) : std::nullopt;
}

void
EraPlusController::Grow()
{
    const double capacity = m_bottleneck.GetCapacity();
    // The smaller a session's share, the faster it grows, so that shares even out sooner.
    const double increase =
        std::isinf(m_congestedAt)
            ? FIRST_INCREASE
            : m_settings.increase * std::max(1 - m_rate / capacity, LEAST_INCREASE_SHARE);
    m_rate += INTERVAL * increase * capacity;
    m_reason = {"the path is calm"};
    if (const double free = m_bottleneck.GetFreeRate();
        free > m_rate && m_settings.without != FREE_RATE)
    {
        m_rate = free;
        m_reason = {"other traffic leaves free, in kb/s,", free / 1000};
    }
}

void
EraPlusController::Yield(double now, double passes)
{
    if (m_yieldedAt < m_yieldingSince || now - m_yieldedAt >= GetHoldSeconds() + m_rtt.Get())
    {
        m_yieldedAt = now;
        m_rateBeforeYield = m_rate;
        const double justBelowLevel = std::nextafter(m_layers.GetRateAt(GetLevel()), 0);
        m_rate = std::min(m_rate * m_settings.decrease, justBelowLevel);
        m_reason = {"the path is congested"};
    }
    // Squared, since unresponsive traffic sheds nothing. Of the former rate, which a slow leave
    // may still be loading the link with.
    const double bearable = passes * passes * m_rateBeforeYield;
    if (passes < HEAVY_OVERLOAD && bearable < m_rate)
    {
        m_rate = bearable;
        m_reason = {"the share that gets through is", passes};
    }
}

void
EraPlusController::Compete()
{
    const bool usesSawtooth = m_settings.without != SAWTOOTH;
    if (!std::exchange(m_isCompeting, true))
    {
        const auto sawtooth = usesSawtooth ? m_rival.GetSawtoothRate() : std::nullopt;
        m_rival.AssumeRate(std::min(sawtooth.value_or(m_rate), m_bottleneck.GetCapacity() / 2));
    }
    const double fair = usesSawtooth ? m_rival.GetRate() : m_rival.GetEquationRate();
    // Half a layer more makes the level the nearest, not the next below.
    const double halfLayer = m_layers.GetLayerRates()[GetLevel() - 1] / 2;
    m_rate += (fair + halfLayer - m_rate) * INTERVAL / SMOOTHING_SECONDS;
    m_reason = {"a TCP flow gets, in kb/s,", fair / 1000};
}

double
EraPlusController::GetHoldSeconds() const
{
    return ToSeconds(m_settings.maxLeaveLatency) + 2 * INTERVAL;
}

} // namespace ns3::mcc
