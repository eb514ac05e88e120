// SPDX-License-Identifier: GPL-2.0-only

#include "asmp-estimator.h"

#include "ns3/mcc-seconds.h"
#include "ns3/tcp-equation.h"

#include <algorithm>

namespace ns3::mcc
{

AsmpEstimator::AsmpEstimator(const Settings& settings)
    : m_settings(settings),
      m_rate(static_cast<double>(settings.initialRate.GetBitRate())),
      m_losses(settings.lossIntervals)
{
}

void
AsmpEstimator::OnPacket(Time now,
                        uint32_t sequence,
                        uint32_t wireSize,
                        Time rtt,
                        const ProvenLoss& loss)
{
    m_newest = {now, std::max(sequence, m_newest.sequence), rtt};
    m_wireSize = wireSize;
    if (m_rtt.IsZero())
    {
        m_rtt = rtt;
        m_interval.start = m_newest;
        m_firstSequence = sequence;
    }
    else
    {
        ++m_interval.packets;
        m_interval.rttSeconds += ToSeconds(rtt);
    }
    if (loss.first > m_firstSequence) // earlier packets belong to no interval
    {
        m_interval.lossEvents += m_events.OnLoss(loss, m_rtt).size();
    }
}

void
AsmpEstimator::Update()
{
    const double span = ToSeconds(m_newest.arrival - m_interval.start.arrival);
    if (span == 0)
    {
        return;
    }
    const double rtt = m_settings.rttWeight * m_interval.rttSeconds / m_interval.packets +
                       (1 - m_settings.rttWeight) * ToSeconds(m_rtt);
    m_rtt = FromSeconds(rtt);

    // An event shows some packets late, so it may belong to the interval before.
    const uint32_t sent =
        std::max(m_newest.sequence - m_interval.start.sequence, m_interval.lossEvents);
    m_losses.Add(sent - m_interval.lossEvents, m_interval.lossEvents);
    m_lossEventRate = m_losses.GetRatio();
    m_losses.Advance();

    const double packetBits = 8.0 * m_wireSize;
    const double receiveRate = packetBits * m_interval.packets / span;
    double target = 0;
    double weight = m_settings.congestedWeight;
    if (m_interval.lossEvents > 0)
    {
        target = TcpFriendlyRate(m_wireSize, m_rtt, m_lossEventRate);
    }
    else if (ToSeconds(m_newest.rtt - m_interval.start.rtt) > m_settings.delayThreshold * rtt)
    {
        target = std::min(m_rate, receiveRate);
    }
    else
    {
        target = m_rate + packetBits / rtt * (m_settings.increasesEachRtt ? span / rtt : 1);
        weight = m_settings.calmWeight;
    }
    // Or a receiver that another holds back would grow without bound, on a path never tried.
    target = std::min(target, 2 * receiveRate);
    m_rate = weight * target + (1 - weight) * m_rate;
    m_interval = {m_newest};
}

double
AsmpEstimator::GetRate() const
{
    return m_rate;
}

Time
AsmpEstimator::GetRtt() const
{
    return m_rtt;
}

double
AsmpEstimator::GetLossEventRate() const
{
    return m_lossEventRate;
}

} // namespace ns3::mcc
