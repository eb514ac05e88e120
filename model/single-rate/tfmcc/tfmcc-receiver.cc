// SPDX-License-Identifier: GPL-2.0-only

#include "tfmcc-receiver.h"

#include "ns3/boolean.h"
#include "ns3/double.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(TfmccReceiver);

namespace
{
constexpr int64_t LONGEST_UNBEARABLE_MS = 120000; // RFC 4654, 4.4
}

TypeId
TfmccReceiver::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::TfmccReceiver")
            .SetParent<SingleRateReceiver>()
            .SetGroupName("Mcc")
            .AddConstructor<TfmccReceiver>()
            .AddAttribute("ClrRttWeight",
                          "The weight of a new RTT sample at the limiting receiver: 1 - q.",
                          DoubleValue(Settings().clrRttWeight),
                          MakeDoubleAccessor(&TfmccReceiver::clrRttWeight),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("RttWeight",
                          "The weight of a new RTT sample at the other receivers.",
                          DoubleValue(Settings().rttWeight),
                          MakeDoubleAccessor(&TfmccReceiver::rttWeight),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("HistoryDiscounting",
                          "Whether a long time without loss lessens the weight of older losses.",
                          BooleanValue(Settings().discountsHistory),
                          MakeBooleanAccessor(&TfmccReceiver::discountsHistory),
                          MakeBooleanChecker())
            .AddAttribute("TimerBias",
                          "The share of a round by which receivers that want less report sooner. "
                          "The RFC has none.",
                          DoubleValue(0),
                          MakeDoubleAccessor(&TfmccReceiver::m_timerBias),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("AnnounceLeave",
                          "Whether reports in the last round before the stop time say so.",
                          BooleanValue(true),
                          MakeBooleanAccessor(&TfmccReceiver::m_announcesLeave),
                          MakeBooleanChecker())
            .AddAttribute("ClockOffset",
                          "How far the receiver's clock is ahead, in whole milliseconds. It "
                          "changes no result.",
                          TimeValue(Time()),
                          MakeTimeAccessor(&TfmccReceiver::m_clockOffset),
                          MakeTimeChecker(Time()));
    return tid;
}

void
TfmccReceiver::OnStart()
{
    SingleRateReceiver::OnStart();
    m_path.emplace(GetId(), *this);
    m_timer.emplace(GetId(), m_timerBias, [this] { return Draw(); });
}

void
TfmccReceiver::OnStop()
{
    m_reportDue.Cancel();
}

void
TfmccReceiver::OnData(const SingleRateArrival& arrival, WireReader& fields)
{
    const Time now = Simulator::Now();
    const TfmccData data = TfmccData::Read(fields);
    m_roundLength = TfmccData::GetRoundLength(data.maxRtt);
    m_path->OnData(ReadClock(), arrival.sequence, arrival.wireSize, data);
    if (IsMarked() && !arrival.isLate)
    {
        m_path->OnMark(arrival.sequence);
    }
    m_rttTrace(m_path->GetRtt());
    m_lossEstimateTrace(m_path->GetLossRate());
    if (!arrival.isLate && (data.isClr || data.receiver == GetId()))
    {
        SetClr(data.isClr && data.receiver == GetId());
    }
    const auto desired = m_path->GetDesiredRate();
    m_timer->OnData(now,
                    data,
                    {m_path->GetRtt(), desired.value_or(0), m_path->GetReceiveRate().value_or(0)});

    // From the first such packet, not the last good one: an outage between them shows no rate.
    const bool isBearable = !desired || *desired >= GetLowestTfmccRate(arrival.wireSize);
    m_unbearableSince = isBearable ? Time::Max() : Min(m_unbearableSince, now);
    if (now - m_unbearableSince > MilliSeconds(LONGEST_UNBEARABLE_MS))
    {
        m_reportDue.Cancel();
        SetClr(false);
        LeaveSession("for two minutes its path allowed less than TFMCC's lowest rate");
    }
    else if (const auto due = m_timer->GetDue())
    {
        m_reportDue.Set(Max(*due - now, Time()));
    }
    else
    {
        m_reportDue.Cancel();
    }
}

void
TfmccReceiver::SetClr(bool isClr)
{
    if (isClr != m_isClr)
    {
        m_isClr = isClr;
        m_representativeTrace(isClr);
    }
}

void
TfmccReceiver::Report()
{
    auto report = m_path->MakeReport(ReadClock());
    if (!report)
    {
        return;
    } // the next packet tries again
    report->round = m_timer->GetRound();
    report->isLeaving = m_announcesLeave && GetEnd() - Simulator::Now() <= m_roundLength;
    WireWriter wire = BeginFeedback();
    report->Write(wire);
    SendFeedback(wire);
    m_timer->OnReportSent(Simulator::Now(), m_path->GetRtt());
}

uint32_t
TfmccReceiver::GetHeaderSize() const
{
    return SINGLE_RATE_HEADER_SIZE + TfmccData::SIZE;
}

Time
TfmccReceiver::ReadClock() const
{
    return Simulator::Now() + MilliSeconds(m_clockOffset.GetMilliSeconds());
}

} // namespace ns3::mcc
