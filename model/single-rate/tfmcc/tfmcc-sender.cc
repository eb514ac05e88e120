// SPDX-License-Identifier: GPL-2.0-only

#include "tfmcc-sender.h"

#include "tfmcc-receiver.h"

#include "ns3/mcc-protocol.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(TfmccSender);

namespace
{
const bool REGISTERED = Protocol::Register(
    ProtocolBasis::SPECIFICATION,
    {"tfmcc",
     ProtocolKind::SINGLE_RATE,
     "TCP-Friendly Multicast Congestion Control: the slowest receiver's equation sets the rate",
     TfmccSender::GetTypeId(),
     TfmccReceiver::GetTypeId()});
}

TypeId
TfmccSender::GetTypeId()
{
    static const TypeId tid =
        WithUseEcn(
            TypeId("ns3::mcc::TfmccSender")
                .SetParent<SingleRateSender>()
                .SetGroupName("Mcc")
                .AddConstructor<TfmccSender>()
                .AddAttribute("InitialMaxRtt",
                              "The maximum RTT at the start. It should exceed every receiver's.",
                              TimeValue(MilliSeconds(500)),
                              MakeTimeAccessor(&TfmccSender::initialMaxRtt),
                              MakeTimeChecker(MilliSeconds(1), Seconds(60))))
            .AddTraceSource("RoundEnded",
                            "A feedback round ended: its reports, besides the limiting receiver's.",
                            MakeTraceSourceAccessor(&TfmccSender::m_roundTrace),
                            "ns3::mcc::FlowApplication::CountCallback");
    return tid;
}

uint32_t
TfmccSender::GetHeaderSize() const
{
    return SINGLE_RATE_HEADER_SIZE + TfmccData::SIZE;
}

void
TfmccSender::OnStart()
{
    m_controller.emplace(Now(), *this, GetPacketSize(), GetMaxRate());
    Advance(Now());
}

void
TfmccSender::WriteFields(uint32_t /*sequence*/, WireWriter& wire)
{
    const Time now = Now();
    Advance(now);
    m_controller->OnSend(now).Write(wire);
}

void
TfmccSender::OnFeedback(ReceiverId receiver, WireReader& fields)
{
    if (const auto report = Vet(TfmccReport::Read(fields)))
    {
        const Time now = Now();
        Advance(now);
        m_controller->OnReport(now, receiver, *report);
        Advance(now);
    }
}

void
TfmccSender::Advance(Time now)
{
    const double rate = m_controller->AdvanceRate(now);
    SetRateBecause(rate, m_controller->GetReason());
    if (const auto reports = m_controller->AdvanceRound(now, GetGap()))
    {
        m_roundTrace(*reports);
    }
}

} // namespace ns3::mcc
