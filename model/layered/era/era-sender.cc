// SPDX-License-Identifier: GPL-2.0-only

#include "era-sender.h"

#include "era-messages.h"
#include "era-receiver.h"

#include "ns3/mcc-protocol.h"
#include "ns3/uinteger.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(EraSender);

namespace
{
const bool REGISTERED = Protocol::Register(
    ProtocolBasis::RECONSTRUCTION,
    {"era",
     ProtocolKind::LAYERED,
     "Explicit Rate Adjustment: packet bunches and the TCP equation set the level",
     EraSender::GetTypeId(),
     EraReceiver::GetTypeId()});
}

TypeId
EraSender::GetTypeId()
{
    static const TypeId tid =
        WithBunchLength(WithLayers(TypeId("ns3::mcc::EraSender")
                                       .SetParent<LayeredSender>()
                                       .SetGroupName("Mcc")
                                       .AddConstructor<EraSender>(),
                                   "equal:100:20kbps"))
            .AddAttribute("AdaptationInterval",
                          "The time between a receiver's decisions (RAI).",
                          TimeValue(Seconds(1)),
                          MakeTimeAccessor(&EraSender::m_adaptationInterval),
                          MakeTimeChecker(MilliSeconds(1), Hours(1)))
            .AddAttribute("IntervalsPerAnnouncement",
                          "Adaptation intervals from one session announcement to the next.",
                          UintegerValue(1),
                          MakeUintegerAccessor(&EraSender::m_intervalsPerAnnouncement),
                          MakeUintegerChecker<uint32_t>(1, UINT16_MAX));
    return tid;
}

void
EraSender::OnStart()
{
    LayeredSender::OnStart();
    After(Seconds(Draw() * m_adaptationInterval.GetSeconds()), [this] { Announce(); });
}

void
EraSender::Announce()
{
    EraAnnouncement session;
    session.sender = GetEndpoint().GetAddress();
    session.baseLayerGroup = GetChannelGroup(GetDestination(), 0);
    session.port = GetPort();
    session.packetSize = GetPacketSize();
    session.bunchLength = bunchLength;
    session.objectLength = GetContentSource() != nullptr ? GetContentSource()->outline.fileSize : 0;
    session.adaptationInterval = m_adaptationInterval;
    session.layers = layers;
    WireWriter wire;
    session.Write(wire);
    GetEndpoint().Send(wire.GetPayload(), GetDestination());
    // No jitter: receivers take their clock from this packet.
    After(m_adaptationInterval * int64_t{m_intervalsPerAnnouncement}, [this] { Announce(); });
}

} // namespace ns3::mcc
