// SPDX-License-Identifier: GPL-2.0-only

#include "tfmcc-report-timer.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ns3::mcc
{

namespace
{
constexpr double MOST_RECEIVERS = 10000; // N
}

TfmccReportTimer::TfmccReportTimer(Time now,
                                   ReceiverId id,
                                   const Settings& settings,
                                   std::function<double()> draw)
    : m_id(id),
      m_bias(settings.timerBias),
      m_draw(std::move(draw)),
      m_nextAsClr(Min(now, Time())) // a clock may begin below 0
{
}

void
TfmccReportTimer::OnData(Time now, const TfmccData& data, const View& view)
{
    if (m_due)
    {
        // Suppression travels in data, so time without data beyond the maximum RTT does not count.
        const Time left = *m_due - now + Max(now - m_lastArrival - m_maxRtt, Time());
        m_due =
            now + (data.maxRtt == m_maxRtt ? left
                                           : Seconds(left.GetSeconds() * data.maxRtt.GetSeconds() /
                                                     m_maxRtt.GetSeconds()));
    }
    m_lastArrival = now;
    m_maxRtt = data.maxRtt;
    if (data.receiver == m_id || data.isClr)
    {
        m_isClr = data.receiver == m_id && data.isClr;
    }

    if (!m_round || static_cast<int8_t>(data.round - *m_round) > 0)
    {
        m_round = data.round;
        m_rateAtRoundStart = view.desiredRate;
        m_due = now + DrawDelay(view);
    }
    if (m_isClr)
    {
        m_due = now >= m_nextAsClr ? std::optional(now) : std::nullopt;
    }
    else if (data.round == *m_round &&
             data.suppressionRate < std::max(view.desiredRate, m_rateAtRoundStart) &&
             view.rtt <= data.maxRtt)
    {
        m_due.reset();
    }
}

void
TfmccReportTimer::OnReportSent(Time now, Time rtt)
{
    m_due.reset();
    // From when it was due, or waiting for a packet would stretch every round trip.
    m_nextAsClr = (now - m_nextAsClr < rtt ? Min(m_nextAsClr, now) : now) + rtt;
}

std::optional<Time>
TfmccReportTimer::GetDue() const
{
    return m_due && *m_due <= m_lastArrival + m_maxRtt ? m_due : std::nullopt;
}

uint8_t
TfmccReportTimer::GetRound() const
{
    return m_round.value_or(0);
}

Time
TfmccReportTimer::GetRoundLength() const
{
    return TfmccData::GetRoundLength(m_maxRtt);
}

Time
TfmccReportTimer::DrawDelay(const View& view) const
{
    const double byChance = std::max(1 + std::log(1 - m_draw()) / std::log(MOST_RECEIVERS), 0.0);
    const double ratio = view.receiveRate > 0 ? view.desiredRate / view.receiveRate : 1;
    const double byRate = (std::clamp(ratio, 0.5, 0.9) - 0.5) / 0.4;
    return Seconds(GetRoundLength().GetSeconds() * (m_bias * byRate + (1 - m_bias) * byChance));
}

} // namespace ns3::mcc
