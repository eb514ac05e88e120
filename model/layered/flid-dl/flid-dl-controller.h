// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLID_DL_CONTROLLER_H
#define MCC_FLID_DL_CONTROLLER_H

#include "flid-dl-messages.h"
#include "flid-dl-slots.h"

#include "ns3/layer-plan.h"
#include "ns3/level-reason.h"

#include <optional>

namespace ns3::mcc
{

/** FLID's choice of a level, once a slot. It starts at the base layer, and never leaves it. */
class FlidDlController
{
  public:
    using Settings = FlidDlSlots::Settings;

    FlidDlController(LayerPlan layers, const Settings& settings);

    /** A packet arrived, after a gap of @p lost. Says whether it began a slot. */
    bool OnPacket(const FlidDlHeader& header, uint32_t wireSize, uint32_t lost);
    /** No packet has begun the next slot in time. */
    void OnSlotOverdue();

    uint32_t GetLevel() const;

    const LevelReason& GetReason() const
    {
        return m_reason;
    }

    uint32_t GetSlot() const;
    /** The channel that carries @p layer in that slot. */
    uint16_t GetChannelOf(uint32_t layer) const;

  private:
    void BeginSlot(uint32_t slot);

    LayerPlan m_layers;
    FlidDlSlots m_slots;
    uint32_t m_level{1};
    LevelReason m_reason{"it starts"};
    std::optional<uint32_t> m_slot;
    uint32_t m_packetSize{0};
    bool m_hasPackets{false};
    bool m_hasLoss{false};
    bool m_hasSignal{false};
};

} // namespace ns3::mcc

#endif // MCC_FLID_DL_CONTROLLER_H
