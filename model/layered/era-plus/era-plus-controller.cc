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
constexpr double LEAST_INCREASE_SHARE = 0.2;
/** Each second, since many sessions that all grew at full speed would overshoot by far. */
constexpr double INCREASE_RAMP = 0.03;
// The free share is raised to these powers, so that its errors seldom overload a busy link.
constexpr double CAUTION = 1.5;
constexpr double CAUTION_BESIDE_TCP = 2.5;
/** So long, since TCP needs seconds to fill what it has given up. */
constexpr double CALM_TO_GROW_BESIDE_TCP = 10;
/** If less gets through, one decrease is too little. */
constexpr double HEAVY_OVERLOAD = 0.85;
/** More than this is congestion even without a queue, as behind a policer. */
constexpr double MOST_RANDOM_LOSS = 0.05;

/** Of the capacity. */
constexpr double STARVED_SHARE = 0.03;
// TCP's share of the capacity until losses tell more, and the most that it can be.
constexpr double FIRST_TCP_SHARE = 0.25;
constexpr double MOST_TCP_SHARE = 0.8;
// It holds TCP's rate for the longer of these, since its own changes hide the sawtooth.
constexpr double STEP_SECONDS = 1;
constexpr double STEP_RTTS = 8;
constexpr double SMOOTHING_SECONDS = 2;
constexpr double PACKETS_THAT_SILENCE_LOSES = 10;

} // namespace

EraPlusController::EraPlusController(LayerPlan layers, Settings settings)
    : m_layers(std::move(layers)),
      m_settings(std::move(settings)),
      m_stance(m_settings.without == COMPETING ? HUGE_VAL
                                               : 2 * GetHoldSeconds() + EraPlusStance::CALM),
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
    m_silentFrom = packet.arrival + EraPlusStance::CALM +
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

    m_rival.OnPacket(packet, packet.queueing > m_bottleneck.GetPacketSeconds(), m_rtt);
    // A full queue drops the second of a pair far more often than any packet of TCP's, and jitter
    // swaps the two.
    const GapEnd end{packet.arrival - (arrival.header.startsBunch ? period : 0),
                     m_bottleneck.WasFullSince(packet.arrival - period * (1 + arrival.gap)),
                     GetBunchLength(layer) == 2 && GetLevel() > 1 ? 1U : 0U};
    m_gapEnds.OnPacket(arrival, end, [this](const GapEnd& settled, uint32_t lost) {
        if (lost > settled.excused)
        {
            OnLoss(settled);
        }
    });
}

void
EraPlusController::Decide(Time time)
{
    const double now = ToSeconds(time);
    const uint32_t level = GetLevel();
    const EraPlusBottleneck::Load load = m_bottleneck.TakeLoad(now);
    const bool isCongested = std::exchange(m_hasOverflowed, false) ||
                             (load.hasQueue && m_settings.without != STANDING_QUEUE);
    m_rival.OnCapacity(m_bottleneck.GetCapacity().mean);
    TakeStance(now, isCongested);
    isCongested ? Yield(now, load.passes) : Grow(now);
    if (m_stance.IsCompeting())
    {
        Compete(now);
    }
    if (now > m_silentFrom)
    {
        m_rate = 0;
        m_tcpRate = 0;
        m_reason = {"no packets come"};
    }
    m_rate = std::clamp(m_rate, m_layers.GetRateAt(1), m_layers.GetRateAt(m_layers.GetCount()));
    if (GetLevel() != level)
    {
        m_rival.OnOwnChange(now);
    }
}

uint32_t
EraPlusController::GetLevel() const
{
    return m_layers.GetLevelWithin(GetRate());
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
    return m_stance.IsCompeting() ? std::optional(m_rival.GetLossEventRate()) : std::nullopt;
}

void
EraPlusController::OnLoss(const GapEnd& end)
{
    m_hasOverflowed |= end.wasFull || m_bottleneck.GetLossRatio() > MOST_RANDOM_LOSS;
    m_rival.OnLoss(end.lostAt);
    if (m_settings.without != COMPETING)
    {
        m_stance.OnLoss(end.lostAt, !end.wasFull);
    }
}

void
EraPlusController::TakeStance(double now, bool isCongested)
{
    const EraPlusStance before = m_stance;
    const bool hasSawtooth =
        before.IsCompeting() && m_settings.without != SAWTOOTH && m_rival.GetSawtoothRate();
    const bool isStarved =
        GetLevel() == 1 || GetRate() < STARVED_SHARE * m_bottleneck.GetCapacity().mean;
    m_stance.Judge(now, {isCongested, isStarved, hasSawtooth, m_rtt.Get()});
    if (m_stance.ExpectsTcp() && !before.ExpectsTcp())
    {
        m_rival.AssumeRate(FIRST_TCP_SHARE * m_bottleneck.GetCapacity().mean);
    }
    if (m_stance.IsCompeting() != before.IsCompeting())
    {
        m_rate = GetRate();
        m_ceiling = HUGE_VAL;
        m_tcpRate = 0;
        m_tcpRateAt = -HUGE_VAL;
    }
}

void
EraPlusController::Grow(double now)
{
    const EraPlusCapacity::Estimate& capacity = m_bottleneck.GetCapacity();
    const uint32_t level = m_layers.GetLevelWithin(std::min(m_rate, m_ceiling));
    const double calm = now - m_stance.GetCongestedAt();
    const bool isBesideTcp = m_stance.ExpectsTcp();
    if (calm >= EraPlusStance::CALM)
    {
        m_ceiling = HUGE_VAL;
    }
    if (const double most = MOST_LOAD * capacity.most;
        m_rate < most && calm >= (isBesideTcp ? CALM_TO_GROW_BESIDE_TCP : EraPlusStance::CALM))
    {
        m_rate = std::min(m_rate + INTERVAL * GetIncrease(now) * capacity.mean, most);
        m_reason = {"the path is calm"};
    }
    const double share =
        std::pow(m_bottleneck.GetFreeShare(), isBesideTcp ? CAUTION_BESIDE_TCP : CAUTION);
    if (const double free = capacity.least * std::min(share, MOST_LOAD);
        free >= m_rate && m_settings.without != FREE_RATE)
    {
        m_rate = free;
        m_ceiling = HUGE_VAL;
        m_reason = {"other traffic leaves free, in kb/s,", free / 1000};
    }
    if (m_layers.GetLevelWithin(std::min(m_rate, m_ceiling)) > level)
    {
        m_yieldedAt = -HUGE_VAL; // a queue from now on is not one that a slow leave has kept
    }
}

double
EraPlusController::GetIncrease(double now)
{
    m_growingSince = std::min(m_growingSince, now);
    // The smaller a session's share, the faster it grows, so that shares even out sooner.
    const double rest = std::max(1 - m_rate / m_bottleneck.GetCapacity().mean, 0.0);
    const double full = std::isinf(m_stance.GetCongestedAt())
                            ? FIRST_INCREASE
                            : m_settings.increase * std::max(rest * rest, LEAST_INCREASE_SHARE);
    return std::min(full, INCREASE_RAMP * (now - m_growingSince + INTERVAL));
}

void
EraPlusController::Yield(double now, double passes)
{
    m_growingSince = HUGE_VAL;
    const bool isFirst = m_yieldedAt < m_stance.GetYieldingSince();
    if (isFirst || now - m_yieldedAt >= GetHoldSeconds() + m_rtt.Get())
    {
        if (!isFirst && !m_stance.ExpectsTcp()) // CUBIC holds a queue still for seconds
        {
            m_bottleneck.DismissQueueIfStill();
        }
        m_bottleneck.WatchQueue();
        m_yieldedAt = now;
        m_rateBeforeYield = m_rate;
        const double held =
            m_layers.GetRateAt(m_layers.GetLevelWithin(std::min(m_rate, m_ceiling)));
        m_ceiling = std::max(std::nextafter(held, 0), m_layers.GetRateAt(1));
        m_rate *= m_settings.decrease * passes;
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
EraPlusController::Compete(double now)
{
    const double held = now - m_tcpRateAt;
    if (held < std::max(STEP_SECONDS, STEP_RTTS * m_rtt.Get()))
    {
        return;
    }
    const double fair =
        std::min(m_settings.without == SAWTOOTH ? m_rival.GetEquationRate() : m_rival.GetRate(),
                 MOST_TCP_SHARE * m_bottleneck.GetCapacity().mean);
    // Half a layer more makes the level the nearest, not the next below.
    const double halfLayer = m_layers.GetLayerRates()[std::max(GetLevel(), 1U) - 1] / 2;
    m_tcpRate += (fair + halfLayer - m_tcpRate) * std::min(held / SMOOTHING_SECONDS, 1.0);
    m_tcpRateAt = now;
    if (m_tcpRate > m_rate)
    {
        m_reason = {"a TCP flow gets, in kb/s,", fair / 1000};
    }
}

double
EraPlusController::GetRate() const
{
    return std::max(std::min(m_rate, m_ceiling), m_tcpRate);
}

double
EraPlusController::GetHoldSeconds() const
{
    return ToSeconds(m_settings.maxLeaveLatency) + 2 * INTERVAL;
}

} // namespace ns3::mcc
