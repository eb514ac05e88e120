// SPDX-License-Identifier: GPL-2.0-only

#include "norm-path.h"

#include "ns3/mcc-seconds.h"
#include "ns3/tcp-equation.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ns3::mcc
{

namespace
{
constexpr double SIZE_WEIGHT = 0.05;
constexpr int64_t SHORTEST_RATE_SPAN_MS = 100;
constexpr double FEW_PACKETS = 4;
constexpr uint32_t DEEPEST_REORDERING = 20;
/** A number that lies further back shows a long outage, since 16 bits soon wrap. */
constexpr uint16_t LATEST_PLACE = 2048;
} // namespace

NormPath::NormPath(Mode mode, uint32_t reorderThreshold, std::function<double()> draw)
    : m_mode(mode),
      m_draw(std::move(draw)),
      m_losses(reorderThreshold)
{
}

std::optional<NormPath::Arrival>
NormPath::OnMessage(Time now, const NormSenderMessage& message, uint32_t bytes, bool isMarked)
{
    const uint32_t sequence = Unwrap(message.sequence);
    const auto place = m_sequences.OnPacket(sequence);
    if (!place)
    {
        return {};
    }
    if (place->isLate)
    {
        m_losses.RaiseThreshold(std::min(m_highest - sequence, DEEPEST_REORDERING) + 1);
    }
    else
    {
        m_highest = sequence;
        m_greatestRtt = message.timing.greatestRtt;
    }
    const bool counts = m_arrivals == 0 || !message.IsAdvert();
    m_advertShare += SIZE_WEIGHT * ((counts ? 0 : 1) - m_advertShare);
    if (counts)
    {
        m_meanSize += (m_arrivals == 0 ? 1 : SIZE_WEIGHT) * (bytes - m_meanSize);
    }
    // A paced gap pays for the message before it, and a probe is far shorter than data.
    m_received.OnPacket(now,
                        std::exchange(m_lastBytes, bytes),
                        Max(GetRateSpan(), m_fewPacketsSpan));
    m_largestSize = std::max(m_largestSize, bytes);
    if (const auto* probe = std::get_if<NormProbe>(&message.body); probe != nullptr && probe->rate)
    {
        m_fewPacketsSpan = FromSeconds(FEW_PACKETS * m_largestSize / std::max(*probe->rate, 1.0));
    }
    const uint32_t lost = m_losses.OnPacket(now, sequence, *place).packets;
    // Nothing tells what a lost message was, so it is an advertisement as often as those that come.
    const bool isLoss = lost > 0 && m_draw() >= std::pow(m_advertShare, lost);
    const bool isMark = isMarked && counts;
    const bool beginsEvent = (isLoss || isMark) && BeginsEvent(now, lost, isMark);
    if (beginsEvent)
    {
        AddEvent();
    }
    m_arrivals += counts || beginsEvent ? 1 : 0;
    return Arrival{lost, place->isLate, beginsEvent};
}

uint32_t
NormPath::Unwrap(uint16_t sequence) const
{
    if (!m_sequences.HasStarted())
    {
        return sequence;
    }
    const uint16_t behind = m_highest - sequence;
    return behind <= LATEST_PLACE ? m_highest - behind : m_highest + static_cast<uint16_t>(-behind);
}

bool
NormPath::BeginsEvent(Time now, uint32_t lost, bool isMarked)
{
    if (m_mode == ECN_ONLY)
    {
        return isMarked && m_events.OnMark(now, GetRtt() * 2);
    }
    if (m_mode == LOSS_TOLERANT && lost == 1 && !isMarked && !m_events.IsUnderWay(now, GetRtt()) &&
        m_loneLosses.OnMark(now, GetRtt()))
    {
        return false;
    }
    return m_events.OnMark(now, GetRtt());
}

void
NormPath::AddEvent()
{
    m_arrivalsAtEvent = m_arrivals;
    if (!m_history.IsEmpty())
    {
        m_history.Add(m_arrivals);
        return;
    }
    const double packetsInRtt = GetReceiveRate().value_or(0) * ToSeconds(GetRtt()) / m_meanSize;
    m_history.Seed(
        m_arrivals,
        std::max({packetsInRtt * packetsInRtt / 1.5, static_cast<double>(m_arrivals), 2.0}));
}

double
NormPath::GetLossRate() const
{
    // Once the open interval is longer than the mean, libnorm goes by it alone.
    return m_history.IsEmpty() ? 0
                               : std::min(m_history.GetRate(m_arrivals - 1),
                                          1.0 / (m_arrivals - m_arrivalsAtEvent));
}

Time
NormPath::GetRateSpan() const
{
    return Max(GetRtt(), MilliSeconds(SHORTEST_RATE_SPAN_MS));
}

std::optional<double>
NormPath::GetReceiveRate() const
{
    // It takes a few packets to show a fall, or at a low rate one loss would look like it.
    const auto bits = std::max(m_received.Get(GetRateSpan()),
                               m_received.Get(Max(GetRateSpan(), m_fewPacketsSpan)));
    return bits ? std::optional(*bits / 8) : std::nullopt;
}

std::optional<NormReport>
NormPath::MakeReport() const
{
    const auto received = GetReceiveRate();
    if (!received)
    {
        return {};
    }
    NormReport report{0, {}, GetRtt(), GetLossRate(), 2 * *received};
    report.flags.Set(NormFlags::HAS_RTT, m_ownRtt.has_value());
    report.flags.Set(NormFlags::SLOW_START, report.lossRate == 0);
    if (report.lossRate > 0)
    {
        const double friendly = m_meanSize * TcpFriendlyRate(1, GetRtt(), report.lossRate) / 8;
        report.flags.Set(NormFlags::LIMITED, report.rate < friendly);
        report.rate = std::min(report.rate, friendly);
    }
    return report;
}

} // namespace ns3::mcc
