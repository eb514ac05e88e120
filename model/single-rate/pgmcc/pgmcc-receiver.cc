// SPDX-License-Identifier: GPL-2.0-only

#include "pgmcc-receiver.h"

#include "ns3/double.h"

#include <algorithm>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(PgmccReceiver);

TypeId
PgmccReceiver::GetTypeId()
{
    static const TypeId tid = WithAnnounceLeave(
        TypeId("ns3::mcc::PgmccReceiver")
            .SetParent<SingleRateReceiver>()
            .SetGroupName("Mcc")
            .AddConstructor<PgmccReceiver>()
            .AddAttribute("LossWeight",
                          "What one packet counts for in the loss rate: 500/65536.",
                          DoubleValue(500.0 / 65536),
                          MakeDoubleAccessor(&PgmccReceiver::lossWeight),
                          MakeDoubleChecker<double>(0.0001, 1))
            .AddAttribute("NakBackoff",
                          "The longest random wait before a NAK.",
                          TimeValue(MilliSeconds(50)),
                          MakeTimeAccessor(&PgmccReceiver::nakBackoff),
                          MakeTimeChecker(Time(), Seconds(60))),
        "Whether an acker that stops says so in a last ACK.");
    return tid;
}

uint32_t
PgmccReceiver::GetHeaderSize() const
{
    return SINGLE_RATE_HEADER_SIZE + PgmccData::SIZE;
}

void
PgmccReceiver::OnStart()
{
    m_reception.emplace(*this);
    m_naks.emplace(*this, [this] { return Draw(); });
}

void
PgmccReceiver::OnStop()
{
    if (m_reception->GetAcker() == GetId())
    {
        m_representativeTrace(false);
        if (IsLeaveAnnounced())
        {
            Report(PgmccReport::LEAVING_ACK);
        }
    }
}

void
PgmccReceiver::OnData(const SingleRateArrival& arrival, WireReader& fields)
{
    const auto data = Vet(PgmccData::Read(fields));
    if (!data)
    {
        return;
    }
    const bool wasNamed = m_reception->GetAcker() == GetId();
    const bool isNamed = data->acker == GetId();
    m_reception->OnData(arrival, *data, IsMarked());
    if (isNamed)
    {
        Report(PgmccReport::ACK);
    }
    if (arrival.isLate)
    {
        if (arrival.gap > 0)
        {
            PlanNak(arrival, m_reception->GetAcker());
        }
        return;
    }
    m_lossEstimateTrace(m_reception->GetLossRate());
    if (isNamed != wasNamed)
    {
        m_representativeTrace(isNamed);
    }
    PlanNak(arrival, data->acker);
}

void
PgmccReceiver::PlanNak(const SingleRateArrival& arrival, ReceiverId acker)
{
    m_naks->OnData(arrival.time, acker, arrival.gap > 0 || IsMarked());
    if (const auto& due = m_naks->GetDue())
    {
        m_nakDue.Set(*due - Now());
    }
    else
    {
        m_nakDue.Cancel();
    }
}

void
PgmccReceiver::SendNak()
{
    m_naks->OnSent();
    Report(PgmccReport::NAK);
}

void
PgmccReceiver::Report(PgmccReport::Type type)
{
    PgmccReport report = m_reception->MakeReport(Now(), type);
    report.reorderThreshold = std::min(GetReorderThreshold(), PgmccReport::BITMAP_LENGTH);
    if (IsSelfish())
    {
        report.bitmap = UINT32_MAX;
    }
    SendFeedbackMessage(report);
}

} // namespace ns3::mcc
