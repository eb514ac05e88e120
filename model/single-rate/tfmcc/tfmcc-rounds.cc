// SPDX-License-Identifier: GPL-2.0-only

#include "tfmcc-rounds.h"

namespace ns3::mcc
{

namespace
{

constexpr double SUPPRESSION_MARGIN = 0.1; // g
constexpr int64_t CLOCK_GRANULARITY_MS = 1;

} // namespace

TfmccRounds::TfmccRounds(Time now, Time initialMaxRtt)
    : m_maxRtt(initialMaxRtt),
      m_start(now)
{
}

void
TfmccRounds::OnReport(const TfmccReport& report, Time rtt, bool isFromClr)
{
    m_peakRtt = Max(m_peakRtt, rtt);
    m_maxRtt = Max(m_maxRtt, rtt);
    if (isFromClr)
    {
        return;
    }
    ++m_reports;
    if (report.round == m_round && report.rate < m_suppressionRate)
    {
        m_suppressionRate = (1 - SUPPRESSION_MARGIN) * report.rate;
    }
}

std::optional<uint32_t>
TfmccRounds::Advance(Time now, Time packetGap)
{
    std::optional<uint32_t> ended;
    if (now - m_start >= TfmccData::GetRoundLength(m_maxRtt) * (m_reports > 0 ? 1 : 2))
    {
        ended = m_reports;
        m_maxRtt = Max(m_maxRtt * 9 / 10, m_peakRtt);
        m_peakRtt = Time();
        m_start = now;
        ++m_round;
        m_reports = 0;
        m_suppressionRate = TfmccData::HIGHEST_RATE;
    }
    m_maxRtt = Max(m_maxRtt, packetGap + MilliSeconds(CLOCK_GRANULARITY_MS));
    return ended;
}

Time
TfmccRounds::GetMaxRtt() const
{
    return m_maxRtt;
}

TfmccData
TfmccRounds::GetFields() const
{
    return {m_suppressionRate, m_maxRtt, m_round};
}

} // namespace ns3::mcc
