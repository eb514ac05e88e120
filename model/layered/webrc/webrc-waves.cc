// SPDX-License-Identifier: GPL-2.0-only

#include "webrc-waves.h"

#include "ns3/mcc-seconds.h"

#include <cmath>
#include <utility>

namespace ns3::mcc
{

WebrcWaves::WebrcWaves(const LayerPlan& layers, uint32_t packetSize, Settings inputs)
    : settings(std::move(inputs)),
      limit(layers.GetRateAt(layers.GetCount()) / (8.0 * packetSize)),
      quiescentSlots(
          (settings.quiescentDuration.GetTimeStep() - 1) / settings.slotDuration.GetTimeStep() + 1),
      m_lifetime(ToSeconds(settings.slotDuration) / -std::log(settings.decay))
{
    while (GetPeakRate(activeWaves + 1) <= limit)
    {
        ++activeWaves;
    }
    cycleSlots = activeWaves + quiescentSlots;
    basePackets =
        static_cast<uint64_t>(std::ceil(CountPacketsUntil(ToSeconds(settings.slotDuration))));
}

double
WebrcWaves::GetPeakRate(uint32_t waves) const
{
    return settings.baseRate * (std::pow(1 / settings.decay, waves + 1) - 1) /
           (1 / settings.decay - 1);
}

double
WebrcWaves::GetPeakRateBelow(uint32_t layer) const
{
    return layer == 0 ? 0 : GetPeakRate(layer - 1);
}

double
WebrcWaves::CountPacketsOf(uint32_t layer) const
{
    return layer == 0 ? static_cast<double>(basePackets)
                      : (GetPeakRate(layer) - GetPeakRateBelow(layer)) * GetMeanOverPeak() *
                            ToSeconds(settings.slotDuration);
}

double
WebrcWaves::GetMeanOverPeak() const
{
    return (settings.decay - 1) / std::log(settings.decay);
}

double
WebrcWaves::GetDecayOver(Time span) const
{
    return std::exp(-ToSeconds(span) / m_lifetime);
}

uint16_t
WebrcWaves::GetChannel(uint32_t layer, uint64_t slot) const
{
    return layer == 0 ? cycleSlots : (slot + layer - 1) % cycleSlots;
}

double
WebrcWaves::CountPacketsUntil(double seconds) const
{
    return -settings.baseRate * m_lifetime * std::expm1(-seconds / m_lifetime);
}

double
WebrcWaves::GetSecondsOf(double packets) const
{
    return -m_lifetime * std::log1p(-packets / (settings.baseRate * m_lifetime));
}

} // namespace ns3::mcc
