// SPDX-License-Identifier: GPL-2.0-only

#include "webrc-controller.h"

#include "ns3/mcc-seconds.h"
#include "ns3/tcp-equation.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ns3::mcc
{

namespace
{

/** Few enough for a recorder to keep the time at each rate, and fine beside a band of 10%. */
constexpr double RATE_STEPS_PER_SLOT = 10;
constexpr double SLOTS_THAT_PROVE_BASE_LOSS = 3;

} // namespace

WebrcController::WebrcController(Time now, const LayerPlan& layers, const Settings& settings)
    : m_waves(layers, settings.packetSize, settings),
      m_settings(settings),
      m_maxRate(static_cast<double>(settings.maxReceptionRate.GetBitRate()) /
                (8.0 * settings.packetSize)),
      m_epochLength(settings.slotDuration / int64_t{settings.epochsPerSlot}),
      m_slotBeganAt(now),
      m_slotSeenAt(now),
      m_lastPacketAt(now),
      m_joinedAt(now)
{
}

uint32_t
WebrcController::OnPacket(const LayeredArrival& arrival, const WebrcHeader& header)
{
    const Time& now = arrival.time;
    const uint16_t slot = header.slot;
    const bool isBase = arrival.header.channel == GetChannelOf(0);
    if (slot >= m_waves.cycleSlots || (!m_rtt && !isBase))
    {
        return 0;
    }
    if (!m_rtt)
    {
        Orient(now, arrival.header.sequence, slot);
    }
    m_lastPacketAt = now;
    ++m_epoch.received;
    if (m_loss)
    {
        m_loss->OnPackets(1);
    }
    isBase ? WatchBaseLoss(arrival) : OnWavePacket(now, arrival.header);
    CountLoss(now, arrival.lost);
    return slot == m_slot ? 0 : FollowSlot(now, slot);
}

void
WebrcController::Orient(Time now, uint32_t baseSequence, uint16_t slot)
{
    m_rtt.emplace(m_settings.alpha, m_settings.decay, ToSeconds(now - m_joinedAt));
    const Time intoSlot =
        FromSeconds(m_waves.GetSecondsOf(static_cast<double>(baseSequence % m_waves.basePackets)));
    m_slot = slot;
    m_slotBeganAt = now - intoSlot;
    m_slotSeenAt = now;
    m_trueRate = m_anticipatedRate = m_settings.baseRate * m_waves.GetDecayOver(intoSlot);
}

// Section 3.2.3.3.
uint32_t
WebrcController::FollowSlot(Time now, uint16_t slot)
{
    const uint64_t cycle = m_waves.cycleSlots;
    const uint64_t passed = (slot + cycle - m_slot) % cycle;
    if (2 * passed > 2 * cycle - m_waves.quiescentSlots)
    {
        return 0; // a packet from the past
    }
    const bool lacksEnd = !m_held.empty() && m_held.front().value_or(UINT32_MAX) != UINT32_MAX;
    if (lacksEnd && ++m_packetsAhead < m_settings.packetsThatEndWave)
    {
        return 0; // it may only be late, so the wave is still held
    }
    m_packetsAhead = 0;
    const double base = m_settings.baseRate;
    uint32_t missing = 0;
    for (uint64_t i = 0; i < passed; ++i)
    {
        m_anticipatedRate += (1 - m_settings.decay) * base;
        if (!m_held.empty())
        {
            // No later packet can reveal these, which is why every wave ends on the same number.
            missing += UINT32_MAX - m_held.front().value_or(UINT32_MAX);
            m_held.erase(m_held.begin());
            m_anticipatedRate = std::max(m_anticipatedRate - base, m_settings.decay * base);
        }
    }
    m_isJoining = m_isJoining && !m_held.empty();
    m_slot = slot;
    m_slotBeganAt = m_slotSeenAt = now;
    m_reason = {"its lowest wave has ended"};
    CountLoss(now, missing);
    return missing;
}

void
WebrcController::OnWavePacket(Time now, const LayeredHeader& header)
{
    const uint64_t wave = (header.channel + m_waves.cycleSlots - m_slot) % m_waves.cycleSlots;
    if (wave >= m_held.size())
    {
        return;
    }
    m_baseAlone = {};
    std::optional<uint32_t>& highest = m_held[wave];
    if (!highest || static_cast<int32_t>(header.sequence - *highest) > 0)
    {
        highest = header.sequence;
    }
    if (m_isJoining && wave + 1 == m_held.size())
    {
        MeasureJoin(now);
    }
}

// Section 3.2.2.2, and the second way out of start-up in 3.2.2.6.
void
WebrcController::MeasureJoin(Time now)
{
    const double p = m_settings.decay;
    const double shrinkage = std::pow(p, m_held.size());
    const Time delay = now - m_joinedAt;
    const double meanWait = -std::log(p) / 2 / (1 - p) / m_settings.baseRate * shrinkage;
    m_rtt->Add(ToSeconds(delay) - meanWait);

    const double largeRise = (p * shrinkage - 1) / (p * std::log(p)) / m_anticipatedRate;
    if (IsStartingUp() && m_joinDelay && ToSeconds(delay - *m_joinDelay) > largeRise)
    {
        SetThreshold(p * m_trueRate);
    }
    m_isJoining = false;
    m_answeredAt = now;
    m_joinDelay = delay;
}

// Section 3.2.3.4.
void
WebrcController::CountLoss(Time now, uint32_t packets)
{
    m_epoch.lost += packets;
    if (m_loss)
    {
        m_loss->OnPackets(packets);
    }
    if (packets > 0 && now >= m_lossEventEnd)
    {
        m_lossEventEnd = now + *GetRtt();
        if (m_loss)
        {
            m_loss->OnLossEvent();
        }
        SetThreshold(m_settings.decay * m_trueRate);
    }
}

// Section 3.2.1.
void
WebrcController::WatchBaseLoss(const LayeredArrival& arrival)
{
    if (m_held.size() > (m_isJoining ? 1 : 0))
    {
        return;
    }
    ++m_baseAlone.received;
    // It goes by gaps, since on this slow channel a proof takes seconds.
    m_baseAlone.lost = std::max(m_baseAlone.lost + arrival.gap - (arrival.isLate ? 1 : 0), 0.0);
    const double sent = m_baseAlone.received + m_baseAlone.lost;
    if (sent >= SLOTS_THAT_PROVE_BASE_LOSS * static_cast<double>(m_waves.basePackets) &&
        std::exchange(m_baseAlone, {}).lost > m_settings.baseLossLimit * sent)
    {
        Leave("it loses too much of the base channel alone");
    }
}

// Sections 3.2.3.5 and 3.2.3.8.
void
WebrcController::OnEpoch(Time now)
{
    const Time patience = Max(Seconds(10), m_settings.slotDuration);
    if (now - m_lastPacketAt > patience)
    {
        Leave("no packet comes");
    }
    else if (now - m_slotSeenAt > 2 * patience)
    {
        Leave("no new slot begins");
    }
    else if (m_rtt)
    {
        const auto [received, lost] = std::exchange(m_epoch, {});
        const double seconds = ToSeconds(m_epochLength);
        UpdateRates(received / seconds, (received + lost) / seconds);
        if (m_loss)
        {
            m_loss->OnEpoch();
        }
        ConsiderJoining(now, received / seconds);
    }
}

// Section 3.2.2.5.
void
WebrcController::UpdateRates(double received, double sent)
{
    const double p = m_settings.decay;
    const double zeta = GetTrueRateWeight();
    const double beta = IsStartingUp() ? (1 - std::pow(p, 0.25)) / 2
                                       : 1 - std::pow(p / (1 + p), 1.0 / m_settings.epochsPerSlot);
    m_trueRate = (1 - zeta) * m_trueRate + zeta * received;
    m_anticipatedRate =
        std::min(m_waves.GetDecayOver(m_epochLength) * (1 - beta) * m_anticipatedRate + beta * sent,
                 m_waves.GetPeakRate(m_held.size()));
    m_peakSinceJoin = std::max(m_peakSinceJoin, received);
}

// Section 3.2.3.6, for a sender whose total rate is not constant.
void
WebrcController::ConsiderJoining(Time now, double received)
{
    const double rateAfterJoin = m_anticipatedRate * GetGrowth(m_held.size());
    if (IsStartingUp() && rateAfterJoin > std::min(m_maxRate, m_waves.limit))
    {
        SetThreshold(m_trueRate);
    }
    if (now < m_lossEventEnd || m_isJoining || m_held.size() == m_waves.activeWaves)
    {
        return;
    }
    if (IsStartingUp() && m_settings.checksStartUpRate && !m_held.empty())
    {
        if (now - m_answeredAt < m_epochLength)
        {
            return;
        }
        if (IsTrueRateLagging())
        {
            SetThreshold(m_trueRate);
            return;
        }
    }
    const double target =
        std::min(IsStartingUp() ? 4 * m_trueRate
                                : std::max(m_threshold, WebrcEquation(m_rtt->Get(), m_loss->Get())),
                 m_maxRate);
    if (target < rateAfterJoin)
    {
        return;
    }
    // Waves fall, so a received rate that does not is that of a queue which is still draining.
    if (!IsStartingUp() && m_settings.waitsForFallingRate &&
        received > std::max(m_peakSinceJoin - 2 / ToSeconds(m_epochLength),
                            m_settings.decay * m_peakSinceJoin))
    {
        MakeEquationGive(rateAfterJoin);
        return;
    }
    m_held.emplace_back();
    m_anticipatedRate = rateAfterJoin;
    m_peakSinceJoin = 0;
    m_isJoining = true;
    m_joinedAt = now;
    m_reason = {"its target in packets a second is", target};
}

// The fourth way out of start-up in 3.2.2.6.
bool
WebrcController::IsTrueRateLagging() const
{
    const double zeta = GetTrueRateWeight();
    const double older = (1 - zeta) / m_waves.GetDecayOver(m_epochLength);
    const double c =
        zeta + older * (zeta + older * std::sqrt(m_settings.decay)) / GetGrowth(m_held.size() - 1);
    return m_trueRate < c * m_anticipatedRate - 2 / ToSeconds(m_epochLength);
}

// Its first call ends start-up.
void
WebrcController::SetThreshold(double rate)
{
    m_threshold = std::max(m_waves.GetPeakRate(2), rate);
    if (IsStartingUp())
    {
        MakeEquationGive(m_trueRate);
    }
}

void
WebrcController::MakeEquationGive(double rate)
{
    // It inverts the equation without its rounding, which differs by less than 0.1%.
    m_loss.emplace(m_settings.nu / m_settings.epochsPerSlot,
                   m_settings.delta,
                   TcpFriendlyLoss(1, *GetRtt(), 8 * rate));
}

void
WebrcController::OnJoinTimeout()
{
    if (std::exchange(m_isJoining, false))
    {
        m_held.pop_back();
        m_anticipatedRate /= GetGrowth(m_held.size());
        m_reason = {"its join brought no packet"};
    }
}

void
WebrcController::Leave(const char* reason)
{
    m_hasLeft = true;
    m_reason = {reason};
}

double
WebrcController::GetGrowth(uint32_t waves) const
{
    return m_waves.GetPeakRate(waves + 1) / m_waves.GetPeakRate(waves);
}

double
WebrcController::GetTrueRateWeight() const
{
    const double root = std::sqrt(m_settings.decay);
    return IsStartingUp() ? root / (1 + root)
                          : 2 * ToSeconds(m_epochLength) / (4 + ToSeconds(m_settings.slotDuration));
}

uint32_t
WebrcController::GetLevel() const
{
    return m_hasLeft ? 0 : m_held.size() + 1;
}

const LevelReason&
WebrcController::GetReason() const
{
    return m_reason;
}

uint16_t
WebrcController::GetChannelOf(uint32_t layer) const
{
    return m_waves.GetChannel(layer, m_slot);
}

double
WebrcController::GetSubscribedRate(Time now) const
{
    const double intoSlot =
        ToSeconds(now + m_epochLength / 2 - m_slotBeganAt) / ToSeconds(m_settings.slotDuration);
    const double step =
        std::min(std::floor(intoSlot * RATE_STEPS_PER_SLOT), RATE_STEPS_PER_SLOT - 1);
    return m_waves.GetPeakRate(m_held.size()) *
           std::pow(m_settings.decay, (step + 0.5) / RATE_STEPS_PER_SLOT);
}

Time
WebrcController::GetEpochLength() const
{
    return m_epochLength;
}

std::optional<Time>
WebrcController::GetJoinDeadline() const
{
    if (!m_isJoining)
    {
        return {};
    }
    // No wave lasts longer than a cycle, and the bound keeps the time in range.
    const double cycle =
        ToSeconds(m_settings.slotDuration) * static_cast<double>(m_waves.cycleSlots);
    return m_joinedAt + FromSeconds(std::min(m_rtt->GetJoinTimeout(), cycle));
}

std::optional<Time>
WebrcController::GetRtt() const
{
    return m_rtt ? std::optional(FromSeconds(m_rtt->Get())) : std::nullopt;
}

std::optional<double>
WebrcController::GetLossRate() const
{
    return m_loss ? std::optional(m_loss->Get()) : std::nullopt;
}

} // namespace ns3::mcc
