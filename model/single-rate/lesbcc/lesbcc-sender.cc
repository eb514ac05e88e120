// SPDX-License-Identifier: GPL-2.0-only

#include "lesbcc-sender.h"

#include "lesbcc-messages.h"
#include "lesbcc-receiver.h"

#include "ns3/double.h"
#include "ns3/mcc-protocol.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(LesbccSender);

namespace
{

const bool REGISTERED =
    Protocol::Register(
        ProtocolBasis::RECONSTRUCTION,
        {"lesbcc",
         ProtocolKind::SINGLE_RATE,
         "The sender filters its receivers' NAKs down to one TCP's worth, for AIMD(1, 1/2)",
         LesbccSender::GetTypeId(),
         LesbccReceiver::GetTypeId()}) &&
    Protocol::Register(ProtocolBasis::RECONSTRUCTION,
                       {"slesbcc",
                        ProtocolKind::SINGLE_RATE,
                        "Smooth LESBCC: the same with AIMD(1/5, 7/8)",
                        LesbccSender::GetTypeId(),
                        LesbccReceiver::GetTypeId(),
                        {{"Increase", "0.2"}, {"Decrease", "0.875"}}});

} // namespace

TypeId
LesbccSender::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::LesbccSender")
            .SetParent<SingleRateSender>()
            .SetGroupName("Mcc")
            .AddConstructor<LesbccSender>()
            .AddAttribute("InitialRate",
                          "The rate at the start.",
                          DataRateValue(DataRate("11520bps")),
                          MakeDataRateAccessor(&LesbccSender::initialRate),
                          MakeDataRateChecker())
            .AddAttribute("InitialRtt",
                          "The RTT estimate at the start. It sets the gain until the first NAK.",
                          TimeValue(MilliSeconds(100)),
                          MakeTimeAccessor(&LesbccSender::initialRtt),
                          MakeTimeChecker(MilliSeconds(1), Seconds(60)))
            .AddAttribute("Increase",
                          "AIMD's a: packets a round trip that the rate gains each round trip.",
                          DoubleValue(1),
                          MakeDoubleAccessor(&LesbccSender::increase),
                          MakeDoubleChecker<double>(0.001, 1000))
            .AddAttribute("Decrease",
                          "AIMD's b: what a cut leaves of the rate.",
                          DoubleValue(0.5),
                          MakeDoubleAccessor(&LesbccSender::decrease),
                          MakeDoubleChecker<double>(0.001, 1))
            .AddAttribute("RttFloor",
                          "RTT samples below this share of the estimate are ignored.",
                          DoubleValue(0.5),
                          MakeDoubleAccessor(&LesbccSender::rttFloor),
                          MakeDoubleChecker<double>(0, 1));
    return tid;
}

std::optional<AttributeFault>
LesbccSender::FindFault() const
{
    if (initialRate.GetBitRate() == 0)
    {
        return AttributeFault{"InitialRate", "it must be more than 0"};
    }
    return SingleRateSender::FindFault();
}

void
LesbccSender::OnStart()
{
    m_controller.emplace(Now(), *this, GetPacketSize(), GetMaxRate(), [this] { return Draw(); });
    FollowController();
}

void
LesbccSender::WriteFields(uint32_t sequence, WireWriter& /*wire*/)
{
    m_sendTimes.OnSent(Now(), sequence);
}

void
LesbccSender::OnFeedback(ReceiverId receiver, WireReader& fields)
{
    const auto nak = Vet(LesbccNak::Read(fields));
    const auto sent = nak ? m_sendTimes.Find(nak->sequence) : std::nullopt;
    if (!sent)
    {
        return;
    }
    const auto silence = m_controller->OnNak(Now(), receiver, *sent);
    m_rttTrace(m_controller->GetSmoothedRtt());
    if (silence)
    {
        m_lostTrace(1);
        Pause(*silence);
        FollowController();
    }
}

void
LesbccSender::Increase()
{
    m_controller->OnIncreaseDue(Now());
    FollowController();
}

void
LesbccSender::FollowController()
{
    SetRateBecause(m_controller->GetRate(), m_controller->GetReason());
    m_increaseDue.Set(m_controller->GetNextIncrease() - Now());
}

} // namespace ns3::mcc
