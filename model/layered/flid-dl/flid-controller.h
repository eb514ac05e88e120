// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLID_CONTROLLER_H
#define MCC_FLID_CONTROLLER_H

#include "ns3/level-reason.h"
#include "ns3/mcc-wire.h"

#include <optional>

namespace ns3::mcc
{

/** What FLID adds to the layered header. */
struct FlidHeader
{
    static constexpr uint32_t SIZE = 6;

    uint32_t slot{0};
    /** In every packet, because a slow layer may send nothing for a whole slot. */
    uint16_t highestSignalledLevel{0};

    void Write(WireWriter& wire) const;
    static FlidHeader Read(WireReader& wire);
};

/** FLID's choice of a level, once a slot. It starts at the base layer, and never leaves it. */
class FlidController
{
  public:
    explicit FlidController(uint32_t layerCount);

    /** A packet arrived, after a gap of @p lost. Says whether it began a slot. */
    bool OnPacket(const FlidHeader& header, uint32_t lost);
    /** No packet has begun the next slot in time. @p packetsDue is what a slot should bring. */
    void OnSlotOverdue(double packetsDue);

    uint32_t GetLevel() const;

    const LevelReason& GetReason() const
    {
        return m_reason;
    }

    uint32_t GetSlot() const;

  private:
    void BeginSlot(uint32_t slot);

    uint32_t m_layerCount;
    uint32_t m_level{1};
    LevelReason m_reason{"it starts"};
    std::optional<uint32_t> m_slot;
    bool m_hasPackets{false};
    bool m_hasLoss{false};
    bool m_hasSignal{false};
};

} // namespace ns3::mcc

#endif // MCC_FLID_CONTROLLER_H
