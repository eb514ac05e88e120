// SPDX-License-Identifier: GPL-2.0-only

#include "wire-timing.h"

#include "mcc-seconds.h"

namespace ns3::mcc
{

void
WireTiming::FollowCurve(RateCurve curve)
{
    m_curve = std::move(curve);
}

void
WireTiming::FollowTrace(std::shared_ptr<const RateTrace> trace, Time offset)
{
    m_trace = std::move(trace);
    m_offset = offset;
}

void
WireTiming::AddJitter(Time most, bool mayReorder, int64_t stream)
{
    m_jitter = most;
    m_mayReorder = mayReorder;
    m_jitterDraws = CreateObject<UniformRandomVariable>();
    m_jitterDraws->SetStream(stream);
}

Time
WireTiming::GetTxTime(Time now, uint32_t bytes, DataRate rate, Time plain)
{
    if (m_trace)
    {
        m_lastBits = (now == m_lastEnd ? m_lastBits : m_trace->CountBits(now + m_offset, m_place)) +
                     8.0 * bytes;
        m_lastEnd = Max(now, m_trace->FindTime(m_lastBits, m_place) - m_offset);
        return m_lastEnd - now;
    }
    return !m_curve || m_curve->IsSteady(now, now + plain) ? plain
                                                           : m_curve->GetTxTime(now, bytes, rate);
}

Time
WireTiming::DrawJitter(Time arrival)
{
    if (!m_jitterDraws)
    {
        return {};
    }
    const Time drawn = arrival + FromSeconds(m_jitterDraws->GetValue() * ToSeconds(m_jitter));
    m_lastArrival = m_mayReorder ? drawn : Max(drawn, m_lastArrival);
    return m_lastArrival - arrival;
}

Time
WireTiming::ToSteadyTime(Time now) const
{
    return m_trace ? FromSeconds(m_trace->CountBits(now + m_offset, m_place) /
                                 static_cast<double>(m_trace->GetMeanRate().GetBitRate()))
                   : now;
}

} // namespace ns3::mcc
