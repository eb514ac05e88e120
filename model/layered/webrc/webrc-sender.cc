// SPDX-License-Identifier: GPL-2.0-only

#include "webrc-sender.h"

#include "webrc-messages.h"
#include "webrc-receiver.h"

#include "ns3/layered-messages.h"
#include "ns3/mcc-protocol.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(WebrcSender);

namespace
{

const bool REGISTERED = Protocol::Register(
    ProtocolBasis::SPECIFICATION,
    {"webrc",
     ProtocolKind::LAYERED,
     "Wave and Equation Based Rate Control (RFC 3738): joins falling waves by the TCP equation",
     WebrcSender::GetTypeId(),
     WebrcReceiver::GetTypeId()});

} // namespace

TypeId
WebrcSender::GetTypeId()
{
    static const TypeId tid =
        WebrcReceiver::WithSessionAttributes(TypeId("ns3::mcc::WebrcSender")
                                                 .SetParent<FlowSender>()
                                                 .SetGroupName("Mcc")
                                                 .AddConstructor<WebrcSender>());
    return tid;
}

std::optional<AttributeFault>
WebrcSender::FindFault() const
{
    const auto fault = FlowSender::FindFault();
    return fault ? fault : WebrcReceiver::FindSessionFault({layers, GetPacketSize(), *this});
}

uint32_t
WebrcSender::GetHeaderSize() const
{
    return LayeredHeader::SIZE + WebrcHeader::SIZE;
}

void
WebrcSender::OnStart()
{
    const WebrcWaves waves(layers, GetPacketSize(), *this);
    m_rateTrace(8.0 * GetPacketSize() * waves.GetPeakRate(waves.activeWaves) *
                waves.GetMeanOverPeak());
    m_schedule.emplace(Now(), waves, [this] { return Draw(); });
    GetEndpoint().WatchReach([this] { WakeHeardChannels(); });
    BeginSlot();
}

void
WebrcSender::OnStop()
{
    m_rateTrace(0);
}

void
WebrcSender::BeginSlot()
{
    m_schedule->BeginSlot();
    After(m_schedule->GetSlotEnd() - Now(), [this] { BeginSlot(); });
    WakeHeardChannels();
}

void
WebrcSender::WakeHeardChannels()
{
    const Time now = Now();
    for (Run& run : m_schedule->GetRuns())
    {
        if (!run.isAwake && now < run.endsAt && IsHeard(run))
        {
            PlanPacket(run, m_schedule->Resume(run, now, DrawJitter()));
        }
    }
}

void
WebrcSender::PlanPacket(Run& run, const std::optional<Time>& departure)
{
    run.isAwake = departure.has_value();
    if (!departure)
    {
        return;
    }
    After(*departure - Now(), [this, &run, endsAt = run.endsAt.GetTimeStep()] {
        // By a clock that drifts, the slot that destroys the run may begin just before this.
        if (endsAt >= m_schedule->GetSlotEnd().GetTimeStep())
        {
            SendPacket(run);
        }
    });
}

void
WebrcSender::SendPacket(Run& run)
{
    const uint32_t sequence = run.TakeSequence();
    run.isAwake = IsHeard(run);
    if (run.isAwake)
    {
        WireWriter wire;
        LayeredHeader{GetDestination().Get(), false, run.channel, sequence, Now()}.Write(wire);
        m_schedule->GetHeader().Write(wire);
        SendData(wire, GetChannelGroup(GetDestination(), run.channel));
        PlanPacket(run, m_schedule->GetDeparture(run, DrawJitter()));
    }
}

bool
WebrcSender::IsHeard(const Run& run) const
{
    return GetEndpoint().Reaches(GetChannelGroup(GetDestination(), run.channel));
}

} // namespace ns3::mcc
