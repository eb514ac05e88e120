// SPDX-License-Identifier: GPL-2.0-only

#include "asmp-reporter.h"

#include <algorithm>
#include <utility>

namespace ns3::mcc
{

AsmpReporter::AsmpReporter(ReceiverId id, const Settings& settings, std::function<double()> draw)
    : m_id(id),
      m_minInterval(settings.minInterval),
      m_draw(std::move(draw)),
      m_estimator(settings)
{
}

bool
AsmpReporter::OnData(const SingleRateArrival& arrival, const AsmpData& data)
{
    m_hasNewData = true;
    if (!m_timer)
    {
        m_timer.emplace(arrival.time, m_minInterval, data.groupInterval, m_draw);
    }
    m_timer->SetGroupInterval(arrival.time, data.groupInterval);

    if (data.echo.receiver == m_id)
    {
        m_returnMicroseconds = data.echo.microseconds;
    }
    if (!m_returnMicroseconds)
    {
        return false;
    }
    // A clock that has jumped between the two directions can make their sum negative.
    const auto sum = static_cast<int32_t>(ToAsmpTimestamp(arrival.time) - data.timestamp +
                                          *m_returnMicroseconds);
    const Time rtt = sum >= 0 ? MicroSeconds(std::max(sum, 1)) : m_estimator.GetRtt();
    if (rtt.IsZero())
    {
        return false;
    }
    m_estimator.OnPacket(arrival.time, arrival.sequence, arrival.wireSize, rtt, arrival.loss);
    return true;
}

std::optional<AsmpReport>
AsmpReporter::OnDue(Time now)
{
    // One that hears nothing says nothing, so that it times out and its old rate holds nobody back.
    if (!m_timer->OnDue(now) || !std::exchange(m_hasNewData, false))
    {
        return {};
    }
    m_estimator.Update();
    m_hasReported = true;
    return AsmpReport{false, ToAsmpTimestamp(now), m_estimator.GetRate()};
}

std::optional<AsmpReport>
AsmpReporter::MakeBye(Time now) const
{
    if (!m_hasReported)
    {
        return {};
    }
    return AsmpReport{true, ToAsmpTimestamp(now), m_estimator.GetRate()};
}

std::optional<Time>
AsmpReporter::GetDue() const
{
    return m_timer ? std::optional(m_timer->GetDue()) : std::nullopt;
}

const AsmpEstimator&
AsmpReporter::GetEstimator() const
{
    return m_estimator;
}

} // namespace ns3::mcc
