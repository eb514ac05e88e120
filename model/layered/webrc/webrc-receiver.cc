// SPDX-License-Identifier: GPL-2.0-only

#include "webrc-receiver.h"

#include "webrc-messages.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/uinteger.h"

#include <string>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(WebrcReceiver);

TypeId
WebrcReceiver::GetTypeId()
{
    static const TypeId tid =
        WithSessionAttributes(TypeId("ns3::mcc::WebrcReceiver")
                                  .SetParent<LayeredReceiver>()
                                  .SetGroupName("Mcc")
                                  .AddConstructor<WebrcReceiver>())
            .AddAttribute("PacketSize",
                          "Bytes of a data packet on the wire, with PPP, IP and UDP.",
                          UintegerValue(512),
                          MakeUintegerAccessor(&WebrcReceiver::packetSize),
                          MakeUintegerChecker<uint32_t>(1, MAX_WIRE_SIZE))
            .AddAttribute("MaxReceptionRate",
                          "MRR_b: the most that the receiver is willing to take.",
                          DataRateValue(DataRate("100Gbps")),
                          MakeDataRateAccessor(&WebrcReceiver::maxReceptionRate),
                          MakeDataRateChecker())
            .AddAttribute("EpochsPerSlot",
                          "TSD / EL: how often in a slot the receiver decides whether to join.",
                          UintegerValue(20),
                          MakeUintegerAccessor(&WebrcReceiver::epochsPerSlot),
                          MakeUintegerChecker<uint32_t>(2, 1000))
            .AddAttribute("Alpha",
                          "The weight of a new RTT sample, if the samples do not vary.",
                          DoubleValue(0.25),
                          MakeDoubleAccessor(&WebrcReceiver::alpha),
                          MakeDoubleChecker<double>(0.001, 0.999))
            .AddAttribute("Nu",
                          "The share of recent loss that a slot moves into the long-term estimate.",
                          DoubleValue(0.3),
                          MakeDoubleAccessor(&WebrcReceiver::nu),
                          MakeDoubleChecker<double>(0.001, 0.999))
            .AddAttribute("Delta",
                          "The weight of each loss event.",
                          DoubleValue(0.3),
                          MakeDoubleAccessor(&WebrcReceiver::delta),
                          MakeDoubleChecker<double>(0.001, 0.999))
            .AddAttribute("CheckStartUpRate",
                          "In start-up, wait an epoch after each join, and stop if the rate lags.",
                          BooleanValue(true),
                          MakeBooleanAccessor(&WebrcReceiver::checksStartUpRate),
                          MakeBooleanChecker())
            .AddAttribute("WaitForFallingRate",
                          "After start-up, join only once the received rate is below its peak.",
                          BooleanValue(true),
                          MakeBooleanAccessor(&WebrcReceiver::waitsForFallingRate),
                          MakeBooleanChecker())
            .AddAttribute("PacketsThatProveLoss",
                          "WEBRC's own ReorderThreshold, which holds while that attribute is 0.",
                          UintegerValue(3),
                          MakeUintegerAccessor(&WebrcReceiver::m_packetsThatProveLoss),
                          MakeUintegerChecker<uint32_t>(1, 64))
            .AddAttribute(
                "BaseLossLimit",
                "The loss over three slots of the base channel alone that ends a session.",
                DoubleValue(0.5),
                MakeDoubleAccessor(&WebrcReceiver::baseLossLimit),
                MakeDoubleChecker<double>(0, 1))
            .AddAttribute("RejoinDelay",
                          "How long a receiver that had to leave the session waits to start anew.",
                          TimeValue(Seconds(10)),
                          MakeTimeAccessor(&WebrcReceiver::m_rejoinDelay),
                          MakeTimeChecker(Time()));
    return tid;
}

TypeId
WebrcReceiver::WithSessionAttributes(TypeId type)
{
    return WithLayers(type, "equal:1:10Mbps")
        .AddAttribute("BasePacketRate",
                      "BCR_P: the base channel's packets a second as a slot begins.",
                      DoubleValue(1),
                      MakeDoubleAccessor(&WebrcReceiver::baseRate),
                      MakeDoubleChecker<double>(0.01, 1e6))
        .AddAttribute("SlotDuration",
                      "TSD: the time from one wave to the next.",
                      TimeValue(Seconds(10)),
                      MakeTimeAccessor(&WebrcReceiver::slotDuration),
                      MakeTimeChecker(MilliSeconds(10), Hours(1)))
        .AddAttribute("QuiescentDuration",
                      "QD: the least time for which a channel is silent after its wave.",
                      TimeValue(Seconds(300)),
                      MakeTimeAccessor(&WebrcReceiver::quiescentDuration),
                      MakeTimeChecker(MilliSeconds(10), Hours(24)))
        .AddAttribute("Decay",
                      "P: the share of a channel's rate that is left after one slot.",
                      DoubleValue(0.75),
                      MakeDoubleAccessor(&WebrcReceiver::decay),
                      MakeDoubleChecker<double>(0.1, 0.99));
}

std::optional<AttributeFault>
WebrcReceiver::FindSessionFault(const WebrcWaves& waves)
{
    if (waves.limit < waves.settings.baseRate)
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

std::optional<AttributeFault>
WebrcReceiver::FindFault() const
{
    if (static_cast<double>(maxReceptionRate.GetBitRate()) < 8.0 * packetSize * baseRate)
    {
        return AttributeFault{"MaxReceptionRate", "it is less than the base channel's rate"};
    }
    const auto fault = FindSessionFault({layers, packetSize, *this});
    return fault ? fault : LayeredReceiver::FindFault();
}

void
WebrcReceiver::OnStart()
{
    packetsThatEndWave = IsReorderThresholdSet() ? GetReorderThreshold() : 1;
    m_controller.emplace(Now(), layers, *this);
    if (!IsSelfish()) // which has nothing to decide
    {
        m_epoch.Set(m_controller->GetEpochLength());
    }
    FollowController();
}

std::optional<LayeredHeader>
WebrcReceiver::ReadLayeredHeader(WireReader& wire) const
{
    WireReader copy = wire; // OnData() reads the slot from the same header
    const auto header = WebrcHeader::Read(copy);
    return header
               ? std::optional(
                     LayeredHeader{header->session, false, header->channel, header->sequence, {}})
               : std::nullopt;
}

void
WebrcReceiver::OnData(const LayeredArrival& arrival, WireReader& extension)
{
    const auto header = Vet(WebrcHeader::Read(extension));
    if (!header)
    {
        return;
    }
    if (const uint32_t missing = m_controller->OnPacket(arrival, *header))
    {
        m_lostTrace(missing);
    }
    FollowController();
}

void
WebrcReceiver::OnEpoch()
{
    m_epoch.Set(m_controller->GetEpochLength());
    m_controller->OnEpoch(Now());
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
        m_joinTimeout.Set(*deadline - Now());
    }
}

uint32_t
WebrcReceiver::GetHeaderSize() const
{
    return WebrcHeader::SIZE;
}

uint32_t
WebrcReceiver::GetOwnReorderThreshold() const
{
    return m_packetsThatProveLoss;
}

uint16_t
WebrcReceiver::GetChannelOf(uint32_t layer) const
{
    return m_controller->GetChannelOf(layer);
}

LayeredReceiver::Offer
WebrcReceiver::GetOffer() const
{
    const WebrcWaves waves(layers, packetSize, *this);
    return {static_cast<uint32_t>(waves.cycleSlots + 1),
            waves.activeWaves + 1,
            8.0 * packetSize * waves.GetPeakRate(waves.activeWaves) * waves.GetMeanOverPeak()};
}

double
WebrcReceiver::GetSubscribedRate() const
{
    return GetLevel() == 0 ? 0 : 8.0 * packetSize * m_controller->GetSubscribedRate(Now());
}

} // namespace ns3::mcc
