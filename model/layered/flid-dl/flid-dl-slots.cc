// SPDX-License-Identifier: GPL-2.0-only

#include "flid-dl-slots.h"

#include <utility>

namespace ns3::mcc
{

FlidDlSlots::FlidDlSlots(uint32_t layerCount, Settings settings)
    : m_layerCount(layerCount),
      m_settings(std::move(settings))
{
}

Time
FlidDlSlots::GetDuration() const
{
    return m_settings.slotDuration;
}

uint64_t
FlidDlSlots::GetQuiescentSlots() const
{
    const int64_t slot = m_settings.slotDuration.GetTimeStep();
    return (m_settings.maxLeaveLatency.GetTimeStep() + slot - 1) / slot + 1;
}

uint64_t
FlidDlSlots::GetChannelCount() const
{
    return m_layerCount + (m_settings.layering == DYNAMIC ? GetQuiescentSlots() : 0);
}

uint16_t
FlidDlSlots::GetChannel(uint32_t layer, uint32_t slot) const
{
    if (layer == 0 || m_settings.layering == STATIC)
    {
        return layer;
    }
    return 1 + (uint64_t{slot} + layer - 1) % (GetChannelCount() - 1);
}

} // namespace ns3::mcc
