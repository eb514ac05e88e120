// SPDX-License-Identifier: GPL-2.0-only

#include "webrc-session.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/mcc-protocol.h"
#include "ns3/mcc-seconds.h"
#include "ns3/uinteger.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(WebrcSender);
NS_OBJECT_ENSURE_REGISTERED(WebrcReceiver);

namespace
{

constexpr const char* DEFAULT_LAYERS = "equal:1:10Mbps";
/** The layered header has CN and PSN. CTSI follows it. */
constexpr uint32_t HEADER_SIZE = LayeredHeader::SIZE + 2;

const bool REGISTERED = Protocol::Register(
    ProtocolBasis::SPECIFICATION,
    {"webrc",
     ProtocolKind::LAYERED,
     "Wave and Equation Based Rate Control (RFC 3738): joins falling waves by the TCP equation",
     WebrcSender::GetTypeId(),
     WebrcReceiver::GetTypeId()});

/** Of the layers only their total counts, as the sender's limit. */
WebrcWaves
MakeWaves(const WebrcInputs& inputs, const LayerPlan& layers, uint32_t packetSize)
{
    return {inputs, layers.GetRateAt(layers.GetCount()) / (8.0 * packetSize)};
}

std::optional<AttributeFault>
FindFaultOf(const WebrcWaves& waves)
{
    if (waves.limit < waves.baseRate)
    {
        return AttributeFault{"Layers",
                              "their total is the sender's limit, and is less than the base "
                              "channel's BasePacketRate"};
    }
    if (waves.cycleSlots >= LayerPlan::MAX_LAYERS)
    {
        return AttributeFault{
            waves.activeWaves > waves.quiescentSlots ? "Decay" : "QuiescentDuration",
            "the active and quiescent waves need " + std::to_string(waves.cycleSlots + 1) +
                " channels with the base channel, and a session has at most " +
                std::to_string(LayerPlan::MAX_LAYERS)};
    }
    return {};
}

} // namespace

TypeId
WebrcSender::GetTypeId()
{
    static const TypeId tid = WithInputs(WithLayers(TypeId("ns3::mcc::WebrcSender")
                                                        .SetParent<FlowSender>()
                                                        .SetGroupName("Mcc")
                                                        .AddConstructor<WebrcSender>(),
                                                    DEFAULT_LAYERS));
    return tid;
}

std::optional<AttributeFault>
WebrcSender::FindFault() const
{
    const auto fault = FlowSender::FindFault();
    return fault ? fault : FindFaultOf(MakeWaves(*this, layers, GetPacketSize()));
}

uint32_t
WebrcSender::GetHeaderSize() const
{
    return HEADER_SIZE;
}

void
WebrcSender::OnStart()
{
    m_waves = MakeWaves(*this, layers, GetPacketSize());
    const double meanOverPeak = (decay - 1) / std::log(decay);
    m_rateTrace(8.0 * GetPacketSize() * m_waves->GetPeakRate(m_waves->activeWaves) * meanOverPeak);

    // Anywhere in the cycle, or sessions that start together would have their waves together.
    m_slot = static_cast<uint64_t>(Draw() * static_cast<double>(m_waves->cycleSlots));
    m_slotEnd = Simulator::Now() - FromSeconds(Draw() * ToSeconds(slotDuration));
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
    const Time begin = m_slotEnd;
    m_slotEnd += slotDuration;
    ++m_slot;

    const uint64_t perSlot = m_waves->basePackets;
    const uint64_t slotsUntilWrap = std::max<uint64_t>((uint64_t{1} << 32) / perSlot, 1);
    m_base = {m_waves->GetChannel(0, m_slot),
              begin,
              0,
              static_cast<uint32_t>(m_slot % slotsUntilWrap * perSlot),
              0,
              static_cast<int64_t>(perSlot),
              m_slotEnd};

    if (!m_runs.empty())
    {
        m_runs.pop_front();
    }
    const auto first = static_cast<int64_t>(
        m_waves->CountPacketsUntil(-ToSeconds(slotDuration) * m_waves->activeWaves));
    while (m_runs.size() < m_waves->activeWaves)
    {
        // A wave's last packet is number -1, which is the highest PSN. Without an offset of its
        // own, a receiver would wait equally long for each wave and take that for part of its RTT.
        const Time end = m_slotEnd + slotDuration * static_cast<int64_t>(m_runs.size());
        m_runs.push_back(
            {m_waves->GetChannel(m_runs.size() + 1, m_slot), end, Draw(), 0, first, 0, end});
    }
    After(m_slotEnd - Simulator::Now(), [this] { BeginSlot(); });
    WakeHeardChannels();
}

void
WebrcSender::WakeHeardChannels()
{
    Wake(m_base);
    for (Run& run : m_runs)
    {
        Wake(run);
    }
}

void
WebrcSender::Wake(Run& run)
{
    if (run.isAwake || Simulator::Now() >= run.endsAt || !IsHeard(run))
    {
        return;
    }
    // A packet that was due just now may still be held back by its jitter.
    const Time jitter = Min(DrawJitter(), slotDuration);
    const double gone =
        m_waves->CountPacketsUntil(ToSeconds(Simulator::Now() - jitter - run.origin)) - run.offset;
    run.next = std::max(run.next, static_cast<int64_t>(std::ceil(gone)));
    PlanPacket(run, jitter);
}

void
WebrcSender::PlanPacket(Run& run, Time jitter)
{
    run.isAwake = run.next < run.end;
    if (!run.isAwake)
    {
        return;
    }
    const Time due =
        run.origin + FromSeconds(m_waves->GetSecondsOf(static_cast<double>(run.next) + run.offset));
    // No jitter takes a packet past the end of its run, where receivers would count it as lost.
    const Time departure = Min(due + jitter, run.endsAt - TimeStep(1));
    After(Max(departure - Simulator::Now(), Time()), [this, &run] {
        const uint32_t sequence = run.sequenceAtOrigin + static_cast<uint32_t>(run.next++);
        run.isAwake = IsHeard(run);
        if (run.isAwake)
        {
            WireWriter wire;
            LayeredHeader{GetDestination().Get(), false, run.channel, sequence, Simulator::Now()}
                .Write(wire);
            wire.U16(m_slot % m_waves->cycleSlots);
            SendData(wire, GetChannelGroup(GetDestination(), run.channel));
            PlanPacket(run, DrawJitter());
        }
    });
}

bool
WebrcSender::IsHeard(const Run& run) const
{
    return GetEndpoint().Reaches(GetChannelGroup(GetDestination(), run.channel));
}

TypeId
WebrcReceiver::GetTypeId()
{
    static const WebrcOptions defaults;
    static const TypeId tid =
        WithInputs(WithLayers(TypeId("ns3::mcc::WebrcReceiver")
                                  .SetParent<LayeredReceiver>()
                                  .SetGroupName("Mcc")
                                  .AddConstructor<WebrcReceiver>(),
                              DEFAULT_LAYERS))
            .AddAttribute("PacketSize",
                          "Bytes of a data packet on the wire, with PPP, IP and UDP.",
                          UintegerValue(512),
                          MakeUintegerAccessor(&WebrcReceiver::m_packetSize),
                          MakeUintegerChecker<uint32_t>(1, MAX_WIRE_SIZE))
            .AddAttribute("MaxReceptionRate",
                          "MRR_b: the most that the receiver is willing to take.",
                          DataRateValue(DataRate("100Gbps")),
                          MakeDataRateAccessor(&WebrcReceiver::m_maxRate),
                          MakeDataRateChecker())
            .AddAttribute("EpochsPerSlot",
                          "TSD / EL: how often in a slot the receiver decides whether to join.",
                          UintegerValue(defaults.epochsPerSlot),
                          MakeUintegerAccessor(&WebrcOptions::epochsPerSlot),
                          MakeUintegerChecker<uint32_t>(2, 1000))
            .AddAttribute("Alpha",
                          "The weight of a new RTT sample, if the samples do not vary.",
                          DoubleValue(defaults.alpha),
                          MakeDoubleAccessor(&WebrcOptions::alpha),
                          MakeDoubleChecker<double>(0.001, 0.999))
            .AddAttribute("Nu",
                          "The share of recent loss that a slot moves into the long-term estimate.",
                          DoubleValue(defaults.nu),
                          MakeDoubleAccessor(&WebrcOptions::nu),
                          MakeDoubleChecker<double>(0.001, 0.999))
            .AddAttribute("Delta",
                          "The weight of each loss event.",
                          DoubleValue(defaults.delta),
                          MakeDoubleAccessor(&WebrcOptions::delta),
                          MakeDoubleChecker<double>(0.001, 0.999))
            .AddAttribute("CheckStartUpRate",
                          "In start-up, wait an epoch after each join, and stop if the rate lags.",
                          BooleanValue(defaults.checksStartUpRate),
                          MakeBooleanAccessor(&WebrcOptions::checksStartUpRate),
                          MakeBooleanChecker())
            .AddAttribute("WaitForFallingRate",
                          "After start-up, join only once the received rate is below its peak.",
                          BooleanValue(defaults.waitsForFallingRate),
                          MakeBooleanAccessor(&WebrcOptions::waitsForFallingRate),
                          MakeBooleanChecker())
            .AddAttribute("PacketsThatProveLoss",
                          "The later packets, of any channel, after which a missing one is lost.",
                          UintegerValue(defaults.packetsThatProveLoss),
                          MakeUintegerAccessor(&WebrcOptions::packetsThatProveLoss),
                          MakeUintegerChecker<uint32_t>(1, 64))
            .AddAttribute(
                "BaseLossLimit",
                "The loss over three slots of the base channel alone that ends a session.",
                DoubleValue(defaults.baseLossLimit),
                MakeDoubleAccessor(&WebrcOptions::baseLossLimit),
                MakeDoubleChecker<double>(0, 1))
            .AddAttribute("RejoinDelay",
                          "How long a receiver that had to leave the session waits to start anew.",
                          TimeValue(Seconds(10)),
                          MakeTimeAccessor(&WebrcReceiver::m_rejoinDelay),
                          MakeTimeChecker(Time()));
    return tid;
}

std::optional<AttributeFault>
WebrcReceiver::FindFault() const
{
    if (static_cast<double>(m_maxRate.GetBitRate()) < 8.0 * m_packetSize * baseRate)
    {
        return AttributeFault{"MaxReceptionRate", "it is less than the base channel's rate"};
    }
    const auto fault = FindFaultOf(MakeWaves(*this, layers, m_packetSize));
    return fault ? fault : LayeredReceiver::FindFault();
}

void
WebrcReceiver::OnStart()
{
    m_controller.emplace(MakeWaves(*this, layers, m_packetSize),
                         *this,
                         static_cast<double>(m_maxRate.GetBitRate()) / (8.0 * m_packetSize),
                         Simulator::Now());
    m_epoch.Set(m_controller->GetEpochLength());
    FollowController();
}

void
WebrcReceiver::OnStop()
{
    m_epoch.Cancel();
    m_joinTimeout.Cancel();
    LayeredReceiver::OnStop();
}

void
WebrcReceiver::OnData(const LayeredArrival& arrival, WireReader& extension)
{
    if (const uint32_t missing = m_controller->OnPacket(Simulator::Now(), arrival, extension.U16()))
    {
        m_lostTrace(missing);
    }
    FollowController();
}

void
WebrcReceiver::OnEpoch()
{
    m_epoch.Set(m_controller->GetEpochLength());
    m_controller->OnEpoch(Simulator::Now());
    if (const auto rtt = m_controller->GetRtt())
    {
        m_rttTrace(*rtt);
    }
    if (const auto loss = m_controller->GetLossRate())
    {
        m_lossEstimateTrace(*loss);
    }
    if (m_controller->GetLevel() == GetLevel())
    {
        m_rateTrace(GetSubscribedRate()); // the waves have fallen
    }
    FollowController();
}

void
WebrcReceiver::OnJoinTimeout()
{
    m_controller->OnJoinTimeout();
    FollowController();
}

// The channels never change without the level: a new slot takes a wave away, if any is held.
void
WebrcReceiver::FollowController()
{
    const uint32_t level = m_controller->GetLevel();
    if (level == GetLevel())
    {
        return;
    }
    const bool hasJoined = level > GetLevel();
    SetLevel(level, m_controller->GetReason());
    if (level == 0)
    {
        m_epoch.Cancel();
        m_joinTimeout.Cancel();
        After(m_rejoinDelay, [this] { OnStart(); });
    }
    else if (const auto deadline = m_controller->GetJoinDeadline(); deadline && hasJoined)
    {
        m_joinTimeout.Set(*deadline - Simulator::Now());
    }
}

uint32_t
WebrcReceiver::GetHeaderSize() const
{
    return HEADER_SIZE;
}

uint16_t
WebrcReceiver::GetChannelOf(uint32_t layer) const
{
    return m_controller->GetChannelOf(layer);
}

double
WebrcReceiver::GetSubscribedRate() const
{
    return GetLevel() == 0 ? 0
                           : 8.0 * m_packetSize * m_controller->GetSubscribedRate(Simulator::Now());
}

} // namespace ns3::mcc
