// SPDX-License-Identifier: GPL-2.0-only

#include "flid-dl-sender.h"

#include "flid-dl-receiver.h"

#include "ns3/mcc-compat.h"
#include "ns3/mcc-protocol.h"

#include <string>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(FlidDlSender);

namespace
{

const bool REGISTERED = Protocol::Register(
    ProtocolBasis::RECONSTRUCTION,
    {"flid-dl",
     ProtocolKind::LAYERED,
     "Fair Layered Increase/Decrease with Dynamic Layering: up on a signal, down on loss",
     FlidDlSender::GetTypeId(),
     FlidDlReceiver::GetTypeId()});

} // namespace

TypeId
FlidDlSender::GetTypeId()
{
    static const TypeId tid =
        FlidDlReceiver::WithSessionAttributes(TypeId("ns3::mcc::FlidDlSender")
                                                  .SetParent<LayeredSender>()
                                                  .SetGroupName("Mcc")
                                                  .AddConstructor<FlidDlSender>())
            .AddAttribute("NominalRtt",
                          "The round-trip time of the TCP flow whose rate the signals aim at.",
                          TimeValue(MilliSeconds(100)),
                          MakeTimeAccessor(&FlidDlSender::nominalRtt),
                          MakeTimeChecker(MicroSeconds(1)))
            .AddAttribute("Signals",
                          "How often a level may rise. With Linear, a slot adds one packet for "
                          "each NominalRtt to the rate, on average. With Equation, rises balance "
                          "the losses at which TCP gets that level's rate.",
                          EnumValue(FlidDlSignals::LINEAR),
                          MakeEnumMemberAccessor(&FlidDlSender::signalRule),
                          MakeEnumChecker(FlidDlSignals::LINEAR,
                                          "Linear",
                                          FlidDlSignals::EQUATION,
                                          "Equation"));
    return tid;
}

std::optional<AttributeFault>
FlidDlSender::FindFault() const
{
    const FlidDlSlots slots(layers.GetCount(), *this);
    if (const uint64_t channels = slots.GetChannelCount(); channels > LayerPlan::MAX_LAYERS)
    {
        return AttributeFault{
            layers.GetCount() > slots.GetQuiescentSlots() ? "Layers" : "MaxLeaveLatency",
            std::to_string(layers.GetCount()) + " layers and " +
                std::to_string(slots.GetQuiescentSlots()) + " quiescent slots need " +
                std::to_string(channels) + " channels, but the header can number at most " +
                std::to_string(LayerPlan::MAX_LAYERS)};
    }
    return LayeredSender::FindFault();
}

uint32_t
FlidDlSender::GetHeaderSize() const
{
    return LayeredHeader::SIZE + FlidDlHeader::SIZE;
}

void
FlidDlSender::OnStart()
{
    m_slots.emplace(layers.GetCount(), *this);
    m_signals.emplace(layers, GetPacketSize(), *this);
    // Part of the way into some slot, or sessions that start together would signal together.
    const auto firstSlot = static_cast<uint32_t>(Draw() * UINT16_MAX);
    BeginSlot(firstSlot, Seconds(Draw() * slotDuration.GetSeconds()));
    LayeredSender::OnStart();
}

void
FlidDlSender::BeginSlot(uint32_t slot, Time length)
{
    m_header = {slot, m_signals->GetHighestLevel(slot)};
    OnChannelsChanged();
    After(length, [this, slot] { BeginSlot(slot + 1, slotDuration); });
}

uint16_t
FlidDlSender::GetChannelOf(uint32_t layer) const
{
    return m_slots->GetChannel(layer, m_header.slot);
}

void
FlidDlSender::WriteExtension(WireWriter& wire) const
{
    m_header.Write(wire);
}

} // namespace ns3::mcc
