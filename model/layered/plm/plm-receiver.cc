// SPDX-License-Identifier: GPL-2.0-only

#include "plm-receiver.h"

#include "ns3/double.h"
#include "ns3/uinteger.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(PlmReceiver);

TypeId
PlmReceiver::GetTypeId()
{
    static const TypeId tid =
        WithSessionAttributes(TypeId("ns3::mcc::PlmReceiver")
                                  .SetParent<LayeredReceiver>()
                                  .SetGroupName("Mcc")
                                  .AddConstructor<PlmReceiver>())
            .AddAttribute("CheckPeriod",
                          "The least time from one change of level to the next rise.",
                          TimeValue(Seconds(1)),
                          MakeTimeAccessor(&PlmReceiver::checkPeriod),
                          MakeTimeChecker(Time()))
            .AddAttribute("MinBunches",
                          "Bunches that make an estimate of the bandwidth.",
                          UintegerValue(3),
                          MakeUintegerAccessor(&PlmReceiver::minBunches),
                          MakeUintegerChecker<uint32_t>(1))
            .AddAttribute("LossThreshold",
                          "The loss ratio above which one layer is left.",
                          DoubleValue(0.1),
                          MakeDoubleAccessor(&PlmReceiver::lossThreshold),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("BlindPeriod",
                          "How long loss is ignored after it has cost a layer.",
                          TimeValue(MilliSeconds(500)),
                          MakeTimeAccessor(&PlmReceiver::blindPeriod),
                          MakeTimeChecker(Time()))
            .AddAttribute("RejoinDelay",
                          "The time from leaving the base layer to trying it again.",
                          TimeValue(Seconds(30)),
                          MakeTimeAccessor(&PlmReceiver::m_rejoinDelay),
                          MakeTimeChecker(Time()));
    return tid;
}

TypeId
PlmReceiver::WithSessionAttributes(TypeId type)
{
    return WithBunchLength(WithLayers(type, "multiplicative:25:12kbps:1.3"));
}

void
PlmReceiver::OnStart()
{
    m_controller.emplace(layers, *this);
    SetLevel(m_controller->GetLevel(), m_controller->GetReason());
}

void
PlmReceiver::OnData(const LayeredArrival& arrival, WireReader& /*extension*/)
{
    m_controller->OnPacket(arrival.time, arrival.lost);
    if (arrival.bunchRate)
    {
        m_controller->OnBunch(arrival.time, *arrival.bunchRate);
    }
    SetLevel(m_controller->GetLevel(), m_controller->GetReason());
    if (m_controller->GetLevel() == 0)
    {
        After(m_rejoinDelay, [this] { OnStart(); });
    }
}

} // namespace ns3::mcc
