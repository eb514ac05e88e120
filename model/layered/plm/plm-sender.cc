// SPDX-License-Identifier: GPL-2.0-only

#include "plm-sender.h"

#include "plm-receiver.h"

#include "ns3/mcc-protocol.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(PlmSender);

namespace
{

const bool REGISTERED =
    Protocol::Register(ProtocolBasis::AUTHORS_CODE,
                       {"plm",
                        ProtocolKind::LAYERED,
                        "Packet-pair Layered Multicast: pairs behind fair queueing set the level",
                        PlmSender::GetTypeId(),
                        PlmReceiver::GetTypeId()});

} // namespace

TypeId
PlmSender::GetTypeId()
{
    static const TypeId tid =
        WithGapSpread(PlmReceiver::WithSessionAttributes(TypeId("ns3::mcc::PlmSender")
                                                             .SetParent<LayeredSender>()
                                                             .SetGroupName("Mcc")
                                                             .AddConstructor<PlmSender>()),
                      0.5);
    return tid;
}

} // namespace ns3::mcc
