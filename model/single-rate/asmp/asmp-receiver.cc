// SPDX-License-Identifier: GPL-2.0-only

#include "asmp-receiver.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/uinteger.h"

#include <algorithm>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(AsmpReceiver);

TypeId
AsmpReceiver::GetTypeId()
{
    static const TypeId tid = WithAnnounceLeave(
        WithSharedSettings(TypeId("ns3::mcc::AsmpReceiver")
                               .SetParent<SingleRateReceiver>()
                               .SetGroupName("Mcc")
                               .AddConstructor<AsmpReceiver>())
            .AddAttribute("CalmWeight",
                          "The weight of a new rate when nothing points to congestion.",
                          DoubleValue(0.1),
                          MakeDoubleAccessor(&AsmpReceiver::calmWeight),
                          MakeDoubleChecker<double>(0.001, 1))
            .AddAttribute("CongestedWeight",
                          "The weight of a new rate after a loss, or a warning from the delay.",
                          DoubleValue(0.5),
                          MakeDoubleAccessor(&AsmpReceiver::congestedWeight),
                          MakeDoubleChecker<double>(0.001, 1))
            .AddAttribute("DelayThreshold",
                          "The growth of delay between two reports that warns of congestion, as a "
                          "share of the RTT.",
                          DoubleValue(0.1),
                          MakeDoubleAccessor(&AsmpReceiver::delayThreshold),
                          MakeDoubleChecker<double>(0))
            .AddAttribute("LossIntervals",
                          "The report intervals over which loss events are counted.",
                          UintegerValue(8),
                          MakeUintegerAccessor(&AsmpReceiver::lossIntervals),
                          MakeUintegerChecker<uint32_t>(1, 10000))
            .AddAttribute("RttWeight",
                          "The weight of a report interval's mean RTT.",
                          DoubleValue(0.5),
                          MakeDoubleAccessor(&AsmpReceiver::rttWeight),
                          MakeDoubleChecker<double>(0.001, 1))
            .AddAttribute("IncreaseEachRtt",
                          "Whether the rate before smoothing gains a packet a round trip for each "
                          "round trip without loss, or only for each report.",
                          BooleanValue(true),
                          MakeBooleanAccessor(&AsmpReceiver::increasesEachRtt),
                          MakeBooleanChecker()),
        "Whether a receiver sends BYE when it stops.");
    return tid;
}

std::optional<AttributeFault>
AsmpReceiver::FindFault() const
{
    const auto fault = FindSharedFault();
    return fault ? fault : SingleRateReceiver::FindFault();
}

uint32_t
AsmpReceiver::GetHeaderSize() const
{
    return SINGLE_RATE_HEADER_SIZE + AsmpData::SIZE;
}

uint32_t
AsmpReceiver::GetOwnReorderThreshold() const
{
    return 3; // as TFMCC, whose loss events it uses
}

void
AsmpReceiver::OnStart()
{
    m_reporter.emplace(GetId(), *this, [this] { return Draw(); });
}

void
AsmpReceiver::OnStop()
{
    if (const auto bye = m_reporter->MakeBye(Now()); bye && IsLeaveAnnounced())
    {
        SendPadded(*bye);
    }
}

void
AsmpReceiver::OnData(const SingleRateArrival& arrival, WireReader& fields)
{
    const auto data = Vet(AsmpData::Read(fields));
    if (!data)
    {
        return;
    }
    const auto due = m_reporter->GetDue();
    if (m_reporter->OnData(arrival, *data))
    {
        m_rttTrace(m_reporter->GetEstimator().GetRtt());
        m_lossEstimateTrace(m_reporter->GetEstimator().GetLossEventRate());
    }
    if (m_reporter->GetDue() != due) // few packets move it
    {
        PlanReport();
    }
}

void
AsmpReceiver::OnReportDue()
{
    if (const auto report = m_reporter->OnDue(Now()))
    {
        SendPadded(*report);
    }
    PlanReport();
}

void
AsmpReceiver::PlanReport()
{
    m_reportDue.Set(*m_reporter->GetDue() - Now());
}

void
AsmpReceiver::SendPadded(const AsmpReport& report)
{
    WireWriter wire = BeginFeedback();
    report.Write(wire);
    SendFeedback(
        wire.PadPayloadTo(AsmpReport::WIRE_SIZE - std::min(GetOverhead(), AsmpReport::WIRE_SIZE)));
}

} // namespace ns3::mcc
