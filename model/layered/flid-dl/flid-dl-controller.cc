// SPDX-License-Identifier: GPL-2.0-only

#include "flid-dl-controller.h"

#include <algorithm>
#include <utility>

namespace ns3::mcc
{

namespace
{
// Below this, a slot may pass without a packet although none is lost.
constexpr double PACKETS_THAT_SILENCE_LOSES = 3;
} // namespace

FlidDlController::FlidDlController(LayerPlan layers, const Settings& settings)
    : m_layers(std::move(layers)),
      m_slots(m_layers.GetCount(), settings)
{
}

bool
FlidDlController::OnPacket(const FlidDlHeader& header, uint32_t wireSize, uint32_t lost)
{
    m_packetSize = wireSize;
    m_hasLoss |= lost > 0; // before the decision: a gap lies before the packet that shows it
    const bool beginsSlot = header.slot > m_slot;
    if (beginsSlot)
    {
        BeginSlot(header.slot);
    }
    m_hasPackets = true;
    m_hasSignal |= header.slot == m_slot && header.highestSignalledLevel >= m_level;
    return beginsSlot;
}

void
FlidDlController::OnSlotOverdue()
{
    const double packetsDue =
        m_layers.GetRateAt(m_level) * m_slots.GetDuration().GetSeconds() / (8.0 * m_packetSize);
    m_hasLoss |= !m_hasPackets && packetsDue >= PACKETS_THAT_SILENCE_LOSES;
    BeginSlot(GetSlot() + 1);
}

uint32_t
FlidDlController::GetLevel() const
{
    return m_level;
}

uint32_t
FlidDlController::GetSlot() const
{
    return m_slot.value_or(0);
}

uint16_t
FlidDlController::GetChannelOf(uint32_t layer) const
{
    return m_slots.GetChannel(layer, GetSlot());
}

void
FlidDlController::BeginSlot(uint32_t slot)
{
    if (m_hasLoss)
    {
        m_level = std::max(m_level - 1, 1U);
        m_reason = {m_hasPackets ? "the slot had a loss" : "the slot was silent"};
    }
    else if (m_hasSignal)
    {
        m_level = std::min(m_level + 1, m_layers.GetCount());
        m_reason = {"the slot had a signal and no loss"};
    }
    m_slot = slot;
    m_hasPackets = m_hasLoss = m_hasSignal = false;
}

} // namespace ns3::mcc
