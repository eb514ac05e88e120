// SPDX-License-Identifier: GPL-2.0-only

#include "era-receiver.h"

#include "era-messages.h"

#include "ns3/mcc-compat.h"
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
                          MakeUintegerAccessor(&EraReceiver::minBunches),
                          MakeUintegerChecker<uint32_t>(1))
            .AddAttribute(
                "LossWindow",
                "The time over which loss is counted, rounded up to whole intervals. Fitted.",
                TimeValue(Seconds(8)),
                MakeTimeAccessor(&EraReceiver::lossWindow),
                MakeTimeChecker(MilliSeconds(1), Hours(1)))
            .AddAttribute("ExitIntervals",
                          "The receiver leaves after this many decisions in a row on a path that "
                          "cannot carry the base layer.",
                          UintegerValue(10),
                          MakeUintegerAccessor(&EraReceiver::exitIntervals),
                          MakeUintegerChecker<uint32_t>(1))
            .AddAttribute("RttMethod",
                          "How the round-trip time is found.",
                          EnumValue(EraRtt::ONE_WAY),
                          MakeEnumMemberAccessor(&EraReceiver::rttMethod),
                          MakeEnumChecker(EraRtt::ONE_WAY,
                                          "OneWay",
                                          EraRtt::JOIN_TIME,
                                          "JoinTime",
                                          EraRtt::FIXED,
                                          "Fixed"))
            .AddAttribute("RttConstant",
                          "What OneWay and JoinTime add for queueing (equation 5-3). Fitted.",
                          TimeValue(MilliSeconds(30)),
                          MakeTimeAccessor(&EraReceiver::rttConstant),
                          MakeTimeChecker(Time()))
            .AddAttribute("FixedRtt",
                          "The round-trip time of the method Fixed.",
                          TimeValue(MilliSeconds(100)),
                          MakeTimeAccessor(&EraReceiver::fixedRtt),
                          MakeTimeChecker(MicroSeconds(1)));
    return tid;
}

void
EraReceiver::OnStart()
{
    m_rtt.emplace(*this);
    // No channel is held until an announcement has replaced layers and bunchLength too.
    m_controller.reset();
    ListenToAnnouncements(true);
}

void
EraReceiver::OnAnnouncement(const Payload& packet)
{
    const auto session = Vet(EraAnnouncement::Read(packet));
    if (m_controller || !session || session->sender != GetSource())
    {
        return;
    }
    // One is enough, and more would overfill a link that the layers fill exactly.
    ListenToAnnouncements(false);
    if (session->port != GetPort())
    {
        MoveToPort(session->port);
    }
    FindChannelsAt(session->baseLayerGroup);
    layers = session->layers;
    bunchLength = session->bunchLength;
    m_controller.emplace(*session, *this);
    SetLevel(m_controller->GetLevel(), m_controller->GetReason());
    After(m_controller->GetInterval(), [this] { EndInterval(); });
}

void
EraReceiver::OnData(const LayeredArrival& arrival, WireReader& /*extension*/)
{
    m_rtt->OnPacket(arrival);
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
    if (const auto rtt = m_rtt->Get())
    {
        m_rttTrace(*rtt);
        m_controller->OnInterval(*rtt);
        SetLevel(m_controller->GetLevel(), m_controller->GetReason());
    }
    if (m_controller->GetLevel() > 0)
    {
        After(m_controller->GetInterval(), [this] { EndInterval(); });
    }
    else
    {
        m_quitTrace("its path could not carry the base layer for ExitIntervals decisions");
    }
}

} // namespace ns3::mcc
