// SPDX-License-Identifier: GPL-2.0-only

#include "era-receiver.h"

#include "era-announcement.h"

#include "ns3/uinteger.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(EraReceiver);

TypeId
EraReceiver::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::EraReceiver")
            .SetParent<LayeredReceiver>()
            .SetGroupName("Mcc")
            .AddConstructor<EraReceiver>()
            .AddAttribute("MinBunches",
                          "Bunches that make an estimate of the bandwidth.",
                          UintegerValue(3),
                          MakeUintegerAccessor(&EraReceiver::m_minBunches),
                          MakeUintegerChecker<uint32_t>(1))
            .AddAttribute(
                "LossWindow",
                "The time over which loss is counted, rounded up to whole intervals. Fitted.",
                TimeValue(Seconds(8)),
                MakeTimeAccessor(&EraReceiver::m_lossWindow),
                MakeTimeChecker(MilliSeconds(1), Hours(1)))
            .AddAttribute("ExitIntervals",
                          "The receiver leaves after this many decisions in a row on a path that "
                          "cannot carry the base layer.",
                          UintegerValue(10),
                          MakeUintegerAccessor(&EraReceiver::m_exitIntervals),
                          MakeUintegerChecker<uint32_t>(1))
            .AddAttribute("RttMethod",
                          "How the round-trip time is found.",
                          EnumValue(ONE_WAY),
                          MakeEnumMemberAccessor(&EraReceiver::m_rttMethod),
                          MakeEnumChecker(ONE_WAY, "OneWay", JOIN_TIME, "JoinTime", FIXED, "Fixed"))
            .AddAttribute("RttConstant",
                          "What OneWay and JoinTime add for queueing (equation 5-3). Fitted.",
                          TimeValue(MilliSeconds(30)),
                          MakeTimeAccessor(&EraReceiver::m_rttConstant),
                          MakeTimeChecker(Time()))
            .AddAttribute("FixedRtt",
                          "The round-trip time of the method Fixed.",
                          TimeValue(MilliSeconds(100)),
                          MakeTimeAccessor(&EraReceiver::m_fixedRtt),
                          MakeTimeChecker(MicroSeconds(1)));
    return tid;
}

void
EraReceiver::OnStart()
{
    ListenToAnnouncements(true);
}

void
EraReceiver::OnAnnouncement(const Payload& packet)
{
    const auto session = EraAnnouncement::Decode(packet);
    if (!session || session->sender != GetSource())
    {
        return;
    }
    // One is enough, and more would overfill a link that the layers fill exactly.
    ListenToAnnouncements(false);
    layers = session->layers;
    bunchLength = session->bunchLength;
    m_interval = session->adaptationInterval;
    const auto lossIntervals =
        static_cast<uint32_t>((m_lossWindow.GetTimeStep() - 1) / m_interval.GetTimeStep() + 1);
    m_controller.emplace(
        layers,
        EraController::Settings{session->packetSize, m_minBunches, lossIntervals, m_exitIntervals});
    SetLevel(m_controller->GetLevel(), m_controller->GetReason());
    After(m_interval, [this] { EndInterval(); });
}

void
EraReceiver::OnData(const LayeredArrival& arrival, WireReader& /*extension*/)
{
    const std::optional<Time> roundTrip = m_rttMethod == JOIN_TIME
                                              ? arrival.sinceJoin
                                              : (Simulator::Now() - arrival.header.sentAt) * 2;
    if (roundTrip)
    {
        m_leastRoundTrip = Min(*roundTrip, m_leastRoundTrip.value_or(*roundTrip));
    }
    m_controller->OnPacket(arrival.lost);
    if (arrival.bunchRate)
    {
        m_controller->OnBunch(*arrival.bunchRate);
        SetLevel(m_controller->GetLevel(), m_controller->GetReason());
    }
}

void
EraReceiver::EndInterval()
{
    if (m_leastRoundTrip)
    { // else no packet has come yet
        m_rttTrace(GetRtt());
        m_controller->OnInterval(GetRtt());
        SetLevel(m_controller->GetLevel(), m_controller->GetReason());
    }
    if (m_controller->GetLevel() > 0)
    {
        After(m_interval, [this] { EndInterval(); });
    }
    else
    {
        m_quitTrace("its path could not carry the base layer for ExitIntervals decisions");
    }
}

Time
EraReceiver::GetRtt() const
{
    return m_rttMethod == FIXED ? m_fixedRtt : m_leastRoundTrip.value_or(Time()) + m_rttConstant;
}

} // namespace ns3::mcc
