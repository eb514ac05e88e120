// SPDX-License-Identifier: GPL-2.0-only

#include "mdp-cc-loss-estimator.h"

#include "ns3/mcc-seconds.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ns3::mcc
{

MdpCcLossEstimator::MdpCcLossEstimator(const Settings& settings, uint32_t reorderThreshold)
    : m_settings(settings),
      m_reorderDepth(reorderThreshold - 1)
{
}

void
MdpCcLossEstimator::OnPacket(Time now, uint32_t sequence, Time rtt, Time gap)
{
    m_highest = std::max(m_highest, sequence);
    m_reorderDepth = std::max(m_reorderDepth, m_highest - sequence);
    if (!m_settled || sequence > *m_settled)
    {
        m_ahead.insert(sequence);
    }
    while (!m_ahead.empty() &&
           (m_ahead.size() > m_reorderDepth || *m_ahead.begin() - 1 == m_settled))
    {
        Settle(now, *m_ahead.begin(), rtt, gap);
        m_ahead.erase(m_ahead.begin());
    }
}

void
MdpCcLossEstimator::Settle(Time now, uint32_t sequence, Time rtt, Time gap)
{
    const uint32_t expected = m_settled ? *m_settled + 1 : sequence;
    m_settled = sequence;
    const Time lastAt = std::exchange(m_settledAt, now);
    const double excess = ++m_sinceLoss - m_ewmaInterval;
    if (sequence == expected)
    {
        if (m_settings.method == EWMA && !m_history.IsEmpty() && now > m_eventEnd && excess >= 1)
        {
            m_ewmaInterval += GetRisingGain(rtt, gap) * std::log(excess);
        }
        return;
    }
    uint32_t from = expected;
    const ProvenLoss loss{sequence - expected, expected, 0, lastAt, now};
    for (const uint32_t lost : m_events.OnLoss(loss, rtt))
    {
        AddEvent(lost, lost == expected ? m_sinceLoss : lost - from, GetRisingGain(rtt, gap));
        from = lost;
        m_eventEnd = now + rtt;
    }
    m_sinceLoss = 1; // the packet at hand
}

void
MdpCcLossEstimator::AddEvent(uint32_t lost, double interval, double risingGain)
{
    if (m_history.IsEmpty())
    {
        m_history.Seed(lost, interval);
        m_ewmaInterval = interval;
        return;
    }
    m_history.Add(lost);
    const double excess = interval - m_ewmaInterval;
    m_ewmaInterval += excess * (excess > 0 ? risingGain : m_settings.ewmaGain);
}

double
MdpCcLossEstimator::GetRisingGain(Time rtt, Time gap) const
{
    const double packetsInRtt = m_settings.adaptsGain ? ToSeconds(rtt) / ToSeconds(gap) : 1;
    return m_settings.ewmaGain / (1 + std::log(std::max(packetsInRtt, 1.0)));
}

double
MdpCcLossEstimator::GetRate() const
{
    if (m_history.IsEmpty())
    {
        return 0;
    }
    return m_settings.method == EWMA ? 1 / m_ewmaInterval
                                     : m_history.GetRate(m_settled.value_or(0));
}

} // namespace ns3::mcc
