// SPDX-License-Identifier: GPL-2.0-only

#include "norm-responder.h"

#include "ns3/mcc-seconds.h"
#include "ns3/nack-backoff.h"

#include <algorithm>
#include <utility>

namespace ns3::mcc
{

namespace
{
constexpr uint32_t LEAST_BACKOFF_RTTS = 4;
/** A report is news only if its rate is at most this share of another's. */
constexpr double SUPPRESSING_SHARE = 0.9;
constexpr double URGENT_SHARE = 0.5;
/** The part of the backoff that depends on the rate. */
constexpr double BIAS = 0.25;
} // namespace

NormResponder::NormResponder(uint32_t id, NormPath& path, std::function<double()> draw)
    : m_id(id),
      m_path(path),
      m_draw(std::move(draw))
{
}

void
NormResponder::OnProbe(Time now, const NormProbe& probe, const RepairTiming& timing)
{
    m_probe = probe.number;
    m_sendersLead = probe.sentAt - now;
    m_longestBackoff = timing.greatestRtt * std::max(timing.backoffRtts, LEAST_BACKOFF_RTTS);
    m_role = {};
    for (const NormProbe::Node& node : probe.nodes)
    {
        if (node.id == m_id)
        {
            m_role.bits = node.flags.bits & (NormFlags::CLR | NormFlags::PLR);
            if (node.flags.Has(NormFlags::HAS_RTT))
            {
                m_path.SetRtt(node.rtt);
            }
        }
    }
    if (IsLimiting())
    {
        m_dueTime = now;
    }
    else if (probe.rate && m_dueTime == Time::Max() && now >= m_holdoffEnd)
    {
        // Before it knows its receive rate, it may be as slow as any.
        const NormReport own = m_path.MakeReport().value_or(NormReport{});
        m_rateAtBackoff = own.rate;
        m_dueTime = now + DrawBackoff(own, *probe.rate, timing.groupSize);
    }
}

Time
NormResponder::DrawBackoff(const NormReport& own, double sendersRate, uint32_t groupSize) const
{
    // The further a receiver is below the sender's rate, the sooner it speaks.
    const double rate = own.flags.Has(NormFlags::SLOW_START) ? own.rate / 2 : own.rate;
    const double share =
        std::clamp(rate / std::max(sendersRate, 1.0), URGENT_SHARE, SUPPRESSING_SHARE);
    const double bias = BIAS * (share - URGENT_SHARE) / (SUPPRESSING_SHARE - URGENT_SHARE);
    const Time random = NackBackoff(groupSize).GetWait(m_longestBackoff, m_draw());
    return FromSeconds(bias * ToSeconds(m_longestBackoff) + (1 - BIAS) * ToSeconds(random));
}

void
NormResponder::OnLossEvent(Time now)
{
    if (IsLimiting())
    {
        ++m_probe; // or the sender would take the report for one that it has had
        m_dueTime = now;
    }
}

void
NormResponder::OnOverheard(Time now, const NormReport& other)
{
    const auto own = m_path.MakeReport();
    if (own && !IsLimiting() &&
        (own->flags.Has(NormFlags::HAS_RTT) || !other.flags.Has(NormFlags::HAS_RTT)) &&
        std::max(own->rate, m_rateAtBackoff) > SUPPRESSING_SHARE * other.rate)
    {
        HoldOff(now);
    }
}

NormFeedback
NormResponder::TakeFeedback(Time now)
{
    HoldOff(now);
    NormFeedback feedback;
    feedback.receiver = m_id;
    if (m_sendersLead)
    {
        feedback.echo = now + *m_sendersLead;
        feedback.report = m_path.MakeReport();
    }
    if (feedback.report)
    {
        feedback.report->probe = m_probe;
        feedback.report->flags.Set(m_role.bits);
    }
    return feedback;
}

void
NormResponder::HoldOff(Time now)
{
    m_dueTime = Time::Max();
    m_holdoffEnd = IsLimiting() ? now : now + m_longestBackoff;
}

} // namespace ns3::mcc
