// SPDX-License-Identifier: GPL-2.0-only

#include "reno-controller.h"

#include <algorithm>
#include <cmath>

namespace ns3::mcc
{

namespace
{
constexpr int64_t DUPLICATE_THRESHOLD = 3;
}

RenoController::RenoController(uint32_t maxWindow, Vintage vintage, int64_t last)
    : m_vintage(vintage),
      m_last(last),
      m_maxWindow(maxWindow),
      m_threshold(maxWindow),
      m_timeout(MilliSeconds(vintage == EARLY ? 100 : 10))
{
}

RenoController::Segments
RenoController::Open(Time now)
{
    m_deadline = now + m_timeout.Get();
    return FillWindow(now);
}

RenoController::Segments
RenoController::OnAck(int64_t ack, Time now)
{
    if (ack == m_acknowledged && !IsIdle())
    {
        return OnDuplicateAck(now);
    }
    if (ack <= m_acknowledged || ack > m_highestSent)
    {
        return {};
    }
    OnNewAck(ack, now);
    return FillWindow(now);
}

RenoController::Segments
RenoController::OnTimeout(Time now)
{
    if (m_acknowledged < 0)
    {
        m_windowAfterHandshake = 1;
    }
    m_inflation = 0;
    m_duplicates = 0;
    HalveThreshold();
    m_wasLastLossATimeout = true;
    m_window = 1;
    m_next = m_acknowledged + 1;
    m_timeout.BackOff();
    return Open(now);
}

void
RenoController::Pause()
{
    m_isPaused = true;
}

RenoController::Segments
RenoController::Resume(Time now)
{
    m_isPaused = false;
    if (!IsIdle())
    {
        return FillWindow(now);
    }
    if (now - m_lastSent > m_timeout.Get())
    {
        m_window = std::min(m_window, m_windowAfterHandshake);
    }
    return Open(now);
}

RenoController::Segments
RenoController::Offer(int64_t last, Time now)
{
    m_available = last;
    return IsIdle() ? Open(now) : FillWindow(now);
}

void
RenoController::OnNewAck(int64_t ack, Time now)
{
    m_acknowledged = ack;
    m_next = std::max(m_next, ack + 1);
    m_inflation = 0;
    m_duplicates = 0;
    if (m_timed && ack >= m_timed->first)
    {
        m_timeout.AddSample(m_timed->second, now);
        m_timed.reset();
        ++m_rttSamples;
    }
    m_deadline = now + m_timeout.Get();
    if (ack == 0)
    {
        m_window = m_windowAfterHandshake;
    }
    else if (!m_isPaused && m_next <= m_available)
    {
        m_window += m_window < m_threshold ? 1 : 1 / m_window;
    }
}

RenoController::Segments
RenoController::OnDuplicateAck(Time now)
{
    if (++m_duplicates < DUPLICATE_THRESHOLD)
    {
        if (m_vintage == EARLY)
        {
            return {};
        }
        // Limited transmit (RFC 3042): one new segment, to keep the ACKs coming.
        const auto allowed = static_cast<int64_t>(
            std::min(m_window + static_cast<double>(m_duplicates), m_maxWindow));
        return SendUpTo(std::min(m_next, m_acknowledged + allowed), now);
    }
    // Duplicates from a window that has already had a loss cause no second fast retransmit.
    const bool isNewLoss = m_acknowledged > m_highestAtLoss || m_acknowledged == 0;
    const bool mayRepeat = m_vintage == EARLY && !m_wasLastLossATimeout;
    if (m_duplicates == DUPLICATE_THRESHOLD && (isNewLoss || mayRepeat))
    {
        const double half = HalveThreshold();
        m_window = std::max(m_vintage == EARLY ? std::floor(half) : half, 1.0);
        m_wasLastLossATimeout = false;
        m_inflation = DUPLICATE_THRESHOLD;
        m_deadline = now + m_timeout.Get();
        Segments segments = FillWindow(now);
        segments.insert(segments.begin(), m_acknowledged + 1);
        return segments;
    }
    if (m_inflation > 0)
    {
        ++m_inflation;
    }
    return FillWindow(now);
}

double
RenoController::HalveThreshold()
{
    const double half = std::min(m_window, m_maxWindow) / 2;
    m_threshold = std::max(std::floor(half), 2.0);
    m_highestAtLoss = m_highestSent;
    m_timed.reset(); // Karn: an ACK may now answer either copy
    ++m_losses;
    return half;
}

RenoController::Segments
RenoController::SendUpTo(int64_t last, Time now)
{
    Segments segments;
    for (; m_next <= std::min({last, m_last, m_available}) &&
           (!m_isPaused || m_next <= m_highestSent);
         ++m_next)
    {
        m_lastSent = now;
        segments.push_back(m_next);
        if (m_next > m_highestSent && !m_timed)
        {
            m_timed = {m_next, now};
        }
        m_highestSent = std::max(m_highestSent, m_next);
    }
    return segments;
}

RenoController::Segments
RenoController::FillWindow(Time now)
{
    const double window = std::min(m_window + static_cast<double>(m_inflation), m_maxWindow);
    return SendUpTo(m_acknowledged + static_cast<int64_t>(window), now);
}

bool
RenoController::IsIdle() const
{
    return m_acknowledged == m_highestSent;
}

Time
RenoController::GetDeadline() const
{
    return m_deadline;
}

double
RenoController::GetCongestionWindow() const
{
    return m_window;
}

Time
RenoController::GetSmoothedRtt() const
{
    return m_timeout.GetSmoothedRtt();
}

uint64_t
RenoController::GetRttSamples() const
{
    return m_rttSamples;
}

uint64_t
RenoController::GetLosses() const
{
    return m_losses;
}

} // namespace ns3::mcc
