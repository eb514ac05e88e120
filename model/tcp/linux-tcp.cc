// SPDX-License-Identifier: GPL-2.0-only

#include "linux-tcp.h"

#include <utility>

namespace ns3::mcc
{

namespace
{
constexpr int64_t PROBE_SLACK_MS = 2;
}

LinuxTcp::LinuxTcp(const Settings& settings, std::unique_ptr<WindowController> controller)
    : m_settings(settings),
      m_controller(std::move(controller))
{
}

LinuxTcp::Outcome
LinuxTcp::OnAck(const LinuxAck& ack, Time now)
{
    if (ack.next < 1 || ack.next > m_board.GetNextNew() || ack.echo > now)
    {
        return {};
    }
    if (!m_isOpen)
    {
        return Open(ack, now);
    }
    AckEvent event{now};
    event.inFlightBefore = m_board.GetInFlight();
    const auto news = m_board.OnAck(ack.next, ack.blocks, now, m_rtt.GetMinimum(), ack.echo);
    event.rtt = MeasureRtt(ack, news, now);
    if (m_probe && ack.next >= m_probe->end)
    {
        JudgeProbe(ack);
    }
    event.lost = m_recovery.OnAck(ack, news, now);
    event.delivered = news.delivered;
    event.hasAdvanced = news.hasAdvanced;
    event.sample = news.sample;
    TellController(event);
    if (news.hasAdvanced)
    {
        RestartTimeout(now);
    }
    if (news.hasAdvanced || m_recovery.IsRepairing())
    {
        PlanProbe(now);
    }
    return {event.lost, event.rtt.has_value()};
}

LinuxTcp::Outcome
LinuxTcp::Open(const LinuxAck& ack, Time now)
{
    const Time rtt = Max(now - ack.echo, TimeStep(1));
    m_rtt.AddSample(rtt, now);
    m_rtt.AddPromptSample(rtt, now);
    m_controller->OnOpen(rtt, now);
    m_isOpen = true;
    m_mustSend = false;
    m_timeoutAt = Time::Max();
    m_lastSentAt = now;
    return {0, true};
}

std::optional<Time>
LinuxTcp::MeasureRtt(const LinuxAck& ack, const SackScoreboard::News& news, Time now)
{
    std::optional<Time> rtt = news.rtt;
    if (!rtt && news.hasAdvanced && news.delivered > 0) // only its timestamp times a repeat
    {
        rtt = now - ack.echo;
    }
    if (!rtt)
    {
        return {};
    }
    Time prompt = news.promptRtt.value_or(*rtt);
    m_rtt.AddSample(*rtt, now);
    m_rtt.AddPromptSample(prompt, now);
    return prompt;
}

void
LinuxTcp::JudgeProbe(const LinuxAck& ack)
{
    if (!m_probe->isRepeated || ack.duplicate)
    {
        m_probe.reset();
    }
    else if (ack.next > m_probe->end) // by now a needless probe would have been reported
    {
        m_recovery.OnTailRepaired();
        m_probe.reset();
    }
}

void
LinuxTcp::TellController(AckEvent event)
{
    event.inFlight = m_board.GetInFlight();
    event.totalDelivered = m_board.GetDelivered();
    event.pacingWait = Max(m_pacedUntil.value_or(Time()) - event.now, Time());
    event.totalSent = m_recovery.GetSent();
    // Slow start may run ahead to twice what is used, or it could never double.
    const bool isUsed = m_hasFilledWindow || (m_controller->IsInSlowStart() &&
                                              m_controller->GetWindow() < 2 * m_mostUsed);
    event.mayGrow = isUsed && (event.hasAdvanced || m_recovery.HasSeenReordering());
    m_controller->OnAck(event);
    if (m_controller->IsHoldingBack() ||
        (!HasNewData() && m_board.GetLost() == 0 && event.inFlight < GetWindow()))
    {
        m_board.HoldBack();
    }
}

LinuxTcp::Outcome
LinuxTcp::OnDeadline(Time now)
{
    if (now >= m_recovery.GetNextCheck())
    {
        AckEvent event{now};
        event.inFlightBefore = m_board.GetInFlight();
        event.lost = m_recovery.DetectLosses(now);
        event.hasAdvanced = false;
        TellController(event);
        m_probeAt = m_recovery.IsRepairing() ? Time::Max() : m_probeAt;
        return {event.lost};
    }
    if (now < GetDeadline())
    {
        return {};
    }
    const int64_t lostBefore = m_board.GetLost();
    const bool isProbe = std::exchange(m_probeAt, Time::Max()) <= now;
    m_mustSend = isProbe || !m_isOpen;
    if (!isProbe)
    {
        m_rtt.BackOff();
        m_probe.reset();
        if (m_isOpen)
        {
            m_recovery.OnTimeout(now);
        }
    }
    m_timeoutAt = now + m_rtt.GetTimeout();
    return {m_board.GetLost() - lostBefore};
}

void
LinuxTcp::SetPaused(bool isPaused)
{
    m_isPaused = isPaused;
    m_hasPaused |= isPaused;
}

LinuxTcp::Segments
LinuxTcp::TakeSegments(Time now)
{
    Segments segments;
    if (!WantsToSend() || (m_pacedUntil && now < *m_pacedUntil))
    {
        return segments;
    }
    if (std::exchange(m_mustSend, false))
    {
        segments.push_back(m_isOpen ? SendProbe(now) : LinuxSegment{0, now});
        m_timeoutAt = now + m_rtt.GetTimeout();
        return segments;
    }
    if (std::exchange(m_hasPaused, m_isPaused) && IsIdle())
    {
        const Time idle = now - m_lastSentAt;
        m_controller->OnResume(idle, Div(idle, m_rtt.GetTimeout()), now);
    }
    else if (m_available != INT64_MAX && IsIdle())
    {
        m_controller->OnResume(now - m_lastSentAt, 0, now);
    }
    const auto [rate, burst] = m_controller->GetPacing();
    while (static_cast<int64_t>(segments.size()) < burst && WantsToSend())
    {
        segments.push_back(
            Send(m_board.GetLost() > 0 ? m_board.FindLost() : m_board.GetNextNew(), now));
    }
    Pace(segments.size(), rate, now);
    NoteUse();
    PlanProbe(now);
    return segments;
}

LinuxSegment
LinuxTcp::Send(int64_t sequence, Time now)
{
    const bool isRepeated = sequence < m_board.GetNextNew();
    m_board.OnSent(sequence, now);
    m_recovery.OnSent(isRepeated, now);
    m_lastSentAt = now;
    if (sequence == m_board.GetFirstUnacknowledged())
    {
        RestartTimeout(now);
    }
    const bool hasReduced = !isRepeated && m_recovery.TakeReduction();
    return {sequence, now, sequence == m_settings.last, hasReduced, isRepeated};
}

LinuxSegment
LinuxTcp::SendProbe(Time now)
{
    int64_t sequence = m_board.GetNextNew();
    const bool isRepeated = !HasNewData();
    while (isRepeated && m_board.HasArrived(--sequence))
    {
        if (sequence <= m_board.GetFirstUnacknowledged()) // only a false SACK covers that one
        {
            return {sequence, now, sequence == m_settings.last, false, true};
        }
    }
    const LinuxSegment segment = Send(sequence, now);
    m_probe = {m_board.GetNextNew(), isRepeated};
    return segment;
}

void
LinuxTcp::Pace(size_t segments, double rate, Time now)
{
    // The first window goes unpaced. A burst that was late shortens the next gap by up to a half.
    if (rate > 0 && m_recovery.GetSent() >= WindowController::INITIAL_WINDOW)
    {
        const double gap = static_cast<double>(segments) / rate;
        const double late = m_pacedUntil ? ToSeconds(now - *m_pacedUntil) : gap;
        m_pacedUntil = now + FromSeconds(gap - std::min(gap / 2, late));
    }
}

void
LinuxTcp::NoteUse()
{
    const int64_t used = m_board.GetNextNew() - m_board.GetFirstUnacknowledged();
    const bool isFull = m_board.GetInFlight() >= GetWindow();
    if (m_board.GetFirstUnacknowledged() >= m_useEnd || isFull ||
        (!m_hasFilledWindow && used > m_mostUsed))
    {
        m_mostUsed = used;
        m_useEnd = m_board.GetNextNew();
        m_hasFilledWindow = isFull;
    }
}

void
LinuxTcp::RestartTimeout(Time now)
{
    m_timeoutAt = IsIdle() ? Time::Max() : now + m_rtt.GetTimeout() + m_settings.ackDelay;
}

void
LinuxTcp::PlanProbe(Time now)
{
    m_mustSend = false;
    if (m_recovery.IsRepairing())
    {
        m_probe.reset();
    }
    if (IsIdle() || m_probe || m_recovery.IsRepairing())
    {
        m_probeAt = Time::Max();
        return;
    }
    // The ACK for a lone segment may be delayed.
    const bool isLone = m_board.GetNextNew() == m_board.GetFirstUnacknowledged() + 1;
    const Time slack = MilliSeconds(isLone ? LinuxTcpRtt::LEAST_MARGIN_MS : PROBE_SLACK_MS);
    m_probeAt = Min(now + m_rtt.GetSmoothed() + m_rtt.GetSmoothed() + slack + m_settings.ackDelay,
                    m_timeoutAt);
}

bool
LinuxTcp::WantsToSend() const
{
    return m_mustSend || (m_isOpen && m_board.GetInFlight() < GetWindow() &&
                          (m_board.GetLost() > 0 || HasNewData()));
}

bool
LinuxTcp::HasRoomForNew() const
{
    return m_isOpen && !m_mustSend && m_board.GetLost() == 0 &&
           m_board.GetInFlight() < GetWindow() &&
           m_board.GetNextNew() - m_board.GetFirstUnacknowledged() < m_settings.maxWindow;
}

Time
LinuxTcp::GetDeadline() const
{
    return Min(m_recovery.GetNextCheck(), Min(m_probeAt, m_timeoutAt));
}

bool
LinuxTcp::HasNewData() const
{
    return !m_isPaused && m_board.GetNextNew() <= std::min(m_settings.last, m_available) &&
           m_board.GetNextNew() - m_board.GetFirstUnacknowledged() < m_settings.maxWindow;
}

bool
LinuxTcp::IsIdle() const
{
    return m_board.GetFirstUnacknowledged() == m_board.GetNextNew();
}

} // namespace ns3::mcc
