// SPDX-License-Identifier: GPL-2.0-only

#include "layered-sender.h"

#include "reversed-bits.h"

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
    m_rateTrace(layers.GetRateAt(layers.GetCount()));

    // Staggered so that the bunches of the layers held at any level do not arrive in a burst.
    const double sessionPhase = Draw();
    for (uint32_t layer = 0; layer < layers.GetCount(); ++layer)
    {
        const double phase = std::fmod(sessionPhase + ReverseBits(layer), 1.0);
        PlanBunch(layer, Simulator::Now().GetSeconds() + phase * GetBunchPeriod(layer));
    }
}

void
LayeredSender::OnStop()
{
    m_rateTrace(0);
}

void
LayeredSender::PlanBunch(uint32_t layer, double seconds)
{
    After(DrawWaitUntil(seconds), [this, layer, seconds] {
        SendBunch(layer);
        PlanBunch(layer, seconds + GetGapFactor() * GetBunchPeriod(layer));
    });
}

void
LayeredSender::SendBunch(uint32_t layer)
{
    const uint16_t channel = GetChannelOf(layer);
    m_sequences.resize(std::max<size_t>(m_sequences.size(), channel + 1));
    const Ipv4Address group = GetChannelGroup(GetDestination(), channel);
    if (SkipUnheard(group, bunchLength))
    {
        m_sequences[channel] += bunchLength;
        return;
    }
    for (uint32_t i = 0; i < bunchLength; ++i)
    {
        WireWriter wire;
        // A session carries one object, which takes its number from the session's group.
        LayeredHeader{GetDestination().Get(),
                      i == 0,
                      channel,
                      m_sequences[channel]++,
                      Simulator::Now()}
            .Write(wire);
        WriteExtension(wire);
        SendData(wire, group);
    }
}

double
LayeredSender::GetBunchPeriod(uint32_t layer) const
{
    return bunchLength * GetPacketSeconds(layers.GetLayerRates()[layer]);
}

} // namespace ns3::mcc
