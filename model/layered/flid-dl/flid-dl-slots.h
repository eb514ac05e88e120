// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLID_DL_SLOTS_H
#define MCC_FLID_DL_SLOTS_H

#include "ns3/nstime.h"

#include <cstdint>

namespace ns3::mcc
{

/** How a FLID session divides time, and which channel carries which layer in each slot. */
class FlidDlSlots
{
  public:
    enum Layering
    {
        DYNAMIC, //!< a channel falls by one layer each slot, rests, and starts again at the top
        STATIC,  //!< each layer has a channel of its own
    };

    struct Settings
    {
        Time slotDuration;
        Time maxLeaveLatency;
        Layering layering{};
    };

    FlidDlSlots(uint32_t layerCount, Settings settings);

    Time GetDuration() const;
    /** The slots for which a channel rests: the leave latency, and one for the receiver's lag. */
    uint64_t GetQuiescentSlots() const;
    /** With the base layer's channel, which never rotates. */
    uint64_t GetChannelCount() const;
    uint16_t GetChannel(uint32_t layer, uint32_t slot) const;

  private:
    uint32_t m_layerCount;
    Settings m_settings;
};

} // namespace ns3::mcc

#endif // MCC_FLID_DL_SLOTS_H
