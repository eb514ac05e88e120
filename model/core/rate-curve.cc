// SPDX-License-Identifier: GPL-2.0-only

#include "rate-curve.h"

#include "mcc-seconds.h"

namespace ns3::mcc
{

RateCurve::RateCurve(std::map<Time, DataRate> steps)
    : m_steps(std::move(steps))
{
}

bool
RateCurve::IsSteady(Time begin, Time end) const
{
    const auto next = m_steps.lower_bound(begin);
    return !FollowsOutage(next) && (next == m_steps.end() || next->first >= end);
}

Time
RateCurve::GetTxTime(Time begin, uint32_t bytes, DataRate rate) const
{
    auto next = m_steps.lower_bound(begin);
    double bitRate = FollowsOutage(next) ? 0 : static_cast<double>(rate.GetBitRate());
    double bits = 8.0 * bytes;
    Time at = begin;
    for (; next != m_steps.end(); ++next)
    {
        const double sent = bitRate * ToSeconds(next->first - at);
        if (sent >= bits)
        {
            break;
        }
        bits -= sent;
        at = next->first;
        bitRate = static_cast<double>(next->second.GetBitRate());
    }
    return at - begin + FromSeconds(bitRate > 0 ? bits / bitRate : FOREVER_SECONDS);
}

bool
RateCurve::FollowsOutage(Steps::const_iterator step) const
{
    return step != m_steps.begin() && std::prev(step)->second.GetBitRate() == 0;
}

} // namespace ns3::mcc
