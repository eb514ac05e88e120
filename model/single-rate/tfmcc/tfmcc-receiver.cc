// SPDX-License-Identifier: GPL-2.0-only

#include "tfmcc-receiver.h"

#include "ns3/boolean.h"
#include "ns3/double.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(TfmccReceiver);

TypeId
TfmccReceiver::GetTypeId()
{
    static const TypeId tid =
        WithAnnounceLeave(
            TypeId("ns3::mcc::TfmccReceiver")
                .SetParent<SingleRateReceiver>()
                .SetGroupName("Mcc")
                .AddConstructor<TfmccReceiver>()
                .AddAttribute("ClrRttWeight",
                              "The weight of a new RTT sample at the limiting receiver: 1 - q.",
                              DoubleValue(0.1),
                              MakeDoubleAccessor(&TfmccReceiver::clrRttWeight),
                              MakeDoubleChecker<double>(0, 1))
                .AddAttribute("RttWeight",
                              "The weight of a new RTT sample at the other receivers.",
                              DoubleValue(0.5),
                              MakeDoubleAccessor(&TfmccReceiver::rttWeight),
                              MakeDoubleChecker<double>(0, 1))
                .AddAttribute(
                    "HistoryDiscounting",
                    "Whether a long time without loss lessens the weight of older losses.",
                    BooleanValue(true),
                    MakeBooleanAccessor(&TfmccReceiver::discountsHistory),
                    MakeBooleanChecker())
                .AddAttribute(
                    "TimerBias",
                    "The share of a round by which receivers that want less report sooner. "
                    "The RFC has none.",
                    DoubleValue(0),
                    MakeDoubleAccessor(&TfmccReceiver::timerBias),
                    MakeDoubleChecker<double>(0, 1)),
            "Whether reports in the last round before the stop time say so.")
            .AddAttribute("ClockOffset",
                          "How far the receiver's clock is ahead, in whole milliseconds. It "
                          "changes no result.",
                          TimeValue(Time()),
                          MakeTimeAccessor(&TfmccReceiver::clockOffset),
                          MakeTimeChecker(Time()));
    return tid;
}

uint32_t
TfmccReceiver::GetHeaderSize() const
{
    return SINGLE_RATE_HEADER_SIZE + TfmccData::SIZE;
}

uint32_t
TfmccReceiver::GetOwnReorderThreshold() const
{
    return 3; // RFC 4654, 5.1
}

void
TfmccReceiver::OnStart()
{
    m_reporter.emplace(Now(), GetId(), *this, [this] { return Draw(); });
}

void
TfmccReceiver::OnData(const SingleRateArrival& arrival, WireReader& fields)
{
    const auto data = Vet(TfmccData::Read(fields));
    if (!data)
    {
        return;
    }
    const bool wasClr = m_reporter->IsClr();
    m_reporter->OnData(arrival, *data, IsMarked());
    m_rttTrace(m_reporter->GetPath().GetRtt());
    m_lossEstimateTrace(m_reporter->GetPath().GetLossRate());
    if (m_reporter->IsClr() != wasClr)
    {
        m_representativeTrace(!wasClr);
    }

    if (m_reporter->HasGivenUp())
    {
        m_reportDue.Cancel();
        LeaveSession("for two minutes its path allowed less than TFMCC's lowest rate");
    }
    else if (const auto due = m_reporter->GetTimer().GetDue())
    {
        m_reportDue.Set(*due - Now());
    }
    else
    {
        m_reportDue.Cancel();
    }
}

void
TfmccReceiver::Report()
{
    if (auto report = m_reporter->OnDue(Now()))
    {
        report->isLeaving =
            IsLeaveAnnounced() && IsVisitEndingWithin(m_reporter->GetTimer().GetRoundLength());
        SendFeedbackMessage(*report);
    }
}

} // namespace ns3::mcc
