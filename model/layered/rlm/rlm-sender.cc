// SPDX-License-Identifier: GPL-2.0-only

#include "rlm-sender.h"

#include "rlm-messages.h"
#include "rlm-receiver.h"

#include "ns3/mcc-protocol.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(RlmSender);

namespace
{

const bool REGISTERED = Protocol::Register(
    ProtocolBasis::AUTHORS_CODE,
    {"rlm",
     ProtocolKind::LAYERED,
     "Receiver-driven Layered Multicast: join experiments, with timers that back off on loss",
     RlmSender::GetTypeId(),
     RlmReceiver::GetTypeId()});

} // namespace

TypeId
RlmSender::GetTypeId()
{
    static const TypeId tid =
        WithGapSpread(RlmReceiver::WithSessionAttributes(TypeId("ns3::mcc::RlmSender")
                                                             .SetParent<LayeredSender>()
                                                             .SetGroupName("Mcc")
                                                             .AddConstructor<RlmSender>()),
                      0.5);
    return tid;
}

void
RlmSender::OnPacket(const Payload& packet, Ipv4Address /*source*/)
{
    if (Vet(RlmAnnouncement::Read(packet)))
    {
        GetEndpoint().Send(packet, GetDestination());
    }
}

} // namespace ns3::mcc
