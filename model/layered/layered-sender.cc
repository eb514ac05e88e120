// SPDX-License-Identifier: GPL-2.0-only

#include "layered-sender.h"

#include <cmath>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(LayeredSender);

namespace
{

/** 0, 1/2, 1/4, 3/4, 1/8, ...: however many of these are taken, they are spread evenly. */
double
ReverseBits(uint32_t index)
{
    double fraction = 0;
    for (int place = -1; index > 0; index >>= 1, --place)
    {
        fraction += std::ldexp(index & 1, place);
    }
    return fraction;
}

} // namespace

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
    if (const auto cause = LayerPlan::FindFault(m_layers.GetLayerRates()))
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
    m_rateTrace(m_layers.GetRateAt(m_layers.GetCount()));
    m_sequences.assign(m_layers.GetCount(), 0);
    // Staggered so that the bunches of the layers held at any level do not arrive in a burst.
    const double sessionPhase = Draw();
    for (uint32_t layer = 0; layer < m_layers.GetCount(); ++layer)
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
        PlanBunch(layer, seconds + GetBunchPeriod(layer));
    });
}

void
LayeredSender::SendBunch(uint32_t layer)
{
    const auto channel = static_cast<uint16_t>(layer);
    for (uint32_t i = 0; i < m_bunchLength; ++i)
    {
        WireWriter wire;
        // A session carries one object, which takes its number from the session's group.
        LayeredHeader{GetDestination().Get(),
                      i == 0,
                      channel,
                      m_sequences[channel]++,
                      Simulator::Now()}
            .Write(wire);
        SendData(wire, GetChannelGroup(GetDestination(), channel));
    }
}

double
LayeredSender::GetBunchPeriod(uint32_t layer) const
{
    return m_bunchLength * GetPacketSeconds(m_layers.GetLayerRates()[layer]);
}

} // namespace ns3::mcc
