// SPDX-License-Identifier: GPL-2.0-only

#include "asmp-controller.h"

#include <algorithm>
#include <utility>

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
    FollowMembers("");
    m_reason = {"it starts"};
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
    FollowMembers(report.isBye ? "a receiver has left; the lowest reported rate in kb/s is"
                               : "the lowest reported rate in kb/s is");
}

void
AsmpController::CheckMembers(Time now)
{
    m_members.TimeOut(now, GetReportInterval());
    FollowMembers("a receiver has fallen silent; the lowest reported rate in kb/s is");
}

void
AsmpController::FollowMembers(const char* cause)
{
    const auto initial = static_cast<double>(m_settings.initialRate.GetBitRate());
    const auto least = static_cast<double>(m_settings.minRate.GetBitRate());
    const auto lowest = m_members.GetLowestRate();
    const double rate = std::min(std::max(lowest.value_or(initial), least), m_maxRate);
    if (std::exchange(m_rate, rate) != rate)
    {
        m_reason = lowest ? RateReason{cause, *lowest / 1e3}
                          : RateReason{"the last receiver has left or fallen silent"};
    }
    // A rate that has collapsed must not silence the reports that would raise it.
    m_groupInterval = m_members.GetGroupInterval(std::max(m_rate, initial));
}

double
AsmpController::GetRate() const
{
    return m_rate;
}

const RateReason&
AsmpController::GetReason() const
{
    return m_reason;
}

Time
AsmpController::GetReportInterval() const
{
    return Max(m_settings.minInterval, m_groupInterval);
}

} // namespace ns3::mcc
