// SPDX-License-Identifier: GPL-2.0-only

#include "tfmcc-rate-control.h"

#include "ns3/mcc-seconds.h"

#include <algorithm>
#include <utility>

namespace ns3::mcc
{

namespace
{

constexpr int64_t RTTS_TO_HALVE = 4;
constexpr int64_t RTTS_TO_GIVE_UP = 10;

} // namespace

TfmccRateControl::TfmccRateControl(Time now,
                                   uint32_t packetSize,
                                   Time initialMaxRtt,
                                   double maxRate)
    : m_packetSize(packetSize),
      m_maxRate(maxRate),
      m_noRiseUntil(now),
      m_quietSince(now),
      m_advancedAt(now)
{
    JumpTo(8.0 * packetSize / initialMaxRtt.GetSeconds(), {"it starts"});
}

void
TfmccRateControl::OnReport(Time now,
                           ReceiverId receiver,
                           const TfmccReport& report,
                           Time rtt,
                           Time maxRtt)
{
    m_quietSince = now;
    if (report.hasLoss && std::exchange(m_isSlowStart, false))
    {
        JumpTo(m_rate, {"a loss ends slow start"});
    }
    const bool isFromMaxRtt = report.hasLoss && !report.hasRtt;
    double rate = report.rate * (isFromMaxRtt ? ToSeconds(maxRtt) / ToSeconds(rtt) : 1);

    const bool isClr = receiver == GetClr();
    if (!isClr)
    {
        const bool isPlaceFree = !m_clr || m_clr->isLeaving;
        if (report.isLeaving || (!isPlaceFree && rate >= m_target))
        {
            return;
        }
        if (std::exchange(m_hasLostClr, false) || (m_clr && m_clr->isLeaving))
        {
            m_noRiseUntil = now + TfmccData::GetRoundLength(maxRtt);
        }
    }
    m_clr = Clr{receiver, isClr ? m_clr->electedAt : now, now, report.isLeaving};

    const double reportedKbps = rate / 1e3;
    if (now < m_noRiseUntil)
    {
        rate = std::min(rate, m_rate);
    }
    const double step = 8.0 * m_packetSize / ToSeconds(maxRtt);
    if (m_isSlowStart)
    {
        Approach(rate,
                 (rate - m_rate) / ToSeconds(rtt),
                 {"slow start; the limiting receiver's rate in kb/s is", reportedKbps});
    }
    else if (isClr)
    {
        JumpTo(std::min(rate, m_rate + step),
               {"the limiting receiver's rate in kb/s is", reportedKbps});
    }
    else
    {
        Approach(rate,
                 step / ToSeconds(maxRtt),
                 {"there is a new limiting receiver, whose rate in kb/s is", reportedKbps});
    }
}

void
TfmccRateControl::Advance(Time now, Time maxRtt)
{
    if (m_rate < m_target)
    {
        m_rate = std::min(m_rate + m_slope * ToSeconds(now - m_advancedAt), m_target);
    }
    m_advancedAt = now;

    const Time patience = maxRtt * RTTS_TO_GIVE_UP;
    if (m_clr && now - m_clr->heardAt >= maxRtt * RTTS_TO_HALVE &&
        now - m_clr->electedAt >= patience && !std::exchange(m_clr->wasHalvedFor, true))
    {
        JumpTo(m_rate / 2, {"the limiting receiver has fallen silent"});
    }
    if (m_clr && now - m_clr->heardAt >= patience)
    {
        m_clr.reset();
        m_hasLostClr = true;
    }
    if (now - m_quietSince >= patience)
    {
        m_quietSince = now;
        JumpTo(m_rate / 2, {"no receiver reports"});
    }
}

double
TfmccRateControl::GetRate() const
{
    return m_rate;
}

const RateReason&
TfmccRateControl::GetReason() const
{
    return m_reason;
}

ReceiverId
TfmccRateControl::GetClr() const
{
    return m_clr ? m_clr->id : 0;
}

void
TfmccRateControl::Approach(double rate, double slope, const RateReason& reason)
{
    m_target = std::min(std::max(rate, GetLowestTfmccRate(m_packetSize)), m_maxRate);
    m_rate = std::min(m_rate, m_target);
    m_slope = slope;
    m_reason = reason;
}

void
TfmccRateControl::JumpTo(double rate, const RateReason& reason)
{
    Approach(rate, 0, reason);
    m_rate = m_target;
}

} // namespace ns3::mcc
