// SPDX-License-Identifier: GPL-2.0-only

#include "lesbcc-session.h"

#include "ns3/double.h"
#include "ns3/mcc-protocol.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(LesbccSender);
NS_OBJECT_ENSURE_REGISTERED(LesbccReceiver);

namespace
{

// A stray sequence number would otherwise ask for billions.
constexpr uint32_t MOST_NAKS_A_GAP = 1000;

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
                          MakeDataRateAccessor(&LesbccSender::m_initialRate),
                          MakeDataRateChecker())
            .AddAttribute("InitialRtt",
                          "The RTT estimate at the start. It sets the gain until the first NAK.",
                          TimeValue(MilliSeconds(100)),
                          MakeTimeAccessor(&LesbccSender::m_initialRtt),
                          MakeTimeChecker(MilliSeconds(1), Seconds(60)))
            .AddAttribute("Increase",
                          "AIMD's a: packets a round trip that the rate gains each round trip.",
                          DoubleValue(1),
                          MakeDoubleAccessor(&LesbccSender::m_increase),
                          MakeDoubleChecker<double>(0.001, 1000))
            .AddAttribute("Decrease",
                          "AIMD's b: what a cut leaves of the rate.",
                          DoubleValue(0.5),
                          MakeDoubleAccessor(&LesbccSender::m_decrease),
                          MakeDoubleChecker<double>(0.001, 1))
            .AddAttribute("RttFloor",
                          "RTT samples below this share of the estimate are ignored.",
                          DoubleValue(0.5),
                          MakeDoubleAccessor(&LesbccSender::m_rttFloor),
                          MakeDoubleChecker<double>(0, 1));
    return tid;
}

std::optional<AttributeFault>
LesbccSender::FindFault() const
{
    if (m_initialRate.GetBitRate() == 0)
    {
        return AttributeFault{"InitialRate", "it must be more than 0"};
    }
    return SingleRateSender::FindFault();
}

void
LesbccSender::OnStart()
{
    const LesbccController::Settings settings{GetPacketSize(),
                                              static_cast<double>(m_initialRate.GetBitRate()),
                                              GetMaxRate(),
                                              m_increase,
                                              m_decrease,
                                              m_rttFloor,
                                              m_initialRtt};
    m_controller.emplace(Simulator::Now(), settings, [this] { return Draw(); });
    FollowController();
}

void
LesbccSender::OnStop()
{
    m_increaseDue.Cancel();
}

void
LesbccSender::WriteFields(uint32_t sequence, WireWriter& /*wire*/)
{
    m_newestSequence = sequence;
    m_sendTimes.push_front(Simulator::Now());
}

void
LesbccSender::OnFeedback(ReceiverId receiver, WireReader& fields)
{
    const uint32_t age = m_newestSequence - fields.U32();
    if (!fields.IsValid() || age >= m_sendTimes.size())
    {
        return;
    }
    const auto silence = m_controller->OnNak(Simulator::Now(), receiver, m_sendTimes[age]);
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
    m_controller->OnIncreaseDue(Simulator::Now());
    FollowController();
}

void
LesbccSender::FollowController()
{
    SetRate(m_controller->GetRate());
    m_increaseDue.Set(m_controller->GetNextIncrease() - Simulator::Now());
}

TypeId
LesbccReceiver::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::mcc::LesbccReceiver")
                                  .SetParent<SingleRateReceiver>()
                                  .SetGroupName("Mcc")
                                  .AddConstructor<LesbccReceiver>();
    return tid;
}

void
LesbccReceiver::OnData(const SingleRateArrival& arrival, WireReader& /*fields*/)
{
    for (uint32_t back = std::min(arrival.gap, MOST_NAKS_A_GAP); back > 0; --back)
    {
        SendFeedback(BeginFeedback().U32(arrival.sequence - back));
    }
}

} // namespace ns3::mcc
