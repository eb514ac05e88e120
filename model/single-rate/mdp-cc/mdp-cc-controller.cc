// SPDX-License-Identifier: GPL-2.0-only

#include "mdp-cc-controller.h"

#include "ns3/mcc-seconds.h"
#include "ns3/tcp-equation.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace ns3::mcc
{

namespace
{

constexpr double TIMELY_RTTS = 2;
constexpr double OVERDUE_RTTS = 4;
constexpr double VARIATION_WEIGHT = 0.25; // TCP's
// Or one stray echo could all but stop the sender.
constexpr double LONGEST_RTT_SECONDS = 60;

} // namespace

MdpCcController::MdpCcController(Time now,
                                 const Settings& settings,
                                 uint32_t packetSize,
                                 double maxRate)
    : m_settings(settings),
      m_packetSize(packetSize),
      m_maxRate(maxRate),
      m_start(now),
      m_lastProbeDue(now),
      m_lastRaisingProbe(now),
      m_wildcard{0, settings.wildcardPeriod},
      m_wildcardStart(now),
      m_nacks(now)
{
    SetRate(0, {"it starts"});
}

MdpCcData
MdpCcController::OnSend(Time now)
{
    if (now - m_wildcardStart >= m_wildcard.window)
    {
        m_wildcardStart = now;
        ++m_wildcard.number;
        m_formerPeakRtt = std::exchange(m_peakRtt, Time());
    }
    MdpCcData data;
    const Time interval = GetRtt().value_or(Time());
    if (now >= m_lastProbeDue + interval)
    {
        // Waiting for a packet to ride on must not stretch the mean interval.
        m_lastProbeDue = Max(m_lastProbeDue + interval, now - interval / 2);
        StepDown(now);
        data.probed = Probe(now);
    }
    data.timestamp = now.GetMicroSeconds();
    data.greatestRtt = GetGreatestRtt();
    data.gap = FromSeconds(8.0 * m_packetSize / m_rate);
    data.wildcard = m_wildcard;
    data.nacks = m_nacks.OnSend(now, Max(data.greatestRtt, data.gap), m_settings.backoffRtts);
    return data;
}

void
MdpCcController::OnReport(Time now, ReceiverId receiver, const MdpCcReport& report)
{
    const MdpCcTimestamp age = now.GetMicroSeconds() - report.echo;
    const Time asked = MicroSeconds(now.GetMicroSeconds()) - MicroSeconds(age);
    if (asked < MicroSeconds(m_start.GetMicroSeconds()))
    {
        return;
    }
    m_nacks.OnReport(report);
    const double sample = std::clamp(age / 1e6, 1e-6, LONGEST_RTT_SECONDS);
    const bool isTimely = report.answersProbe && !m_paths.empty() && m_paths[0].id == receiver &&
                          sample <= TIMELY_RTTS * m_paths[0].rtt;
    UpdatePath(receiver, sample, report.lossRate);
    // The worst path may change between the replies to one probe, which still is only one step.
    if (isTimely && m_paths[0].goal > m_rate && asked > m_lastRaisingProbe)
    {
        m_lastRaisingProbe = asked;
        const double goal = m_paths[0].goal;
        SetRate(std::min(m_rate * m_settings.increase, goal),
                std::isinf(goal)
                    ? RateReason{"a timely reply, and no loss on the worst path"}
                    : RateReason{"a timely reply; TCP's rate on the worst path in kb/s is",
                                 goal / 1e3});
    }
}

void
MdpCcController::UpdatePath(ReceiverId receiver, double rttSample, double lossRate)
{
    auto path = std::find_if(m_paths.begin(), m_paths.end(), [receiver](const Path& other) {
        return other.id == receiver;
    });
    if (path == m_paths.end())
    {
        path = m_paths.insert(path, {receiver, rttSample, rttSample / 2});
        m_peakRtt = Max(m_peakRtt, FromSeconds(rttSample));
    }
    else
    {
        const double error = rttSample - path->rtt;
        path->rttVariation += VARIATION_WEIGHT * (std::abs(error) - path->rttVariation);
        path->rtt += m_settings.rttWeight * error;
    }
    path->goal = PredictRate(*path, lossRate);
    path->unanswered = 0;
    // Without loss all goals are infinite, and the longest path is the safest one to follow.
    std::sort(m_paths.begin(), m_paths.end(), [](const Path& one, const Path& other) {
        return std::tie(one.goal, other.rtt, one.id) < std::tie(other.goal, one.rtt, other.id);
    });
    if (m_paths.size() > m_settings.representatives)
    {
        m_paths.pop_back();
    }
}

double
MdpCcController::PredictRate(const Path& path, double lossRate) const
{
    const double timeout = std::max({path.rtt + 4 * path.rttVariation,
                                     m_settings.minTimeoutRtts * path.rtt,
                                     ToSeconds(m_settings.minTimeout)});
    return TcpRateWithTimeout(m_packetSize, path.rtt, timeout, lossRate);
}

bool
MdpCcController::Path::IsOverdue(Time now) const
{
    return unanswered > 0 && ToSeconds(now - askedAt) > OVERDUE_RTTS * rtt;
}

void
MdpCcController::StepDown(Time now)
{
    // A path much longer than the worst one has many probes under way without being silent.
    const auto isGone = [&](const Path& path) {
        return path.unanswered >= m_settings.patience && path.IsOverdue(now);
    };
    m_paths.erase(std::remove_if(m_paths.begin(), m_paths.end(), isGone), m_paths.end());
    if (m_paths.empty())
    {
        SetRate(0, {"no receiver replies"});
        return;
    }
    const double least = m_rate * m_settings.decrease;
    if (m_paths[0].IsOverdue(now))
    {
        SetRate(least, {"the worst receiver's reply is overdue"});
        return;
    }
    SetRate(std::clamp(m_paths[0].goal, least, m_rate),
            {"TCP's rate on the worst path in kb/s is", m_paths[0].goal / 1e3});
}

std::vector<MdpCcData::Representative>
MdpCcController::Probe(Time now)
{
    std::vector<MdpCcData::Representative> probed;
    for (Path& path : m_paths)
    {
        if (path.unanswered++ == 0)
        {
            path.askedAt = now;
        }
        probed.push_back({path.id, FromSeconds(path.rtt)});
    }
    return probed;
}

Time
MdpCcController::GetGreatestRtt() const
{
    Time greatest = Max(m_peakRtt, m_formerPeakRtt);
    for (const Path& path : m_paths)
    {
        greatest = Max(greatest, FromSeconds(path.rtt));
    }
    return greatest.IsZero() ? m_settings.initialRtt : greatest;
}

void
MdpCcController::SetRate(double rate, const RateReason& reason)
{
    const double lowest = 8.0 * m_packetSize / ToSeconds(Max(m_settings.idleGap, GetGreatestRtt()));
    const double former = std::exchange(m_rate, std::min(std::max(rate, lowest), m_maxRate));
    if (m_rate != former)
    {
        const bool isLifted = former > 0 && rate <= former && m_rate > former;
        m_reason = isLifted ? RateReason{"a shorter RTT has raised the lowest rate"} : reason;
    }
}

double
MdpCcController::GetRate() const
{
    return m_rate;
}

const RateReason&
MdpCcController::GetReason() const
{
    return m_reason;
}

std::optional<Time>
MdpCcController::GetRtt() const
{
    return m_paths.empty() ? std::nullopt : std::optional(FromSeconds(m_paths[0].rtt));
}

} // namespace ns3::mcc
