// SPDX-License-Identifier: GPL-2.0-only

#include "webrc-sender.h"

#include "webrc-messages.h"
#include "webrc-receiver.h"

#include "ns3/layered-messages.h"
#include "ns3/mcc-protocol.h"
#include "ns3/mcc-seconds.h"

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
    return WebrcHeader::SIZE;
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

std::vector<double>
WebrcSender::ListLayersForContent() const
{
    const WebrcWaves waves(layers, GetPacketSize(), *this);
    std::vector<double> rates;
    for (uint32_t layer = 0; layer <= waves.activeWaves; ++layer)
    {
        rates.push_back(8.0 * GetPacketSize() * waves.CountPacketsOf(layer) /
                        ToSeconds(slotDuration));
    }
    return rates;
}

void
WebrcSender::BeginSlot()
{
    m_schedule->BeginSlot();
    m_layersPackets.resize(m_schedule->GetRuns().size());
    for (uint32_t layer = 0; layer < m_layersPackets.size(); ++layer) // count what slept too
    {
        const double due =
            static_cast<double>(m_begunSlots) * m_schedule->GetWaves().CountPacketsOf(layer);
        m_layersPackets[layer] = std::max(m_layersPackets[layer], static_cast<uint64_t>(due));
    }
    ++m_begunSlots;
    After(m_schedule->GetSlotEnd() - Now(), [this] { BeginSlot(); });
    WakeHeardChannels();
}

void
WebrcSender::WakeHeardChannels()
{
    const Time now = Now();
    for (Run& run : m_schedule->GetRuns())
    {
        if (!run.isAwake && now < run.endsAt && (IsHeard(run) || IsKeptAwake(run)))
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
    const PacketPlace place = GetContentSource() != nullptr ? TakePlace(run) : PacketPlace{};
    const bool isHeard = IsHeard(run);
    if (isHeard)
    {
        WireWriter wire;
        const uint16_t slot = m_schedule->GetHeader().slot;
        WebrcHeader{slot, run.channel, sequence, GetDestination().Get(), m_symbols++}.Write(wire);
        SendDataAt(wire, GetChannelGroup(GetDestination(), run.channel), place);
    }
    else if (GetContentSource() != nullptr)
    {
        GetContentSource()->NameSymbol(place);
    }
    const bool goesOn = isHeard || IsKeptAwake(run);
    PlanPacket(run, goesOn ? m_schedule->GetDeparture(run, DrawJitter()) : std::nullopt);
}

PacketPlace
WebrcSender::TakePlace(const Run& run)
{
    const WebrcWaves& waves = m_schedule->GetWaves();
    const uint32_t layer = m_schedule->GetLayer(run);
    const double bits =
        8.0 * GetPacketSize() * waves.GetDecayOver(Now() - m_schedule->GetSlotEnd() + slotDuration);
    const double below = bits * waves.GetPeakRateBelow(layer);
    return {layer, m_layersPackets[layer]++, below, bits * waves.GetPeakRate(layer) - below};
}

bool
WebrcSender::IsKeptAwake(const Run& run) const
{
    return GetContentSource() != nullptr &&
           GetContentSource()->KeepsAwake(
               8.0 * GetPacketSize() * decay *
               m_schedule->GetWaves().GetPeakRateBelow(m_schedule->GetLayer(run)));
}

bool
WebrcSender::IsHeard(const Run& run) const
{
    return GetEndpoint().Reaches(GetChannelGroup(GetDestination(), run.channel));
}

} // namespace ns3::mcc
