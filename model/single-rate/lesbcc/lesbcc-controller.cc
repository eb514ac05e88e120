// SPDX-License-Identifier: GPL-2.0-only

#include "lesbcc-controller.h"

#include "ns3/mcc-seconds.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ns3::mcc
{

namespace
{

constexpr double RTT_GAIN = 0.125;
constexpr uint64_t INCREASES_BETWEEN_DECAYS = 100;
constexpr double DECAY = 0.9;

} // namespace

LesbccController::LesbccController(Time now,
                                   const Settings& settings,
                                   uint32_t packetSize,
                                   double maxRate,
                                   std::function<double()> draw)
    : m_settings(settings),
      m_packetSize(packetSize),
      m_maxRate(maxRate),
      m_draw(std::move(draw)),
      m_rate(std::min(static_cast<double>(settings.initialRate.GetBitRate()), maxRate)),
      m_rtt(ToSeconds(settings.initialRtt)),
      m_epochEnd(now),
      m_nextIncrease(now + GetRttPlus(2))
{
}

std::optional<Time>
LesbccController::OnNak(Time now, ReceiverId receiver, Time sent)
{
    EstimateRtt(ToSeconds(now - sent));
    Receiver* loser = FindEvent(now, receiver);
    // The last is the adaptive time filter: one cut in an epoch.
    if (loser == nullptr || !PassesInProportion(*loser) || now < m_epochEnd)
    {
        return {};
    }
    Time silence = GetRttPlus(4) / 2;
    m_epochEnd = now + silence + GetRttPlus(4);
    m_nextIncrease = m_epochEnd;
    m_rate *= m_settings.decrease;
    m_reason = {"a NAK has passed the filters; the pause in ms is", 1e3 * ToSeconds(silence)};
    return silence;
}

void
LesbccController::OnIncreaseDue(Time now)
{
    if (++m_increases % INCREASES_BETWEEN_DECAYS == 0)
    {
        m_allEvents *= DECAY;
        m_mostEvents *= DECAY;
        for (auto& receiver : m_receivers)
        {
            receiver.second.events *= DECAY;
        }
    }
    const double step = m_settings.increase * 8 * m_packetSize / GetRttPlus(2).GetSeconds();
    m_rate = std::min(m_rate + step, m_maxRate);
    m_reason = {"a round trip has passed without a cut"};
    m_nextIncrease = now + GetRttPlus(2);
}

Time
LesbccController::GetNextIncrease() const
{
    return m_nextIncrease;
}

double
LesbccController::GetRate() const
{
    return m_rate;
}

const RateReason&
LesbccController::GetReason() const
{
    return m_reason;
}

Time
LesbccController::GetSmoothedRtt() const
{
    return GetRttPlus(0);
}

void
LesbccController::EstimateRtt(double sample)
{
    if (sample >= m_settings.rttFloor * m_rtt)
    {
        m_deviation += RTT_GAIN * (std::abs(sample - m_rtt) - m_deviation);
        m_rtt += RTT_GAIN * (sample - m_rtt);
    }
}

LesbccController::Receiver*
LesbccController::FindEvent(Time now, ReceiverId id)
{
    const auto [known, isNew] = m_receivers.try_emplace(id);
    if (!isNew && now - known->second.lastEvent <= GetRttPlus(2))
    {
        return nullptr;
    }
    known->second.lastEvent = now;
    return &known->second;
}

bool
LesbccController::PassesInProportion(Receiver& receiver)
{
    ++m_allEvents;
    m_mostEvents = std::max(m_mostEvents, ++receiver.events);
    return m_draw() < m_mostEvents / m_allEvents;
}

Time
LesbccController::GetRttPlus(int deviations) const
{
    return FromSeconds(m_rtt + deviations * m_deviation);
}

} // namespace ns3::mcc
