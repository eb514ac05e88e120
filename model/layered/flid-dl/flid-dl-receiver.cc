// SPDX-License-Identifier: GPL-2.0-only

#include "flid-dl-receiver.h"

#include "flid-dl-messages.h"

#include "ns3/mcc-compat.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(FlidDlReceiver);

TypeId
FlidDlReceiver::GetTypeId()
{
    static const TypeId tid = WithSessionAttributes(TypeId("ns3::mcc::FlidDlReceiver")
                                                        .SetParent<LayeredReceiver>()
                                                        .SetGroupName("Mcc")
                                                        .AddConstructor<FlidDlReceiver>());
    return tid;
}

TypeId
FlidDlReceiver::WithSessionAttributes(TypeId type)
{
    return WithLayers(type, "multiplicative:25:12kbps:1.3")
        .AddAttribute("SlotDuration",
                      "The time between a receiver's decisions.",
                      TimeValue(MilliSeconds(500)),
                      MakeTimeAccessor(&FlidDlReceiver::slotDuration),
                      MakeTimeChecker(MilliSeconds(10)))
        .AddAttribute(
            "MaxLeaveLatency",
            "The longest leave latency that does no harm. It sets how long channels rest.",
            TimeValue(Seconds(10)),
            MakeTimeAccessor(&FlidDlReceiver::maxLeaveLatency),
            MakeTimeChecker(Time()))
        .AddAttribute(
            "Layering",
            "Whether the channels rotate. Static is not FLID-DL, but shows what rotation buys.",
            EnumValue(FlidDlSlots::DYNAMIC),
            MakeEnumMemberAccessor(&FlidDlReceiver::layering),
            MakeEnumChecker(FlidDlSlots::DYNAMIC, "Dynamic", FlidDlSlots::STATIC, "Static"));
}

void
FlidDlReceiver::OnStart()
{
    m_controller.emplace(layers, *this);
    SetLevel(m_controller->GetLevel(), m_controller->GetReason());
}

void
FlidDlReceiver::OnData(const LayeredArrival& arrival, WireReader& extension)
{
    const auto header = Vet(FlidDlHeader::Read(extension));
    if (header && m_controller->OnPacket(*header, arrival.wireSize, arrival.lost))
    {
        FollowSlot(slotDuration * 3 / 2);
    }
}

// Channels that are kept too long start again at the top rate, so the slots must go on in silence.
void
FlidDlReceiver::OnSlotOverdue()
{
    m_controller->OnSlotOverdue();
    FollowSlot(slotDuration);
}

void
FlidDlReceiver::FollowSlot(Time overdueAfter)
{
    HoldChannels(m_controller->GetLevel(), m_controller->GetReason());
    m_overdue.Set(overdueAfter);
}

uint32_t
FlidDlReceiver::GetHeaderSize() const
{
    return LayeredHeader::SIZE + FlidDlHeader::SIZE;
}

uint16_t
FlidDlReceiver::GetChannelOf(uint32_t layer) const
{
    return m_controller->GetChannelOf(layer);
}

LayeredReceiver::Offer
FlidDlReceiver::GetOffer() const
{
    Offer offer = LayeredReceiver::GetOffer();
    offer.channels = FlidDlSlots(layers.GetCount(), *this).GetChannelCount();
    return offer;
}

} // namespace ns3::mcc
