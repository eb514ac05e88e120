// SPDX-License-Identifier: GPL-2.0-only

#include "flid-dl-signals.h"

#include "ns3/reversed-bits.h"
#include "ns3/tcp-equation.h"

#include <algorithm>
#include <cmath>

namespace ns3::mcc
{

namespace
{

double
FindLinearShare(const LayerPlan& layers,
                uint32_t level,
                uint32_t packetSize,
                const FlidDlSignals::Settings& settings)
{
    const double gainInSlot = 8.0 * packetSize / settings.nominalRtt.GetSeconds();
    return gainInSlot / layers.GetLayerRates()[level];
}

double
FindBalancedShare(const LayerPlan& layers,
                  uint32_t level,
                  uint32_t packetSize,
                  const FlidDlSignals::Settings& settings)
{
    const double rate = layers.GetRateAt(level);
    const double packetsInSlot = rate * settings.slotDuration.GetSeconds() / (8.0 * packetSize);
    return std::pow(1 - TcpFriendlyLoss(packetSize, settings.nominalRtt, rate), -packetsInSlot) - 1;
}

} // namespace

FlidDlSignals::FlidDlSignals(const LayerPlan& layers, uint32_t packetSize, const Settings& settings)
    : m_probabilities(layers.GetCount(), 0.0)
{
    for (uint32_t level = layers.GetCount() - 1; level > 0; --level)
    {
        const double wanted = settings.signalRule == LINEAR
                                  ? FindLinearShare(layers, level, packetSize, settings)
                                  : FindBalancedShare(layers, level, packetSize, settings);
        // Never rarer than the level above, so that late receivers catch up.
        m_probabilities[level - 1] = std::clamp(wanted, m_probabilities[level], 1.0);
    }
}

double
FlidDlSignals::GetProbability(uint32_t level) const
{
    return m_probabilities.at(level - 1);
}

uint16_t
FlidDlSignals::GetHighestLevel(uint32_t slot) const
{
    return std::lower_bound(m_probabilities.begin(),
                            m_probabilities.end(),
                            ReverseBits(slot),
                            std::greater<>()) -
           m_probabilities.begin();
}

} // namespace ns3::mcc
