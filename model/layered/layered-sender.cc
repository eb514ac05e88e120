// SPDX-License-Identifier: GPL-2.0-only

#include "layered-sender.h"

#include "reversed-bits.h"

#include "ns3/double.h"
#include "ns3/mcc-seconds.h"

#include <utility>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(LayeredSender);

TypeId
LayeredSender::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::LayeredSender").SetParent<FlowSender>().SetGroupName("Mcc");
    return tid;
}

TypeId
LayeredSender::WithGapSpread(TypeId type, double defaultSpread)
{
    return type.AddAttribute("GapSpread",
                             "Each gap between a layer's packets or bunches is drawn from within "
                             "this share of its mean.",
                             DoubleValue(defaultSpread),
                             MakeDoubleAccessor(&LayeredSender::m_gapSpreadShare),
                             MakeDoubleChecker<double>(0, 1));
}

std::optional<AttributeFault>
LayeredSender::FindFault() const
{
    if (const auto cause = LayerPlan::FindFault(layers.GetLayerRates()))
    {
        return AttributeFault{"Layers", *cause};
    }
    return FlowSender::FindFault();
}

uint32_t
LayeredSender::GetHeaderSize() const
{
    return LayeredHeader::SIZE;
}

void
LayeredSender::OnStart()
{
    if (std::exchange(m_hasStarted, true))
    {
        return;
    }
    m_rateTrace(layers.GetRateAt(layers.GetCount()));

    m_layersPackets.resize(layers.GetCount());
    // Staggered so that the bunches of the layers held at any level do not arrive in a burst.
    const double sessionPhase = Draw();
    for (uint32_t layer = 0; layer < layers.GetCount(); ++layer)
    {
        const double phase = std::fmod(sessionPhase + ReverseBits(layer), 1.0);
        m_sleepers[layer] = ToSeconds(Now()) + phase * GetBunchPeriod(layer);
    }
    GetEndpoint().WatchReach([this] { WakeHeardLayers(); });
    WakeHeardLayers();
}

void
LayeredSender::CompleteStart()
{
    LayeredSender::OnStart(); // a second time does nothing
}

void
LayeredSender::CompleteStop()
{
    m_rateTrace(0);
}

void
LayeredSender::OnChannelsChanged()
{
    m_channelsChangedAt = ToSeconds(Now());
    WakeHeardLayers();
}

void
LayeredSender::PlanBunch(uint32_t layer, double seconds, Time wait)
{
    After(wait, [this, layer, seconds] {
        const bool isHeard = IsHeard(layer);
        if (isHeard)
        {
            PrepareBunch(layer, seconds);
            SendBunch(layer);
        }
        else
        {
            SkipBunch(layer);
        }
        const double next = seconds + GetGapFactor() * GetBunchPeriod(layer);
        if (isHeard || IsKeptAwake(layer))
        {
            PlanBunch(layer, next, DrawWaitUntil(GetDueTime(layer, next)));
        }
        else
        {
            m_sleepers[layer] = next;
        }
    });
}

void
LayeredSender::SendBunch(uint32_t layer)
{
    const uint16_t channel = GetChannelOf(layer);
    for (uint32_t i = 0; i < GetBunchLength(layer); ++i)
    {
        WireWriter wire;
        // A session carries one object, which takes its number from the session's group.
        LayeredHeader{GetDestination().Get(), i == 0, channel, GetSequence(channel)++, Now()}.Write(
            wire);
        WriteExtension(wire);
        SendDataAt(wire, GetChannelGroup(GetDestination(), channel), TakePlace(layer));
    }
}

void
LayeredSender::SkipBunch(uint32_t layer)
{
    GetSequence(GetChannelOf(layer)) += GetBunchLength(layer);
    for (uint32_t i = 0; i < GetBunchLength(layer) && GetContentSource() != nullptr; ++i)
    {
        GetContentSource()->NameSymbol(TakePlace(layer));
    }
}

PacketPlace
LayeredSender::TakePlace(uint32_t layer)
{
    return {layer,
            m_layersPackets[layer]++,
            layers.GetRateAt(layer),
            layers.GetLayerRates()[layer]};
}

std::vector<double>
LayeredSender::ListLayersForContent() const
{
    return layers.GetLayerRates();
}

void
LayeredSender::WakeHeardLayers()
{
    const Time now = Now();
    for (auto sleeper = m_sleepers.begin(); sleeper != m_sleepers.end();)
    {
        auto [layer, seconds] = *sleeper;
        if (!IsHeard(layer) && !IsKeptAwake(layer))
        {
            ++sleeper;
            continue;
        }
        sleeper = m_sleepers.erase(sleeper);
        Time departure;
        while ((departure = FromSeconds(GetDueTime(layer, seconds)) + DrawJitter()) < now)
        {
            // A receiver that was cut off by lost joins must find the gap.
            GetSequence(GetChannelOf(layer)) +=
                seconds >= m_channelsChangedAt ? GetBunchLength(layer) : 0;
            m_layersPackets[layer] += GetBunchLength(layer);
            seconds += GetGapFactor() * GetBunchPeriod(layer);
        }
        PlanBunch(layer, seconds, departure - now);
    }
}

bool
LayeredSender::IsHeard(uint32_t layer) const
{
    return GetEndpoint().Reaches(GetChannelGroup(GetDestination(), GetChannelOf(layer)));
}

bool
LayeredSender::IsKeptAwake(uint32_t layer) const
{
    return GetContentSource() != nullptr && GetContentSource()->KeepsAwake(layers.GetRateAt(layer));
}

uint32_t&
LayeredSender::GetSequence(uint16_t channel)
{
    m_sequences.resize(std::max<size_t>(m_sequences.size(), channel + 1));
    return m_sequences[channel];
}

double
LayeredSender::GetBunchPeriod(uint32_t layer) const
{
    return GetBunchLength(layer) * GetPacketSeconds(layers.GetLayerRates()[layer]);
}

} // namespace ns3::mcc
