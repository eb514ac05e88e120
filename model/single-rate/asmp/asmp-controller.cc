// SPDX-License-Identifier: GPL-2.0-only

#include "asmp-controller.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{
constexpr size_t MOST_WAITING_ECHOES = 1000;
}

AsmpController::AsmpController(const Settings& settings, double maxRate)
    : m_settings(settings),
      m_maxRate(maxRate)
{
    FollowMembers();
}

AsmpData
AsmpController::OnSend(Time now)
{
    if (!m_waitingEchoes.empty())
    {
        m_echo = m_waitingEchoes.front();
        m_waitingEchoes.pop_front();
    }
    return {ToAsmpTimestamp(now), m_groupInterval, m_echo};
}

void
AsmpController::OnReport(Time now, ReceiverId receiver, const AsmpReport& report)
{
    if (report.isBye)
    {
        m_members.Remove(receiver);
    }
    else
    {
        m_members.OnReport(now, receiver, report.rate, GetReportInterval());
        if (m_waitingEchoes.size() < MOST_WAITING_ECHOES)
        {
            m_waitingEchoes.push_back({receiver, ToAsmpTimestamp(now) - report.timestamp});
        }
    }
    FollowMembers();
}

void
AsmpController::CheckMembers(Time now)
{
    m_members.TimeOut(now, GetReportInterval());
    FollowMembers();
}

void
AsmpController::FollowMembers()
{
    const auto initial = static_cast<double>(m_settings.initialRate.GetBitRate());
    const auto least = static_cast<double>(m_settings.minRate.GetBitRate());
    m_rate = std::min(std::max(m_members.GetLowestRate().value_or(initial), least), m_maxRate);
    // A rate that has collapsed must not silence the reports that would raise it.
    m_groupInterval = m_members.GetGroupInterval(std::max(m_rate, initial));
}

double
AsmpController::GetRate() const
{
    return m_rate;
}

Time
AsmpController::GetReportInterval() const
{
    return Max(m_settings.minInterval, m_groupInterval);
}

} // namespace ns3::mcc
