// SPDX-License-Identifier: GPL-2.0-only

#include "era-plus-sender.h"

#include "era-plus-controller.h"
#include "era-plus-receiver.h"

#include "ns3/mcc-protocol.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(EraPlusSender);

namespace
{

const bool REGISTERED = Protocol::Register(
    ProtocolBasis::ORIGINAL,
    {"era-plus",
     ProtocolKind::LAYERED,
     "ERA with a repaired estimate: one-way delays show what is free, and what TCP gets",
     EraPlusSender::GetTypeId(),
     EraPlusReceiver::GetTypeId()});

} // namespace

TypeId
EraPlusSender::GetTypeId()
{
    static const TypeId tid =
        EraPlusReceiver::WithSessionAttributes(TypeId("ns3::mcc::EraPlusSender")
                                                   .SetParent<LayeredSender>()
                                                   .SetGroupName("Mcc")
                                                   .AddConstructor<EraPlusSender>());
    return tid;
}

uint32_t
EraPlusSender::GetBunchLength(uint32_t layer) const
{
    return EraPlusController::GetBunchLength(layer);
}

double
EraPlusSender::GetDueTime(uint32_t layer, double seconds) const
{
    // Or a pair would meet the same packet of another session each time.
    return layer == 0 ? seconds + Draw() * GetPacketSeconds(layers.GetRateAt(1)) : seconds;
}

} // namespace ns3::mcc
