// SPDX-License-Identifier: GPL-2.0-only

#include "asmp-session.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/mcc-protocol.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(AsmpSender);
NS_OBJECT_ENSURE_REGISTERED(AsmpReceiver);

namespace
{

// A timestamp, the group's interval in milliseconds, and an echo.
constexpr uint32_t HEADER_SIZE = SINGLE_RATE_HEADER_SIZE + 4 + 4 + 12;
constexpr size_t MOST_WAITING_ECHOES = 1000;
constexpr int64_t DEFAULT_MIN_INTERVAL_MS = 1000;
constexpr auto INITIAL_RATE_HELP =
    "The sender's rate while it knows no receiver, and a receiver's first estimate.";
constexpr auto MIN_INTERVAL_HELP = "The least mean time between a receiver's reports. RFC 3550 "
                                   "has 5 s, and ns-2's RTP has 1 s.";

const bool REGISTERED =
    Protocol::Register(ProtocolBasis::RECONSTRUCTION,
                       {"asmp",
                        ProtocolKind::SINGLE_RATE,
                        "Receivers smooth the TCP equation's rate, and report it at RTCP's pace",
                        AsmpSender::GetTypeId(),
                        AsmpReceiver::GetTypeId()});

/** Microseconds, which wrap. Two clocks' offset cancels in the sum of both directions. */
uint32_t
ReadClock()
{
    return static_cast<uint32_t>(Simulator::Now().GetNanoSeconds() / 1000);
}

double
ToBitsPerSecond(DataRate rate)
{
    return static_cast<double>(rate.GetBitRate());
}

std::optional<AttributeFault>
FindSharedFault(DataRate initialRate, Time minInterval)
{
    if (initialRate < DataRate(1000))
    {
        return AttributeFault{"InitialRate", "it must be at least 1 kb/s"};
    }
    if (minInterval < MilliSeconds(1) || minInterval > Hours(1))
    {
        return AttributeFault{"MinInterval", "it must be from 1 ms to 1 h"};
    }
    return {};
}

} // namespace

TypeId
AsmpSender::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::AsmpSender")
            .SetParent<SingleRateSender>()
            .SetGroupName("Mcc")
            .AddConstructor<AsmpSender>()
            .AddAttribute("InitialRate",
                          INITIAL_RATE_HELP,
                          DataRateValue(AsmpEstimator::Settings().initialRate),
                          MakeDataRateAccessor(&AsmpSender::m_initialRate),
                          MakeDataRateChecker())
            .AddAttribute("MinInterval",
                          MIN_INTERVAL_HELP,
                          TimeValue(MilliSeconds(DEFAULT_MIN_INTERVAL_MS)),
                          MakeTimeAccessor(&AsmpSender::m_minInterval),
                          MakeTimeChecker())
            .AddAttribute("MinRate",
                          "No report takes the rate below this. MaxRate wins over it.",
                          DataRateValue(DataRate("4kbps")),
                          MakeDataRateAccessor(&AsmpSender::m_minRate),
                          MakeDataRateChecker());
    return tid;
}

std::optional<AttributeFault>
AsmpSender::FindFault() const
{
    if (m_minRate.GetBitRate() == 0)
    {
        return AttributeFault{"MinRate", "it must be more than 0"};
    }
    const auto fault = FindSharedFault(m_initialRate, m_minInterval);
    return fault ? fault : SingleRateSender::FindFault();
}

uint32_t
AsmpSender::GetHeaderSize() const
{
    return HEADER_SIZE;
}

void
AsmpSender::OnStart()
{
    CheckMembers();
}

void
AsmpSender::OnStop()
{
    m_checkDue.Cancel();
}

void
AsmpSender::WriteFields(uint32_t /*sequence*/, WireWriter& wire)
{
    if (!m_waitingEchoes.empty())
    {
        m_echo = m_waitingEchoes.front();
        m_waitingEchoes.pop_front();
    }
    wire.U32(ReadClock())
        .U32(std::min<int64_t>(m_groupInterval.GetNanoSeconds() / 1000000, UINT32_MAX))
        .U64(m_echo.receiver)
        .U32(m_echo.microseconds);
}

void
AsmpSender::OnFeedback(ReceiverId receiver, WireReader& fields)
{
    const bool isBye = fields.U8() != 0;
    const uint32_t microseconds = ReadClock() - fields.U32();
    const double rate = fields.Real();
    if (!fields.IsValid() || !std::isfinite(rate))
    {
        return;
    }
    if (isBye)
    {
        m_members.Remove(receiver);
    }
    else
    {
        m_members.OnReport(Simulator::Now(), receiver, rate, GetReportInterval());
        if (m_waitingEchoes.size() < MOST_WAITING_ECHOES)
        {
            m_waitingEchoes.push_back({receiver, microseconds});
        }
    }
    FollowMembers();
}

void
AsmpSender::CheckMembers()
{
    m_members.TimeOut(Simulator::Now(), GetReportInterval());
    FollowMembers();
    m_checkDue.Set(GetReportInterval());
}

void
AsmpSender::FollowMembers()
{
    const double initial = ToBitsPerSecond(m_initialRate);
    const double lowest = m_members.GetLowestRate().value_or(initial);
    const double rate = std::min(std::max(lowest, ToBitsPerSecond(m_minRate)), GetMaxRate());
    SetRate(rate);
    // A rate that has collapsed must not silence the reports that would raise it.
    m_groupInterval = m_members.GetGroupInterval(std::max(rate, initial));
}

Time
AsmpSender::GetReportInterval() const
{
    return Max(m_minInterval, m_groupInterval);
}

TypeId
AsmpReceiver::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::AsmpReceiver")
            .SetParent<SingleRateReceiver>()
            .SetGroupName("Mcc")
            .AddConstructor<AsmpReceiver>()
            .AddAttribute("InitialRate",
                          INITIAL_RATE_HELP,
                          DataRateValue(Settings().initialRate),
                          MakeDataRateAccessor(&AsmpReceiver::initialRate),
                          MakeDataRateChecker())
            .AddAttribute("MinInterval",
                          MIN_INTERVAL_HELP,
                          TimeValue(MilliSeconds(DEFAULT_MIN_INTERVAL_MS)),
                          MakeTimeAccessor(&AsmpReceiver::m_minInterval),
                          MakeTimeChecker())
            .AddAttribute("CalmWeight",
                          "The weight of a new rate when nothing points to congestion.",
                          DoubleValue(Settings().calmWeight),
                          MakeDoubleAccessor(&AsmpReceiver::calmWeight),
                          MakeDoubleChecker<double>(0.001, 1))
            .AddAttribute("CongestedWeight",
                          "The weight of a new rate after a loss, or a warning from the delay.",
                          DoubleValue(Settings().congestedWeight),
                          MakeDoubleAccessor(&AsmpReceiver::congestedWeight),
                          MakeDoubleChecker<double>(0.001, 1))
            .AddAttribute("DelayThreshold",
                          "The growth of delay between two reports that warns of congestion, as a "
                          "share of the RTT.",
                          DoubleValue(Settings().delayThreshold),
                          MakeDoubleAccessor(&AsmpReceiver::delayThreshold),
                          MakeDoubleChecker<double>(0))
            .AddAttribute("LossIntervals",
                          "The report intervals over which loss events are counted.",
                          UintegerValue(Settings().lossIntervals),
                          MakeUintegerAccessor(&AsmpReceiver::lossIntervals),
                          MakeUintegerChecker<uint32_t>(1, 10000))
            .AddAttribute("RttWeight",
                          "The weight of a report interval's mean RTT.",
                          DoubleValue(Settings().rttWeight),
                          MakeDoubleAccessor(&AsmpReceiver::rttWeight),
                          MakeDoubleChecker<double>(0.001, 1))
            .AddAttribute("IncreaseEachRtt",
                          "Whether the rate before smoothing gains a packet a round trip for each "
                          "round trip without loss, or only for each report.",
                          BooleanValue(Settings().increasesEachRtt),
                          MakeBooleanAccessor(&AsmpReceiver::increasesEachRtt),
                          MakeBooleanChecker())
            .AddAttribute("AnnounceLeave",
                          "Whether a receiver sends BYE when it stops.",
                          BooleanValue(true),
                          MakeBooleanAccessor(&AsmpReceiver::m_announcesLeave),
                          MakeBooleanChecker());
    return tid;
}

std::optional<AttributeFault>
AsmpReceiver::FindFault() const
{
    const auto fault = FindSharedFault(initialRate, m_minInterval);
    return fault ? fault : SingleRateReceiver::FindFault();
}

uint32_t
AsmpReceiver::GetHeaderSize() const
{
    return HEADER_SIZE;
}

void
AsmpReceiver::OnStart()
{
    SingleRateReceiver::OnStart();
    m_estimator.emplace(*this);
}

void
AsmpReceiver::OnStop()
{
    m_reportDue.Cancel();
    if (m_announcesLeave && m_hasReported)
    {
        SendReport(true);
    }
}

void
AsmpReceiver::OnData(const SingleRateArrival& arrival, WireReader& fields)
{
    const Time now = Simulator::Now();
    const uint32_t microseconds = ReadClock() - fields.U32();
    const Time groupInterval = MilliSeconds(fields.U32());
    if (fields.U64() == GetId())
    {
        m_returnMicroseconds = fields.U32();
    }
    // A clock that has jumped between the two directions can make their sum negative.
    const auto sum = static_cast<int32_t>(microseconds + m_returnMicroseconds.value_or(0));
    const Time rtt = sum >= 0 ? MicroSeconds(std::max(sum, 1)) : m_estimator->GetRtt();
    if (m_returnMicroseconds && !rtt.IsZero())
    {
        m_estimator->OnPacket(now, arrival.sequence, arrival.wireSize, rtt);
        m_rttTrace(m_estimator->GetRtt());
        m_lossEstimateTrace(m_estimator->GetLossEventRate());
    }
    m_hasNewData = true;

    if (!m_timer)
    {
        m_timer.emplace(now, m_minInterval, groupInterval, [this] { return Draw(); });
    }
    m_timer->SetGroupInterval(now, groupInterval);
    m_reportDue.Set(m_timer->GetDue() - now);
}

void
AsmpReceiver::OnReportDue()
{
    // One that hears nothing says nothing, so that it times out and its old rate holds nobody back.
    if (m_timer->OnDue(Simulator::Now()) && std::exchange(m_hasNewData, false))
    {
        m_estimator->Update();
        SendReport(false);
    }
    m_reportDue.Set(m_timer->GetDue() - Simulator::Now());
}

void
AsmpReceiver::SendReport(bool isBye)
{
    m_hasReported = true;
    SendFeedback(BeginFeedback()
                     .U8(isBye ? 1 : 0)
                     .U32(ReadClock())
                     .Real(m_estimator->GetRate())
                     .PadTo(RTCP_REPORT_SIZE));
}

} // namespace ns3::mcc
