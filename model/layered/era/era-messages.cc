// SPDX-License-Identifier: GPL-2.0-only

#include "era-messages.h"

#include "ns3/ssm-channel.h"

#include <algorithm>
#include <vector>

namespace ns3::mcc
{

namespace
{
constexpr uint32_t MAGIC = 0x53414d31; // "SAM1"
}

void
EraAnnouncement::Write(WireWriter& wire) const
{
    wire.U32(MAGIC)
        .Address(sender)
        .Address(baseLayerGroup)
        .U16(port)
        .U16(packetSize)
        .U16(bunchLength);
    wire.U64(objectLength).Nanoseconds(adaptationInterval).U16(layers.GetCount());
    // As runs of equal rates, so that a hundred equal layers take ten bytes.
    const std::vector<double>& rates = layers.GetLayerRates();
    for (auto run = rates.begin(); run != rates.end();)
    {
        const auto end =
            std::find_if(run, rates.end(), [run](double rate) { return rate != *run; });
        wire.U16(end - run).Real(*run);
        run = end;
    }
}

std::optional<EraAnnouncement>
EraAnnouncement::Read(const Payload& packet)
{
    WireReader wire(packet);
    if (wire.U32() != MAGIC)
    {
        return {};
    }
    EraAnnouncement session;
    session.sender = wire.Address();
    session.baseLayerGroup = wire.Address();
    session.port = wire.U16();
    session.packetSize = wire.U16();
    session.bunchLength = wire.U16();
    session.objectLength = wire.U64();
    session.adaptationInterval = wire.Nanoseconds();
    const uint16_t count = wire.U16();
    std::vector<double> rates;
    while (rates.size() < count && wire.IsValid())
    {
        const uint16_t run = wire.U16();
        rates.insert(rates.end(), run, wire.Real());
    }
    const bool canBeJoined = session.port != 0 && IsRoutedGroup(session.baseLayerGroup) &&
                             IsRoutedGroup(Ipv4Address(session.baseLayerGroup.Get() + count - 1));
    if (!wire.IsValid() || rates.size() != count || LayerPlan::FindFault(rates) || !canBeJoined ||
        session.packetSize == 0 || session.bunchLength < 2 || session.adaptationInterval.IsZero())
    {
        return {};
    }
    session.layers = LayerPlan::Listed(rates);
    return session;
}

} // namespace ns3::mcc
