// SPDX-License-Identifier: GPL-2.0-only

#include "plm-controller.h"

#include "ns3/bunch-probe.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{

constexpr double MIN_PACKETS_FOR_LOSS = 10;
constexpr double LONGEST_LOSS_COUNT_SECONDS = 5;

} // namespace

PlmController::PlmController(LayerPlan layers, Settings settings)
    : m_layers(std::move(layers)),
      m_settings(std::move(settings))
{
}

void
PlmController::OnPacket(Time now, uint32_t lost)
{
    if (m_loss)
    {
        ++m_loss->received;
        m_loss->lost += lost;
    }
    if (lost == 0 || m_level == 0)
    {
        return;
    }
    if (!m_loss || now - m_loss->since >= Seconds(LONGEST_LOSS_COUNT_SECONDS) || now < m_blindUntil)
    {
        m_loss = LossCount{now}; // the gap that opens a count is no part of it
    }
    else if (m_loss->received >= MIN_PACKETS_FOR_LOSS &&
             m_loss->lost / (m_loss->lost + m_loss->received) > m_settings.lossThreshold)
    {
        --m_level;
        m_reason = {"the loss ratio is", m_loss->lost / (m_loss->lost + m_loss->received)};
        m_loss.reset();
        m_blindUntil = now + m_settings.blindPeriod;
    }
}

void
PlmController::OnBunch(Time now, double rate)
{
    if (m_level == 0)
    {
        return;
    }
    ++m_bunches;
    m_slowestBunch = std::min(m_slowestBunch, rate);
    if (rate * (1 - BunchProbe::TOLERANCE) < m_layers.GetRateAt(m_level))
    {
        m_reason = {"one bunch measured, in kb/s,", rate / 1000};
        MoveTo(now, GetLevelBelow(rate));
    }
    else if (!m_nextCheck)
    {
        m_nextCheck = now + m_settings.checkPeriod;
    }
    else if (now >= *m_nextCheck && m_bunches >= m_settings.minBunches)
    {
        m_reason = {"the slowest bunch since the last check measured, in kb/s,",
                    m_slowestBunch / 1000};
        MoveTo(now, GetLevelBelow(m_slowestBunch));
    }
}

uint32_t
PlmController::GetLevel() const
{
    return m_level;
}

void
PlmController::MoveTo(Time now, uint32_t level)
{
    m_level = level;
    m_bunches = 0;
    m_slowestBunch = HUGE_VAL;
    m_nextCheck = now + m_settings.checkPeriod;
    m_loss.reset();
}

uint32_t
PlmController::GetLevelBelow(double rate) const
{
    return m_layers.GetLevelWithin(rate * (1 - BunchProbe::TOLERANCE));
}

} // namespace ns3::mcc
