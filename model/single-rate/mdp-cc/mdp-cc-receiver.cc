// SPDX-License-Identifier: GPL-2.0-only

#include "mdp-cc-receiver.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/enum.h"
#include "ns3/mcc-compat.h"
#include "ns3/uinteger.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(MdpCcReceiver);

TypeId
MdpCcReceiver::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::MdpCcReceiver")
            .SetParent<SingleRateReceiver>()
            .SetGroupName("Mcc")
            .AddConstructor<MdpCcReceiver>()
            .AddAttribute("LossEstimator",
                          "How the intervals between loss events are averaged.",
                          EnumValue(MdpCcLossEstimator::HISTORY),
                          MakeEnumMemberAccessor(&MdpCcReceiver::method),
                          MakeEnumChecker(MdpCcLossEstimator::HISTORY,
                                          "History",
                                          MdpCcLossEstimator::EWMA,
                                          "Ewma"))
            .AddAttribute("EwmaGain",
                          "The weight of a new interval in the EWMA.",
                          DoubleValue(0.125),
                          MakeDoubleAccessor(&MdpCcReceiver::ewmaGain),
                          MakeDoubleChecker<double>(0.001, 1))
            .AddAttribute("AdaptiveGain",
                          "Whether the EWMA's interval grows more slowly, the more packets a "
                          "round trip holds.",
                          BooleanValue(true),
                          MakeBooleanAccessor(&MdpCcReceiver::adaptsGain),
                          MakeBooleanChecker())
            .AddAttribute("Repair",
                          "Whether NACKs are answered with repairs, as in NORM. Only then do "
                          "BlockLength, ParityPackets and RepairWindow matter.",
                          BooleanValue(false),
                          MakeBooleanAccessor(&MdpCcReceiver::m_repairs),
                          MakeBooleanChecker())
            .AddAttribute("GroupSize",
                          "The number of receivers for which the wait before a NACK is shaped.",
                          UintegerValue(10000),
                          MakeUintegerAccessor(&MdpCcReceiver::groupSize),
                          MakeUintegerChecker<uint32_t>(1));
    return tid;
}

uint32_t
MdpCcReceiver::GetHeaderSize() const
{
    return SINGLE_RATE_HEADER_SIZE + MdpCcData::GetSize(0);
}

void
MdpCcReceiver::OnStart()
{
    const auto draw = [this] { return Draw(); };
    m_loss.emplace(*this, GetReorderThreshold());
    m_responder.emplace(GetId(), draw);
    m_nacks.emplace(*this, draw);
    if (m_repairs && !m_repair)
    {
        m_repair.emplace(ContentSink::FindFileSize(*this) > 0, draw);
    }
}

void
MdpCcReceiver::OnStop()
{
    if (m_repair)
    {
        m_repair->Suspend();
    }
}

void
MdpCcReceiver::OnData(const SingleRateArrival& arrival, WireReader& fields)
{
    const auto data = Vet(MdpCcData::Read(fields));
    if (!data)
    {
        return;
    }
    m_loss->OnPacket(arrival.time,
                     arrival.sequence,
                     m_responder->GetOwnRtt().value_or(data->greatestRtt),
                     data->gap);
    m_lossEstimateTrace(m_loss->GetRate());
    if (m_repair)
    {
        ReadRepair(fields);
    }
    if (arrival.isLate)
    {
        m_nacks->OnLoss(arrival.gap);
        return;
    }
    AnswerProbe(arrival, *data);
    PlanWildcardReply(data->wildcard);
    if (!m_repair || !m_repair->IsFollowing())
    {
        PlanNack(arrival, data->nacks);
    }
}

void
MdpCcReceiver::OnControlPacketToGroup(const Payload& packet)
{
    if (WireReader wire(packet); Vet(m_repair && wire.U16() == MdpCcRepair::CONTROL))
    {
        ReadRepair(wire);
    }
}

void
MdpCcReceiver::ReadRepair(WireReader& wire)
{
    const auto repair = Vet(MdpCcRepair::Read(wire));
    if (!repair)
    {
        return;
    }
    m_repair->OnMessage(GetArrivalTime(),
                        repair->message,
                        {repair->greatestRtt, repair->backoffRtts, groupSize});
    if (m_repair->HasFile())
    {
        ContentSink::CompleteFile(*this);
    }
    SetRepairDeadline();
}

void
MdpCcReceiver::OnRepairDeadline()
{
    for (const RepairRequests& requests : m_repair->OnDeadline(Now()))
    {
        Send({}, requests);
    }
    SetRepairDeadline();
}

void
MdpCcReceiver::SetRepairDeadline()
{
    if (const Time deadline = m_repair->GetDeadline(); deadline != Time::Max())
    {
        m_repairDeadline.Set(deadline - Now());
    }
}

void
MdpCcReceiver::AnswerProbe(const SingleRateArrival& arrival, const MdpCcData& data)
{
    const bool wasNamed = m_responder->IsRepresentative();
    m_responder->OnData(arrival.time, data);
    const bool isNamed = m_responder->IsRepresentative();
    if (isNamed != wasNamed)
    {
        m_representativeTrace(isNamed);
    }
    if (isNamed && data.probed)
    {
        Send({true});
    }
}

void
MdpCcReceiver::PlanWildcardReply(const MdpCcWildcard& wildcard)
{
    if (const auto wait = m_responder->OnWildcard(wildcard))
    {
        m_wildcardReplyDue.SetAtLatest(*wait);
    }
    else if (m_responder->IsRepresentative())
    {
        m_wildcardReplyDue.Cancel();
    }
}

void
MdpCcReceiver::PlanNack(const SingleRateArrival& arrival, const MdpCcNackState& state)
{
    m_nacks->OnData(arrival.time, state, arrival.gap);
    if (const auto& nack = m_nacks->GetPending())
    {
        m_nackDue.Set(nack->due - Now());
    }
    else
    {
        m_nackDue.Cancel();
    }
}

void
MdpCcReceiver::SendNack()
{
    MdpCcReport report;
    report.cycle = m_nacks->GetPending()->cycle;
    report.losses = m_nacks->GetPending()->losses;
    m_nacks->OnSent();
    Send(report);
}

void
MdpCcReceiver::Send(MdpCcReport report, const RepairRequests& requests)
{
    report.echo = m_responder->GetEcho(Now());
    report.lossRate = IsSelfish() ? 0 : m_loss->GetRate();
    WireWriter wire = BeginFeedback();
    report.Write(wire);
    requests.Write(wire);
    SendFeedback(wire);
}

} // namespace ns3::mcc
