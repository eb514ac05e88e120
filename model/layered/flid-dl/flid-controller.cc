// SPDX-License-Identifier: GPL-2.0-only

#include "flid-controller.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{
// Below this, a slot may pass without a packet although none is lost.
constexpr double PACKETS_THAT_SILENCE_LOSES = 3;
} // namespace

void
FlidHeader::Write(WireWriter& wire) const
{
    wire.U32(slot).U16(highestSignalledLevel);
}

FlidHeader
FlidHeader::Read(WireReader& wire)
{
    return {wire.U32(), wire.U16()};
}

FlidController::FlidController(uint32_t layerCount)
    : m_layerCount(layerCount)
{
}

bool
FlidController::OnPacket(const FlidHeader& header, uint32_t lost)
{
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
FlidController::OnSlotOverdue(double packetsDue)
{
    m_hasLoss |= !m_hasPackets && packetsDue >= PACKETS_THAT_SILENCE_LOSES;
    BeginSlot(GetSlot() + 1);
}

uint32_t
FlidController::GetLevel() const
{
    return m_level;
}

uint32_t
FlidController::GetSlot() const
{
    return m_slot.value_or(0);
}

void
FlidController::BeginSlot(uint32_t slot)
{
    if (m_hasLoss)
    {
        m_level = std::max(m_level - 1, 1U);
        m_reason = {m_hasPackets ? "the slot had a loss" : "the slot was silent"};
    }
    else if (m_hasSignal)
    {
        m_level = std::min(m_level + 1, m_layerCount);
        m_reason = {"the slot had a signal and no loss"};
    }
    m_slot = slot;
    m_hasPackets = m_hasLoss = m_hasSignal = false;
}

} // namespace ns3::mcc
