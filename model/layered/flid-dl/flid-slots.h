// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLID_SLOTS_H
#define MCC_FLID_SLOTS_H

#include "ns3/layer-plan.h"
#include "ns3/mcc-compat.h"
#include "ns3/nstime.h"

namespace ns3::mcc
{

/** How a FLID session divides time, and which channel carries which layer in each slot. */
struct FlidSlots
{
    enum Layering
    {
        DYNAMIC, //!< a channel falls by one layer each slot, rests, and starts again at the top
        STATIC,  //!< each layer has a channel of its own
    };

    Time slotDuration;
    Time maxLeaveLatency;
    Layering layering{DYNAMIC};

    /** Add the three as attributes to @p type. */
    static TypeId WithSlots(TypeId type);

    /** The slots for which a channel rests: the leave latency, and one for the receiver's lag. */
    uint64_t GetQuiescentSlots() const;
    /** With the base layer's channel, which never rotates. */
    uint64_t GetChannelCount(uint32_t layerCount) const;
    uint16_t GetChannel(uint32_t layerCount, uint32_t layer, uint32_t slot) const;
};

} // namespace ns3::mcc

#endif // MCC_FLID_SLOTS_H
