// SPDX-License-Identifier: GPL-2.0-only

#include "pgmcc-controller.h"

#include "ns3/tcp-equation.h"

namespace ns3::mcc
{

namespace
{
constexpr ReceiverId NO_ACKER = PgmccData::NO_ACKER;
}

PgmccController::PgmccController(Time now, const Settings& settings)
    : m_settings(settings),
      m_start(now),
      m_window(settings.slowStartThreshold)
{
}

void
PgmccController::OnSent(Time now)
{
    if (m_window.GetInFlight() == 0)
    {
        m_deadline = now + m_timeout.Get();
    }
    m_window.OnSent(m_acker);
}

PgmccController::Outcome
PgmccController::OnReport(Time now, ReceiverId receiver, const PgmccReport& report, bool mayGrow)
{
    const Time rtt = MicroSeconds(ToPgmccTimestamp(now) - report.echo);
    // No packet had that timestamp. A microsecond allows for their rounding.
    if (rtt > now - m_start + MicroSeconds(1))
    {
        return {};
    }
    if (report.type == PgmccReport::LEAVING_ACK)
    {
        if (receiver == m_acker)
        {
            SetAcker(NO_ACKER);
            m_reason = {"the acker has left"};
        }
        return {};
    }

    // Rates are only compared with each other, so any packet size will do.
    const double rate = TcpFriendlyRate(1, rtt, report.lossRate);
    const bool takesOver =
        receiver != m_acker && (m_acker == NO_ACKER || rate < m_settings.hysteresis * m_ackerRate);
    if (takesOver)
    {
        SetAcker(receiver);
    }

    Outcome outcome;
    if (receiver == m_acker)
    {
        // Only the acker clears the count, or the others' NAKs would keep a dead one in office.
        m_successiveTimeouts = 0;
        m_ackerRate = rate;
        outcome.hasNewRtt = !m_lastSample || now - rtt >= *m_lastSample;
        if (outcome.hasNewRtt)
        {
            m_timeout.AddSample(now - rtt, now);
            m_smoothedRtt = m_lastSample ? (m_smoothedRtt * 7 + rtt) / 8 : rtt; // RFC 6298, 2
            m_lastSample = now;
        }
    }
    const uint32_t inFlight = m_window.GetInFlight();
    if (report.type == PgmccReport::ACK)
    {
        outcome.hasCut = m_window.OnAck(receiver,
                                        report.highest,
                                        report.bitmap,
                                        mayGrow,
                                        report.reorderThreshold);
    }
    m_reason = {outcome.hasCut ? "the acker has lost a packet" : "packets are acknowledged"};
    if (takesOver || m_window.GetInFlight() < inFlight)
    {
        m_deadline = now + m_timeout.Get();
    }
    return outcome;
}

void
PgmccController::OnTimeout()
{
    m_reason = {m_acker == NO_ACKER ? "a timeout without an acker"
                                    : "the acker's ACKs have timed out"};
    m_window.Restart();
    m_timeout.BackOff();
    if (m_acker == NO_ACKER || ++m_successiveTimeouts >= m_settings.timeoutsToElection)
    {
        SetAcker(NO_ACKER);
    }
}

void
PgmccController::SetAcker(ReceiverId acker)
{
    if (m_acker == NO_ACKER || acker == NO_ACKER)
    {
        m_window.Restart(); // nobody will acknowledge what is in flight
    }
    m_acker = acker;
    m_timeout = {};
    m_smoothedRtt = Time();
    m_lastSample.reset();
}

ReceiverId
PgmccController::GetAcker() const
{
    return m_acker;
}

const PgmccWindow&
PgmccController::GetWindow() const
{
    return m_window;
}

const RateReason&
PgmccController::GetReason() const
{
    return m_reason;
}

std::optional<Time>
PgmccController::GetDeadline() const
{
    return m_window.GetInFlight() > 0 ? std::optional(m_deadline) : std::nullopt;
}

Time
PgmccController::GetSmoothedRtt() const
{
    return m_smoothedRtt;
}

} // namespace ns3::mcc
