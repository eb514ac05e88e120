// SPDX-License-Identifier: GPL-2.0-only

#include "era-controller.h"

#include "ns3/bunch-probe.h"
#include "ns3/tcp-equation.h"

#include <algorithm>
#include <utility>

namespace ns3::mcc
{

namespace
{

// A path that loses this much does not carry a layer, however fast its links are.
constexpr double HOPELESS_LOSS = 0.5;

/** The intervals that it takes to cover @p span. */
uint32_t
CountIntervals(Time span, Time interval)
{
    return static_cast<uint32_t>((span.GetTimeStep() - 1) / interval.GetTimeStep() + 1);
}

} // namespace

EraController::EraController(EraAnnouncement session, Settings settings)
    : m_session(std::move(session)),
      m_settings(std::move(settings)),
      m_loss(CountIntervals(m_settings.lossWindow, m_session.adaptationInterval))
{
}

void
EraController::OnPacket(uint32_t lost)
{
    m_loss.Add(1, lost);
    m_isSilent = false;
}

void
EraController::OnBunch(double rate)
{
    ++m_bunches;
    m_isSilent = false;
    m_latestBunch = rate;
    m_slowestBunch = std::min(m_slowestBunch, rate);
    // One bunch that other traffic split is no reason to leave the session.
    if (m_level > 1 && rate * (1 + BunchProbe::TOLERANCE) < m_session.layers.GetRateAt(m_level))
    {
        m_level = std::max(GetLevelFor(rate), 1U);
        m_reason = {"one bunch measured, in kb/s,", rate / 1000};
    }
}

void
EraController::OnInterval(Time rtt)
{
    const double due = m_session.layers.GetRateAt(m_level) * GetInterval().GetSeconds() /
                       (8.0 * m_session.packetSize);
    m_overdue = std::exchange(m_isSilent, true) ? m_overdue + due : 0;
    const std::optional<double> target = FindTarget(rtt);
    const bool carriesBase = GetLevelFor(m_latestBunch) > 0 && m_loss.GetRatio() < HOPELESS_LOSS;
    m_loss.Advance();
    if (IsCutOff())
    {
        // Silence may be an outage that ends, so it is no reason to leave for good.
        m_level = std::min(m_level, 1U);
        m_reason = {"nothing has arrived, and the packets due were", m_overdue};
        m_bunches = 0;
        m_slowestBunch = HUGE_VAL;
        return;
    }
    if (!target || m_level == 0)
    {
        return;
    }
    m_reason = {*target == m_slowestBunch ? "the interval's slowest bunch measured, in kb/s,"
                                          : "at this loss the TCP equation gives, in kb/s,",
                *target / 1000};
    m_bunches = 0;
    m_slowestBunch = HUGE_VAL;
    const uint32_t level = GetLevelFor(*target);
    m_hopelessIntervals = level == 0 && !carriesBase ? m_hopelessIntervals + 1 : 0;
    m_level = m_hopelessIntervals >= m_settings.exitIntervals ? 0 : std::max(level, 1U);
}

Time
EraController::GetInterval() const
{
    return m_session.adaptationInterval;
}

uint32_t
EraController::GetLevel() const
{
    return m_level;
}

bool
EraController::IsCutOff() const
{
    return m_overdue > 0 && m_overdue >= m_settings.minBunches * m_session.bunchLength;
}

std::optional<double>
EraController::FindTarget(Time rtt) const
{
    const bool hasEstimate = m_bunches >= m_settings.minBunches;
    const double loss = m_loss.GetRatio();
    if (loss > 0)
    {
        const double tcpRate = TcpFriendlyRate(m_session.packetSize, rtt, loss);
        return hasEstimate ? std::min(tcpRate, m_slowestBunch) : tcpRate;
    }
    // Few bunches without loss mean a slow subscription, not congestion: go on collecting.
    return hasEstimate ? std::optional(m_slowestBunch) : std::nullopt;
}

uint32_t
EraController::GetLevelFor(double rate) const
{
    return m_session.layers.GetLevelWithin(rate * (1 + BunchProbe::TOLERANCE));
}

} // namespace ns3::mcc
