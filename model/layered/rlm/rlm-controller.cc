// SPDX-License-Identifier: GPL-2.0-only

#include "rlm-controller.h"

#include "ns3/mcc-seconds.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{

constexpr double MIN_PACKETS_FOR_LOSS = 10;
/** In means of the exponential part of a join timer. */
constexpr double LONGEST_DRAW = 4;
/** The detection time over the wait for a layer that is late. */
constexpr double LATE_LAYER_MARGIN = 1.2;
/** The detection time may shrink towards 0, and its timer repeats. */
constexpr double SHORTEST_STATE_SECONDS = 0.001;

} // namespace

RlmController::RlmController(Time now,
                             uint32_t layers,
                             Settings settings,
                             std::function<double()> draw)
    : m_settings(std::move(settings)),
      m_draw(std::move(draw)),
      m_name(static_cast<uint32_t>(m_draw() * UINT32_MAX)),
      m_levels(layers + 1, Level{ToSeconds(m_settings.minJoinTimer)}),
      m_detectionTime(ToSeconds(m_settings.firstDetectionTime)),
      m_detectionDeviation(ToSeconds(m_settings.firstDetectionDeviation))
{
    m_levels.at(m_level).joinedAt = ToSeconds(now);
    DrawJoinTimer(now);
}

void
RlmController::OnPacket(Time now, uint32_t layer, uint32_t lost)
{
    m_hasHeardTopLayer |= layer + 1 == m_level;
    ++m_received;
    m_lost += lost;
    if (lost == 0)
    {
        return;
    }
    const double lossRatio = m_lost / (m_lost + m_received);
    if (m_state == State::STEADY)
    {
        OnSteadyLoss(now);
    }
    else if (m_state == State::MEASUREMENT && m_received >= MIN_PACKETS_FOR_LOSS &&
             lossRatio > m_settings.lossThreshold)
    {
        Drop(now, {"the loss ratio is", lossRatio});
    }
}

void
RlmController::OnAnnouncement(Time now, const RlmAnnouncement& join)
{
    const uint32_t level = join.level;
    if (join.receiver == m_name || level < 2 || level >= m_levels.size())
    {
        return;
    }
    m_levels[level].triedAt = ToSeconds(now);
    if (level > m_level)
    {
        m_levels[level].suspectSince = ToSeconds(now);
    }
}

std::optional<RlmAnnouncement>
RlmController::OnDeadline(Time now)
{
    const uint32_t before = m_level;
    if (now >= m_detectionDue)
    {
        OnDetectionTimer(now);
    }
    if (now >= m_joinDue)
    {
        TryNextLevel(now);
        DrawJoinTimer(now);
    }
    if (m_level == before)
    {
        return {};
    }
    return RlmAnnouncement{static_cast<uint16_t>(m_level), m_name};
}

Time
RlmController::GetDeadline() const
{
    return Min(m_joinDue, m_detectionDue);
}

void
RlmController::OnSteadyLoss(Time now)
{
    // The highest recent experiment takes the blame.
    uint32_t blamed = m_levels.size() - 1;
    while (blamed > 0 && !IsRecent(now, m_levels[blamed].suspectSince))
    {
        --blamed;
    }
    if (blamed > 0)
    {
        BackOff(blamed);
    }
    if (blamed == m_level)
    {
        const double took = ToSeconds(now) - m_levels[blamed].suspectSince;
        const double error = took - m_detectionTime;
        m_detectionDeviation += m_settings.detectionGain * (std::abs(error) - m_detectionDeviation);
        m_detectionTime += m_settings.detectionGain * error;
        Drop(now, {"its experiment met loss after, in s,", took});
        return;
    }
    if (blamed == m_level + 1)
    {
        DrawJoinTimer(now);
    }
    Enter(now, IsRecent(now, m_levels[m_level].joinedAt) ? State::MEASUREMENT : State::HYSTERESIS);
}

void
RlmController::OnDetectionTimer(Time now)
{
    if (m_state == State::STEADY)
    {
        double& timer = m_levels[m_level].joinTimer;
        timer = std::max(timer * m_settings.relaxation, ToSeconds(m_settings.minJoinTimer));
    }
    Enter(now, m_state == State::HYSTERESIS ? State::MEASUREMENT : State::STEADY);
}

void
RlmController::TryNextLevel(Time now)
{
    // This experiment's loss would spoil one at a lower level.
    const auto above = m_levels.begin() + m_level + 1;
    if (m_state != State::STEADY || above == m_levels.end() ||
        std::any_of(m_levels.begin(), above, [this, now](const Level& level) {
            return IsRecent(now, level.triedAt);
        }))
    {
        return;
    }
    const double seconds = ToSeconds(now);
    if (m_hasHeardTopLayer)
    {
        above->joinedAt = above->triedAt = above->suspectSince = seconds;
        ++m_level;
        m_reason = {"it tries the next level, whose join timer is, in s,", above->joinTimer};
        m_hasHeardTopLayer = false;
    }
    // A silent base layer says nothing of the path: the sender may not have started.
    else if (const double waited = seconds - m_levels[m_level].joinedAt;
             m_level > 1 && waited > m_detectionTime)
    {
        m_detectionTime = LATE_LAYER_MARGIN * waited;
    }
}

void
RlmController::BackOff(uint32_t level)
{
    const double timer = std::min(m_levels[level].joinTimer * m_settings.backoff,
                                  ToSeconds(m_settings.maxJoinTimer));
    for (; level < m_levels.size(); ++level)
    {
        m_levels[level].joinTimer = std::max(m_levels[level].joinTimer, timer);
    }
}

void
RlmController::Drop(Time now, const LevelReason& reason)
{
    if (m_level > 1)
    {
        --m_level;
        m_reason = reason;
        m_hasHeardTopLayer = true;
        DrawJoinTimer(now);
    }
    Enter(now, State::DROP);
}

void
RlmController::Enter(Time now, State state)
{
    m_state = state;
    m_received = m_lost = 0;
    const double deviations = 1.5 + (state == State::MEASUREMENT ? m_level / 2.0 : 0);
    m_detectionDue = now + FromSeconds(std::max(m_detectionTime + deviations * m_detectionDeviation,
                                                SHORTEST_STATE_SECONDS));
}

void
RlmController::DrawJoinTimer(Time now)
{
    const double timer = m_levels[std::min<size_t>(m_level + 1, m_levels.size() - 1)].joinTimer;
    const double exponential = -std::log1p(m_draw() * std::expm1(-LONGEST_DRAW));
    m_joinDue = now + FromSeconds(timer * (0.5 + exponential));
}

bool
RlmController::IsRecent(Time now, double seconds) const
{
    return ToSeconds(now) - seconds < m_detectionTime + 2 * m_detectionDeviation;
}

} // namespace ns3::mcc
