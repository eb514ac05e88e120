// SPDX-License-Identifier: GPL-2.0-only

#include "flexicast-sender.h"

#include "flexicast-receiver.h"

#include "ns3/mcc-protocol.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(FlexicastSender);

namespace
{

constexpr int64_t REVIEW_MS = 250;

const bool REGISTERED =
    Protocol::Register(ProtocolBasis::RECONSTRUCTION,
                       {"flexicast",
                        ProtocolKind::SINGLE_RATE,
                        "The least of all CUBIC windows, and unicast for slow receivers",
                        FlexicastSender::GetTypeId(),
                        FlexicastReceiver::GetTypeId()});

} // namespace

TypeId
FlexicastSender::GetTypeId()
{
    static const TypeId tid =
        FlexicastReceiver::WithAckEvery(TypeId("ns3::mcc::FlexicastSender")
                                            .SetParent<FlowSender>()
                                            .SetGroupName("Mcc")
                                            .AddConstructor<FlexicastSender>(),
                                        MakeUintegerAccessor(&FlexicastSender::ackEvery))
            .AddAttribute(
                "MinRate",
                "A receiver that holds the group below this is served by unicast instead.",
                DataRateValue(DataRate(0)),
                MakeDataRateAccessor(&FlexicastSender::minRate),
                MakeDataRateChecker())
            .AddAttribute(
                "MaxRate",
                "The group's rate never grows beyond this, even if nothing else holds it back.",
                DataRateValue(DataRate("100Mbps")),
                MakeDataRateAccessor(&FlexicastSender::maxRate),
                MakeDataRateChecker());
    return tid;
}

std::optional<AttributeFault>
FlexicastSender::FindFault() const
{
    if (maxRate <= minRate)
    {
        return AttributeFault{"MaxRate", "it must be more than MinRate"};
    }
    return FlowSender::FindFault();
}

uint32_t
FlexicastSender::GetHeaderSize() const
{
    return FlexicastPacket::SIZE;
}

bool
FlexicastSender::RepairsItsLosses() const
{
    return true;
}

void
FlexicastSender::OnStart()
{
    m_start = Now();
    TimeValue jitter;
    GetAttribute("SendJitter", jitter);
    // That attribute suits the slowest link, whose receiver may not be on the group.
    const auto drawJitter = [this, most = Max(jitter.Get(), Time())](Time longest) {
        return FromSeconds(Draw() * ToSeconds(Min(longest, most)));
    };
    const auto send = [this](const FlexicastPacket& packet, Ipv4Address to) { Send(packet, to); };
    m_controller.emplace(GetTime(),
                         *this,
                         FlexicastController::Host{GetPacketSize(),
                                                   GetDestination(),
                                                   GetContentSource(),
                                                   send,
                                                   drawJitter});
    Send({FlexicastPacket::INVITATION}, GetDestination());
    After(MilliSeconds(REVIEW_MS), [this] { Review(); });
}

void
FlexicastSender::OnStop()
{
    m_rateTrace(0);
}

Time
FlexicastSender::GetTime() const
{
    return Now() - m_start;
}

void
FlexicastSender::Send(const FlexicastPacket& packet, Ipv4Address destination)
{
    WireWriter wire = packet.Write();
    if (packet.IsData())
    {
        m_sentTrace(GetPacketSize());
        m_repairShare.Set(packet.isRepair ? 1 : 0);
        wire.PadPayloadTo(GetPacketSize() - std::min(GetOverhead(), GetPacketSize()))
            .Trailer(packet.symbol);
    }
    if (packet.type == FlexicastPacket::GROUP_DATA)
    {
        m_groupRate.OnPacket(packet.sentAt, GetPacketSize(), MilliSeconds(REVIEW_MS));
    }
    GetEndpoint().Send(wire.GetPayload(), destination);
}

void
FlexicastSender::OnPacket(const Payload& packet, Ipv4Address source)
{
    if (const auto feedback = Vet(FlexicastFeedback::Read(packet)))
    {
        m_controller->OnFeedback(GetTime(), source, *feedback);
        SetDeadline();
    }
}

void
FlexicastSender::OnDeadline()
{
    m_controller->OnDeadline(GetTime());
    SetDeadline();
}

void
FlexicastSender::SetDeadline()
{
    if (const Time deadline = m_controller->GetDeadline(); deadline != Time::Max())
    {
        m_deadline.Set(deadline - GetTime());
    }
}

void
FlexicastSender::Review()
{
    const auto [packets, rtt, evicted] = m_controller->OnReview(GetTime());
    m_rateTrace(packets > 0 ? m_groupRate.Get(MilliSeconds(REVIEW_MS)).value_or(0) : 0);
    if (rtt)
    {
        m_rttTrace(*rtt);
    }
    SetDeadline();
    After(MilliSeconds(REVIEW_MS), [this] { Review(); });
}

} // namespace ns3::mcc
