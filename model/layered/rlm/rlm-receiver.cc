// SPDX-License-Identifier: GPL-2.0-only

#include "rlm-receiver.h"

#include "rlm-messages.h"

#include "ns3/double.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(RlmReceiver);

TypeId
RlmReceiver::GetTypeId()
{
    static const TypeId tid =
        WithSessionAttributes(TypeId("ns3::mcc::RlmReceiver")
                                  .SetParent<LayeredReceiver>()
                                  .SetGroupName("Mcc")
                                  .AddConstructor<RlmReceiver>())
            .AddAttribute("MinJoinTimer",
                          "Each level's join timer at first, and at least.",
                          TimeValue(Seconds(5)),
                          MakeTimeAccessor(&RlmReceiver::minJoinTimer),
                          MakeTimeChecker(MilliSeconds(1), Hours(24)))
            .AddAttribute("MaxJoinTimer",
                          "A join timer backs off no further.",
                          TimeValue(Seconds(60)),
                          MakeTimeAccessor(&RlmReceiver::maxJoinTimer),
                          MakeTimeChecker(MilliSeconds(1), Hours(24)))
            .AddAttribute("Backoff",
                          "The factor on a level's join timer when an experiment with it fails.",
                          DoubleValue(2),
                          MakeDoubleAccessor(&RlmReceiver::backoff),
                          MakeDoubleChecker<double>(1))
            .AddAttribute("Relaxation",
                          "The factor on the held level's join timer for each spell without loss.",
                          DoubleValue(0.75),
                          MakeDoubleAccessor(&RlmReceiver::relaxation),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("DetectionTime",
                          "The first estimate of the time from a join to the loss that it causes.",
                          TimeValue(Seconds(5)),
                          MakeTimeAccessor(&RlmReceiver::firstDetectionTime),
                          MakeTimeChecker(MilliSeconds(1), Hours(1)))
            .AddAttribute("DetectionDeviation",
                          "The first estimate of that time's mean deviation.",
                          TimeValue(Seconds(2)),
                          MakeTimeAccessor(&RlmReceiver::firstDetectionDeviation),
                          MakeTimeChecker(Time(), Hours(1)))
            .AddAttribute("DetectionGain",
                          "The weight of a failed experiment in both estimates.",
                          DoubleValue(0.25),
                          MakeDoubleAccessor(&RlmReceiver::detectionGain),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("LossThreshold",
                          "The loss ratio above which a layer is left outside an experiment.",
                          DoubleValue(0.25),
                          MakeDoubleAccessor(&RlmReceiver::lossThreshold),
                          MakeDoubleChecker<double>(0, 1));
    return tid;
}

TypeId
RlmReceiver::WithSessionAttributes(TypeId type)
{
    return WithLayers(type, "listed:32kbps:64kbps:128kbps:256kbps:512kbps:1024kbps:2048kbps");
}

std::optional<AttributeFault>
RlmReceiver::FindFault() const
{
    if (maxJoinTimer < minJoinTimer)
    {
        return AttributeFault{"MaxJoinTimer", "it is below MinJoinTimer"};
    }
    return LayeredReceiver::FindFault();
}

void
RlmReceiver::OnStart()
{
    m_controller.emplace(Now(), layers.GetCount(), *this, [this] { return Draw(); });
    ListenToAnnouncements(true);
    FollowController();
}

void
RlmReceiver::OnData(const LayeredArrival& arrival, WireReader& /*extension*/)
{
    m_controller->OnPacket(arrival.time, arrival.header.channel, arrival.lost);
    if (arrival.lost > 0)
    {
        FollowController();
    }
}

void
RlmReceiver::OnAnnouncement(const Payload& packet)
{
    if (const auto join = Vet(RlmAnnouncement::Read(packet)))
    {
        m_controller->OnAnnouncement(GetArrivalTime(), *join);
    }
}

void
RlmReceiver::OnDeadline()
{
    // A clock that drifts may show a little less than the deadline when the timer rings.
    if (const auto join = m_controller->OnDeadline(Max(Now(), m_controller->GetDeadline())))
    {
        WireWriter wire;
        join->Write(wire);
        SendFeedback(wire);
    }
    FollowController();
}

void
RlmReceiver::FollowController()
{
    SetLevel(m_controller->GetLevel(), m_controller->GetReason());
    m_deadline.Set(m_controller->GetDeadline() - Now());
}

} // namespace ns3::mcc
