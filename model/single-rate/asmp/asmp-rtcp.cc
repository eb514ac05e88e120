// SPDX-License-Identifier: GPL-2.0-only

#include "asmp-rtcp.h"

#include "asmp-messages.h"

#include "ns3/mcc-seconds.h"

#include <algorithm>
#include <utility>

namespace ns3::mcc
{

namespace
{

constexpr double RTCP_SHARE = 0.05;
constexpr double RECEIVERS_SHARE = 0.75;
constexpr double RECONSIDERATION_BIAS = 1.21828;
constexpr int64_t SILENT_INTERVALS = 5;
constexpr int64_t FIXED_MINIMUM_MS = 5000; // time-outs keep to it, however often reports come (6.2)

} // namespace

void
RtcpMembers::OnReport(Time now, ReceiverId receiver, double rate, Time interval)
{
    Remove(receiver);
    m_members[receiver] = {rate, now, interval};
    m_rates.insert(rate);
}

void
RtcpMembers::Remove(ReceiverId receiver)
{
    if (const auto member = m_members.extract(receiver))
    {
        m_rates.erase(m_rates.find(member.mapped().rate));
    }
}

void
RtcpMembers::TimeOut(Time now, Time interval)
{
    for (auto next = m_members.begin(); next != m_members.end();)
    {
        const auto [receiver, member] = *next++;
        // An interval that has just shrunk must not condemn those that kept to the old one.
        const Time longest = std::max({interval, member.interval, MilliSeconds(FIXED_MINIMUM_MS)});
        if (now - member.heard > longest * SILENT_INTERVALS)
        {
            Remove(receiver);
        }
    }
}

Time
RtcpMembers::GetGroupInterval(double sessionRate) const
{
    // A sender that is more than a quarter of the members shares the bandwidth evenly with them.
    const auto receivers = static_cast<double>(m_members.size());
    const double reports = std::max(receivers / RECEIVERS_SHARE, receivers + 1);
    return FromSeconds(reports * 8 * AsmpReport::WIRE_SIZE / (RTCP_SHARE * sessionRate));
}

std::optional<double>
RtcpMembers::GetLowestRate() const
{
    return m_rates.empty() ? std::nullopt : std::optional(*m_rates.begin());
}

RtcpTimer::RtcpTimer(Time now, Time minInterval, Time groupInterval, std::function<double()> draw)
    : m_minInterval(minInterval),
      m_groupInterval(groupInterval),
      m_draw(std::move(draw)),
      m_lastReport(now)
{
    m_due = now + DrawInterval();
}

void
RtcpTimer::SetGroupInterval(Time now, Time groupInterval)
{
    m_groupInterval = groupInterval;
    const Time interval = GetDeterministicInterval();
    if (interval < m_planned)
    {
        const double ratio = ToSeconds(interval) / ToSeconds(m_planned);
        m_due = now + FromSeconds(ratio * ToSeconds(m_due - now));
        m_lastReport = now - FromSeconds(ratio * ToSeconds(now - m_lastReport));
        m_planned = interval;
    }
}

bool
RtcpTimer::OnDue(Time now)
{
    m_due = m_lastReport + DrawInterval();
    if (m_due > now)
    {
        return false;
    }
    m_isInitial = false;
    m_lastReport = now;
    m_due = now + DrawInterval();
    return true;
}

Time
RtcpTimer::GetDue() const
{
    return m_due;
}

Time
RtcpTimer::GetDeterministicInterval() const
{
    return Max(m_isInitial ? m_minInterval / 2 : m_minInterval, m_groupInterval);
}

Time
RtcpTimer::DrawInterval()
{
    m_planned = GetDeterministicInterval();
    return FromSeconds(ToSeconds(m_planned) * (0.5 + m_draw()) / RECONSIDERATION_BIAS);
}

} // namespace ns3::mcc
