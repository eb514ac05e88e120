// SPDX-License-Identifier: GPL-2.0-only

#include "tfmcc-path.h"

#include "ns3/mcc-seconds.h"
#include "ns3/tcp-equation.h"

#include <algorithm>
#include <cmath>

namespace ns3::mcc
{

namespace
{

constexpr int64_t RTTS_OF_RECEIVE_RATE = 2; // k
constexpr int64_t RTTS_OF_IDLENESS = 10;

} // namespace

TfmccPath::TfmccPath(ReceiverId id, const Settings& settings)
    : m_id(id),
      m_settings(settings),
      m_history(settings.discountsHistory)
{
}

void
TfmccPath::OnData(Time now,
                  uint32_t sequence,
                  uint32_t wireSize,
                  const TfmccData& data,
                  const ProvenLoss& loss)
{
    m_hasLoss &= now - m_lastArrival < data.maxRtt * RTTS_OF_IDLENESS;
    m_packetSize = wireSize;
    m_highestSequence = std::max(m_highestSequence, sequence);
    m_lastArrival = now;
    m_lastTimestamp = data.timestamp;

    if (data.receiver == m_id)
    {
        MeasureRtt(now, data);
    }
    else
    {
        m_rtt = m_smoothedRtt ? GetRoundTrip(data.timestamp, ToTimestamp(now) + m_returnDelay)
                              : data.maxRtt;
    }
    m_received.OnPacket(now, wireSize, m_rtt * RTTS_OF_RECEIVE_RATE);
    for (const uint32_t lost : m_events.OnLoss(loss, m_rtt))
    {
        AddLossEvent(lost);
    }
    m_lossRate = m_history.GetRate(m_highestSequence);
}

void
TfmccPath::OnMark(uint32_t sequence)
{
    if (m_events.OnMark(m_lastArrival, m_rtt))
    {
        AddLossEvent(sequence);
        m_lossRate = m_history.GetRate(m_highestSequence);
    }
}

void
TfmccPath::MeasureRtt(Time now, const TfmccData& data)
{
    const double sample = ToSeconds(GetRoundTrip(data.echo, ToTimestamp(now)));
    if (!m_smoothedRtt && !m_history.IsEmpty())
    {
        m_history.ScaleSeed(std::pow(sample / m_rttOfSeed.GetSeconds(), 2));
    }
    const double weight = data.isClr ? m_settings.clrRttWeight : m_settings.rttWeight;
    m_smoothedRtt = weight * sample + (1 - weight) * m_smoothedRtt.value_or(sample);
    m_rtt = FromSeconds(*m_smoothedRtt);
    // RFC 4654, 4.3.3 prints this the other way round, which doubles the clocks' offset rather than
    // cancelling it.
    m_returnDelay = data.timestamp - data.echo;
}

void
TfmccPath::AddLossEvent(uint32_t sequence)
{
    m_hasLoss = true;
    if (!m_history.IsEmpty())
    {
        m_history.Add(sequence);
        return;
    }
    const double packetsInRtt =
        m_received.Get(m_rtt).value_or(0) * m_rtt.GetSeconds() / (8.0 * m_packetSize);
    m_history.Seed(sequence, packetsInRtt * packetsInRtt / 1.5);
    m_rttOfSeed = m_rtt;
}

Time
TfmccPath::GetRtt() const
{
    return m_rtt;
}

double
TfmccPath::GetLossRate() const
{
    return m_hasLoss ? m_lossRate : 0;
}

std::optional<double>
TfmccPath::GetReceiveRate() const
{
    return m_received.Get(m_rtt * RTTS_OF_RECEIVE_RATE);
}

std::optional<double>
TfmccPath::GetDesiredRate() const
{
    if (m_hasLoss)
    {
        return TcpFriendlyRate(m_packetSize, m_rtt, m_lossRate);
    }
    const auto received = GetReceiveRate();
    return received ? std::optional(2 * *received) : std::nullopt;
}

std::optional<TfmccReport>
TfmccPath::MakeReport(Time now) const
{
    const auto rate = GetDesiredRate();
    if (!rate)
    {
        return {};
    }
    TfmccReport report{std::max(*rate, GetLowestTfmccRate(m_packetSize)),
                       m_smoothedRtt.has_value(),
                       m_hasLoss};
    report.timestamp = ToTimestamp(now);
    report.echo = m_lastTimestamp + ToTimestamp(now) - ToTimestamp(m_lastArrival);
    return report;
}

} // namespace ns3::mcc
