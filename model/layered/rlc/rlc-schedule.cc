// SPDX-License-Identifier: GPL-2.0-only

#include "rlc-schedule.h"

#include "ns3/reversed-bits.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{
/** One tick of silence can make up for no more. */
constexpr double MAX_BURST_SPEED = 2;
} // namespace

RlcSchedule::RlcSchedule(LayerPlan layers, Settings settings)
    : m_layers(std::move(layers)),
      m_settings(settings)
{
}

double
RlcSchedule::GetDueTick(uint32_t layer, double tick) const
{
    const Place place = Locate(tick);
    return tick - place.tick * (1 - 1 / GetBurstSpeed(layer, place).value_or(1));
}

RlcHeader
RlcSchedule::GetHeader(uint32_t layer, double tick) const
{
    RlcHeader header;
    if (const Place place = Locate(tick); layer == 0 && std::floor(place.tick) == SYNC_TICK)
    {
        header.syncLevel = GetSyncLevel(place.round);
    }
    const std::vector<double>& rates = m_layers.GetLayerRates();
    header.followsBurst = GetBurstSpeed(layer, Locate(tick - rates[0] / rates[layer])).has_value();
    return header;
}

RlcSchedule::Place
RlcSchedule::Locate(double tick) const
{
    const double round = std::floor(tick / m_settings.ticksPerRound);
    return {static_cast<uint32_t>(static_cast<int64_t>(round)),
            tick - round * m_settings.ticksPerRound};
}

uint32_t
RlcSchedule::GetSyncLevel(uint32_t round) const
{
    // A level of n times the base rate has one round in n, and shares it with all lower levels.
    // For n = 2^i those are the multiples of n.
    const double limit = round == 0 ? HUGE_VAL : m_layers.GetRateAt(1) / ReverseBits(round);
    return std::min(m_layers.GetLevelWithin(std::nextafter(limit, 0)), m_layers.GetCount() - 1);
}

std::optional<double>
RlcSchedule::GetBurstSpeed(uint32_t layer, const Place& place) const
{
    double speed = 1;
    if (place.tick < MAX_BURST_SPEED && layer < GetSyncLevel(place.round))
    {
        // Each layer stands in for the next, so that each level has the rate of the next.
        const std::vector<double>& rates = m_layers.GetLayerRates();
        const double rate = layer == 0 ? m_layers.GetRateAt(2) : rates[layer + 1];
        speed = std::clamp(rate / rates[layer], 1.0, MAX_BURST_SPEED);
    }
    return place.tick < speed ? std::optional(speed) : std::nullopt;
}

} // namespace ns3::mcc
