// SPDX-License-Identifier: GPL-2.0-only

#include "flid-slots.h"

namespace ns3::mcc
{

TypeId
FlidSlots::WithSlots(TypeId type)
{
    return type
        .AddAttribute("SlotDuration",
                      "The time between a receiver's decisions.",
                      TimeValue(MilliSeconds(500)),
                      MakeTimeAccessor(&FlidSlots::slotDuration),
                      MakeTimeChecker(MilliSeconds(10)))
        .AddAttribute(
            "MaxLeaveLatency",
            "The longest leave latency that does no harm. It sets how long channels rest.",
            TimeValue(Seconds(10)),
            MakeTimeAccessor(&FlidSlots::maxLeaveLatency),
            MakeTimeChecker(Time()))
        .AddAttribute(
            "Layering",
            "Whether the channels rotate. Static is not FLID-DL, but shows what rotation buys.",
            EnumValue(DYNAMIC),
            MakeEnumMemberAccessor(&FlidSlots::layering),
            MakeEnumChecker(DYNAMIC, "Dynamic", STATIC, "Static"));
}

uint64_t
FlidSlots::GetQuiescentSlots() const
{
    const int64_t slot = slotDuration.GetTimeStep();
    return (maxLeaveLatency.GetTimeStep() + slot - 1) / slot + 1;
}

uint64_t
FlidSlots::GetChannelCount(uint32_t layerCount) const
{
    return layerCount + (layering == DYNAMIC ? GetQuiescentSlots() : 0);
}

uint16_t
FlidSlots::GetChannel(uint32_t layerCount, uint32_t layer, uint32_t slot) const
{
    if (layer == 0 || layering == STATIC)
    {
        return layer;
    }
    return 1 + (uint64_t{slot} + layer - 1) % (GetChannelCount(layerCount) - 1);
}

} // namespace ns3::mcc
