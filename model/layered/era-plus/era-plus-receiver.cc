// SPDX-License-Identifier: GPL-2.0-only

#include "era-plus-receiver.h"

#include "ns3/double.h"
#include "ns3/mcc-compat.h"
#include "ns3/mcc-seconds.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(EraPlusReceiver);

TypeId
EraPlusReceiver::GetTypeId()
{
    static const TypeId tid =
        WithSessionAttributes(TypeId("ns3::mcc::EraPlusReceiver")
                                  .SetParent<LayeredReceiver>()
                                  .SetGroupName("Mcc")
                                  .AddConstructor<EraPlusReceiver>())
            .AddAttribute("Increase",
                          "The share of the capacity by which a low rate grows each second on a "
                          "calm path.",
                          DoubleValue(0.04),
                          MakeDoubleAccessor(&EraPlusReceiver::increase),
                          MakeDoubleChecker<double>(0.001, 1))
            .AddAttribute("Decrease",
                          "What congestion leaves of the rate.",
                          DoubleValue(0.88),
                          MakeDoubleAccessor(&EraPlusReceiver::decrease),
                          MakeDoubleChecker<double>(0.001, 1))
            .AddAttribute("MaxLeaveLatency",
                          "The longest leave latency that it allows for before it yields again.",
                          TimeValue(Seconds(2)),
                          MakeTimeAccessor(&EraPlusReceiver::maxLeaveLatency),
                          MakeTimeChecker(Time()))
            .AddAttribute("Without",
                          "A part to leave out, to see what it contributes.",
                          EnumValue(EraPlusController::NOTHING),
                          MakeEnumMemberAccessor(&EraPlusReceiver::without),
                          MakeEnumChecker(EraPlusController::NOTHING,
                                          "Nothing",
                                          EraPlusController::FREE_RATE,
                                          "FreeRate",
                                          EraPlusController::STANDING_QUEUE,
                                          "StandingQueue",
                                          EraPlusController::COMPETING,
                                          "Competing",
                                          EraPlusController::SAWTOOTH,
                                          "Sawtooth"));
    return tid;
}

TypeId
EraPlusReceiver::WithSessionAttributes(TypeId type)
{
    return WithLayers(type, "equal:100:20kbps");
}

void
EraPlusReceiver::OnStart()
{
    bunchLength = EraPlusController::GetBunchLength(0);
    m_controller.emplace(layers, *this);
    SetLevel(m_controller->GetLevel(), m_controller->GetReason());
}

[[gnu::flatten]] void
EraPlusReceiver::OnData(const LayeredArrival& arrival, WireReader& /*extension*/)
{
    m_controller->OnPacket(arrival);
    if (arrival.bunchRate && !m_decision.IsSet())
    {
        Decide();
    }
}

[[gnu::noinline]] void
EraPlusReceiver::Decide()
{
    m_controller->Decide(Now());
    SetLevel(m_controller->GetLevel(), m_controller->GetReason());
    m_rttTrace(m_controller->GetRtt());
    if (const auto loss = m_controller->GetLossEventRate())
    {
        m_lossEstimateTrace(*loss);
    }
    m_decision.Set(FromSeconds(EraPlusController::INTERVAL));
}

} // namespace ns3::mcc
