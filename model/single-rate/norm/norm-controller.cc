// SPDX-License-Identifier: GPL-2.0-only

#include "norm-controller.h"

#include "norm-codes.h"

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
constexpr double CLR_RTT_WEIGHT = 0.1;
constexpr double SENT_SIZE_WEIGHT = 0.01;
constexpr double TIE = 1.1;
constexpr size_t MOST_LISTED = 4; // beside the CLR
constexpr uint32_t PROBE_SIZE = 28;
constexpr uint32_t LISTED_NODE_SIZE = 8;
constexpr double PACKETS_A_PROBE = 4;
constexpr int64_t LONGEST_IDLE_INTERVAL_MS = 30000;
/** Or one stray echo could all but stop the sender. */
constexpr int64_t LONGEST_SAMPLE_MS = 60000;
} // namespace

NormController::NormController(Time now,
                               const Settings& settings,
                               uint32_t segmentSize,
                               double maxRate)
    : m_segmentSize(segmentSize),
      m_maxRate(maxRate),
      m_origin(now - Seconds(1)),
      m_greatestRtt(now, settings.initialRtt),
      m_meanSize(segmentSize),
      m_probeTime(now)
{
    SetRate(0, {"it starts"});
}

Time
NormController::GetProbeTime(bool isActive) const
{
    if (isActive && !m_isActive) // the wait that an idle sender has planned is void
    {
        return m_origin;
    }
    return m_hasSentSinceProbe ? m_probeTime : Time::Max();
}

std::optional<NormProbe>
NormController::TakeProbe(Time now, bool isActive)
{
    if (now < GetProbeTime(isActive))
    {
        return {};
    }
    m_isActive = isActive;
    m_greatestRtt.OnProbe(now, GetGreatestRtt());
    if (m_clr && IsClrSilent(now))
    {
        m_clr.reset();
    }
    if (!isActive || !m_clr)
    {
        SetRate(m_rate / 2, {isActive ? "no receiver answers" : "it has nothing to send"});
    }

    NormProbe probe{m_nextProbe++, now - m_origin, m_rate};
    const auto name = [&](const Path& path, uint8_t role) {
        NormFlags flags{static_cast<uint8_t>(role | NormFlags::HAS_RTT)};
        flags.Set(NormFlags::SLOW_START, m_clr && m_clr->flags.Has(NormFlags::SLOW_START));
        probe.nodes.push_back({path.id, flags, FromSeconds(path.rtt), path.rate});
    };
    if (m_clr)
    {
        name(*m_clr, NormFlags::CLR);
    }
    for (const Path& path : std::exchange(m_listed, {}))
    {
        if (!m_clr || path.id != m_clr->id)
        {
            name(path, 0);
        }
    }
    CountBytes(PROBE_SIZE + LISTED_NODE_SIZE * probe.nodes.size());

    m_probeInterval = isActive ? GetProbeInterval()
                               : Min(m_probeInterval * 2, MilliSeconds(LONGEST_IDLE_INTERVAL_MS));
    // Waiting for its turn must not stretch the mean interval.
    m_probeTime = std::clamp(m_probeTime, now - m_probeInterval / 2, now) + m_probeInterval;
    m_hasSentSinceProbe = false;
    return probe;
}

Time
NormController::GetProbeInterval() const
{
    if (!m_clr)
    {
        return GetGreatestRtt();
    }
    const double round = std::min(m_clr->rtt, ToSeconds(GetGreatestRtt()));
    const bool isSlowStart = m_clr->flags.Has(NormFlags::SLOW_START);
    const double most = isSlowStart || m_clr->rtt <= 0.1 ? 1 : m_clr->rtt <= 0.2 ? 2 : 3;
    const double packets = m_rate * round / m_segmentSize;
    return FromSeconds(round / std::clamp(std::floor(packets / PACKETS_A_PROBE), 1.0, most));
}

bool
NormController::IsClrSilent(Time now) const
{
    const Time round = Max(GetGreatestRtt(), FromSeconds(m_clr->rtt));
    return now - m_clr->heardAt > Max(round * ROBUST_FACTOR, Seconds(1)) &&
           static_cast<int16_t>(m_nextProbe - m_clr->probe) > static_cast<int>(ROBUST_FACTOR);
}

void
NormController::OnSent(uint32_t bytes)
{
    CountBytes(bytes);
    m_hasSentSinceProbe = true;
}

void
NormController::CountBytes(uint32_t bytes)
{
    m_meanSize += SENT_SIZE_WEIGHT * (bytes - m_meanSize);
}

void
NormController::OnFeedback(Time now, const NormFeedback& feedback, bool isActive)
{
    if (feedback.echo < Seconds(1)) // it has heard no probe
    {
        return;
    }
    const Time sample = std::clamp(now - m_origin - feedback.echo,
                                   MicroSeconds(1),
                                   MilliSeconds(LONGEST_SAMPLE_MS));
    m_greatestRtt.AddSample(sample);
    if (!feedback.report)
    {
        return;
    }
    const NormReport& report = *feedback.report;
    if (report.flags.Has(NormFlags::LEAVES))
    {
        if (m_clr && m_clr->id == feedback.receiver)
        {
            m_clr->flags.Set(NormFlags::LEAVES);
        }
        return;
    }
    Overhear(report, sample);
    const bool isNews = m_clr && m_clr->id == feedback.receiver
                            ? OnReportOfClr(now, report, ToSeconds(sample))
                            : OnReportOfOther(now, feedback.receiver, report, ToSeconds(sample));
    if (isNews && isActive)
    {
        FollowClr(ToSeconds(sample));
    }
}

void
NormController::Overhear(const NormReport& report, Time rtt)
{
    if (report.flags.Has(NormFlags::CLR))
    {
        return;
    }
    NormReport& worst = m_overheard ? *m_overheard : m_overheard.emplace(report);
    const bool hasRtt = worst.flags.Has(NormFlags::HAS_RTT) && report.flags.Has(NormFlags::HAS_RTT);
    worst.flags = {hasRtt ? NormFlags::HAS_RTT : uint8_t{0}};
    worst.rtt = Max(worst.rtt, rtt);
    worst.lossRate = std::max(worst.lossRate, report.lossRate);
    worst.rate = std::min(worst.rate, report.rate);
}

std::optional<NormReport>
NormController::TakeOverheard()
{
    if (m_overheard)
    {
        m_overheard->probe = m_nextProbe - 1;
    }
    return std::exchange(m_overheard, std::nullopt);
}

double
NormController::FindRate(const NormReport& report, double rtt) const
{
    if (report.flags.Has(NormFlags::SLOW_START) || report.lossRate == 0)
    {
        return report.rate;
    }
    const double rate = m_meanSize * TcpFriendlyRate(1, FromSeconds(rtt), report.lossRate) / 8;
    return report.flags.Has(NormFlags::LIMITED) ? std::min(rate, report.rate) : rate;
}

bool
NormController::OnReportOfClr(Time now, const NormReport& report, double sample)
{
    m_clr->rtt += CLR_RTT_WEIGHT * (sample - m_clr->rtt);
    m_clr->rootRtt += CLR_RTT_WEIGHT * (std::sqrt(sample) - m_clr->rootRtt);
    if (static_cast<int16_t>(report.probe - m_clr->probe) <= 0)
    {
        return false;
    }
    m_clr->flags = report.flags;
    m_clr->probe = report.probe;
    m_clr->heardAt = now;
    m_clr->rate = FindRate(report, m_clr->rtt);
    return true;
}

bool
NormController::OnReportOfOther(Time now, uint32_t id, const NormReport& report, double sample)
{
    const double rtt =
        report.flags.Has(NormFlags::HAS_RTT) ? (ToSeconds(report.rtt) + sample) / 2 : sample;
    const Path
        path{id, report.flags, report.probe, now, FindRate(report, rtt), rtt, std::sqrt(rtt)};
    if (!m_clr || m_clr->flags.Has(NormFlags::LEAVES) || path.rate < m_clr->rate ||
        (path.rate < TIE * m_clr->rate && path.rtt > m_clr->rtt))
    {
        m_clr = path;
        return true;
    }
    List(path);
    return false;
}

void
NormController::List(const Path& path)
{
    const auto isSame = [&path](const Path& other) { return other.id == path.id; };
    const auto rank = [](const Path& each) {
        return std::tuple(each.flags.Has(NormFlags::HAS_RTT), each.rate, each.id);
    };
    m_listed.erase(std::remove_if(m_listed.begin(), m_listed.end(), isSame), m_listed.end());
    m_listed.push_back(path);
    std::sort(m_listed.begin(), m_listed.end(), [&rank](const Path& one, const Path& other) {
        return rank(one) < rank(other);
    });
    m_listed.resize(std::min(m_listed.size(), MOST_LISTED));
}

void
NormController::FollowClr(double sample)
{
    const double kbps = m_clr->rate / 125;
    if (m_clr->flags.Has(NormFlags::SLOW_START))
    {
        SetRate(m_clr->rate, {"slow start; the limiting receiver's rate in kb/s is", kbps});
        return;
    }
    // A queue that grows slows it at once, which damps oscillations (RFC 5348, 4.5).
    const double damper = std::clamp(m_clr->rootRtt / std::sqrt(sample), 0.5, 2.0);
    SetRate(std::min(m_clr->rate, 2 * m_rate) * damper,
            {"the limiting receiver's rate in kb/s is", kbps});
}

void
NormController::SetRate(double rate, const RateReason& reason)
{
    const double lowest = m_segmentSize / std::max(ToSeconds(m_greatestRtt.Get()), 1.0);
    const double former = std::exchange(m_rate, std::min(std::max(rate, lowest), m_maxRate));
    m_reason = m_rate != former ? reason : m_reason;
}

Time
NormController::GetGreatestRtt() const
{
    const Time gap = FromSeconds((m_segmentSize + NORM_DATA_HEADER_SIZE) / m_rate);
    return DecodeNormRtt(
        EncodeNormRtt(Min(Max(m_greatestRtt.Get(), gap), NormGreatestRtt::GetLongest())));
}

std::optional<Time>
NormController::GetRtt() const
{
    return m_clr ? std::optional(FromSeconds(m_clr->rtt)) : std::nullopt;
}

} // namespace ns3::mcc
