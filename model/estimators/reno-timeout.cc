// SPDX-License-Identifier: GPL-2.0-only

#include "reno-timeout.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{

constexpr int64_t SHORTEST_MS = 200;
constexpr int64_t LONGEST_MS = 60000;

} // namespace

RenoTimeout::RenoTimeout(Time tick)
    : m_tickMs(tick.GetMilliSeconds())
{
}

void
RenoTimeout::AddSample(Time sent, Time acknowledged)
{
    const int64_t ticks = std::max<int64_t>(acknowledged.GetMilliSeconds() / m_tickMs -
                                                sent.GetMilliSeconds() / m_tickMs,
                                            1);
    if (m_smoothed == 0)
    {
        m_smoothed = 8 * ticks;
        m_deviation = 2 * ticks;
    }
    else
    {
        const int64_t error = ticks - m_smoothed / 8;
        m_smoothed += error;
        m_deviation += std::abs(error) - m_deviation / 4;
    }
    m_base = MilliSeconds(std::max((m_smoothed / 8 + m_deviation) * m_tickMs, SHORTEST_MS));
    m_backoff = 1;
}

void
RenoTimeout::BackOff()
{
    if (Get() < MilliSeconds(LONGEST_MS))
    {
        m_backoff *= 2;
    }
    if (m_backoff > 8)
    {
        m_smoothed = 0; // so many timeouts discredit the estimate
    }
}

Time
RenoTimeout::Get() const
{
    return Min(m_base * m_backoff, MilliSeconds(LONGEST_MS));
}

Time
RenoTimeout::GetSmoothedRtt() const
{
    return MicroSeconds(m_smoothed * m_tickMs * 1000 / 8);
}

} // namespace ns3::mcc
