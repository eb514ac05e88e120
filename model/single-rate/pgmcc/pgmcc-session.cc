// SPDX-License-Identifier: GPL-2.0-only

#include "pgmcc-session.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/mcc-protocol.h"
#include "ns3/mcc-seconds.h"
#include "ns3/uinteger.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(PgmccSender);
NS_OBJECT_ENSURE_REGISTERED(PgmccReceiver);

namespace
{

/** With a timestamp and the acker. */
constexpr uint32_t HEADER_SIZE = SINGLE_RATE_HEADER_SIZE + 4 + sizeof(ReceiverId);
constexpr double RATE_SPAN_SECONDS = 1;

const bool REGISTERED =
    Protocol::Register(ProtocolBasis::SPECIFICATION,
                       {"pgmcc",
                        ProtocolKind::SINGLE_RATE,
                        "A window like TCP's, clocked by the ACKs of the slowest receiver",
                        PgmccSender::GetTypeId(),
                        PgmccReceiver::GetTypeId()});

} // namespace

TypeId
PgmccSender::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::PgmccSender")
            .SetParent<SingleRateSender>()
            .SetGroupName("Mcc")
            .AddConstructor<PgmccSender>()
            .AddAttribute("SlowStartThreshold",
                          "The window opens exponentially up to this many packets.",
                          DoubleValue(4),
                          MakeDoubleAccessor(&PgmccSender::m_slowStartThreshold),
                          MakeDoubleChecker<double>(1, 1e6))
            .AddAttribute("Hysteresis",
                          "A receiver takes over if its rate is below this share of the acker's.",
                          DoubleValue(0.75),
                          MakeDoubleAccessor(&PgmccSender::m_hysteresis),
                          MakeDoubleChecker<double>(0.01, 1))
            .AddAttribute("TimeoutsToElection",
                          "After so many timeouts in a row, a new acker is elected.",
                          UintegerValue(2),
                          MakeUintegerAccessor(&PgmccSender::m_timeoutsToElection),
                          MakeUintegerChecker<uint32_t>(1))
            .AddAttribute(
                "UseEcn",
                "Whether routers may mark data instead of dropping it. A mark counts as a loss.",
                BooleanValue(false),
                MakeBooleanAccessor(&PgmccSender::m_usesEcn),
                MakeBooleanChecker());
    return tid;
}

uint32_t
PgmccSender::GetHeaderSize() const
{
    return HEADER_SIZE;
}

void
PgmccSender::OnStart()
{
    if (m_usesEcn)
    {
        GetEndpoint().EnableEcn();
    }
    m_controller.emplace(
        PgmccController::Settings{m_slowStartThreshold, m_hysteresis, m_timeoutsToElection});
    FollowController();
}

void
PgmccSender::OnStop()
{
    m_timeout.Cancel();
}

void
PgmccSender::WriteFields(uint32_t /*sequence*/, WireWriter& wire)
{
    wire.U32(ToPgmccTimestamp(Simulator::Now())).U64(m_controller->GetAcker());
}

void
PgmccSender::OnFeedback(ReceiverId receiver, WireReader& fields)
{
    const auto report = PgmccReport::Read(fields);
    if (!report)
    {
        return;
    }
    // A window that grew while MaxRate holds packets back would be too large for a cut to matter.
    const Time now = Simulator::Now();
    const bool isHeldBack = m_plannedDepartures > 0 && m_nextDue > now;
    const auto outcome = m_controller->OnReport(now, receiver, *report, !isHeldBack);
    if (outcome.hasCut)
    {
        m_lostTrace(1);
    }
    if (outcome.hasNewRtt)
    {
        m_rttTrace(m_controller->GetSmoothedRtt());
    }
    FollowController();
}

void
PgmccSender::OnTimeout()
{
    if (m_controller->GetAcker() != PgmccController::NO_ACKER)
    {
        m_lostTrace(1);
    }
    m_controller->OnTimeout();
    FollowController();
}

void
PgmccSender::FollowController()
{
    const Time now = Simulator::Now();
    for (; m_plannedDepartures + 1 <= m_controller->GetWindow().GetTokens(); ++m_plannedDepartures)
    {
        const Time due = Max(m_nextDue, now);
        m_nextDue = due + FromSeconds(GetPacketSeconds(GetMaxRate()));
        m_lastDeparture = Max(m_lastDeparture, due + DrawJitter());
        After(m_lastDeparture - now, [this] { Depart(); });
    }
    if (const auto deadline = m_controller->GetDeadline())
    {
        m_timeout.Set(*deadline - now);
    }
    else
    {
        m_timeout.Cancel();
    }
}

void
PgmccSender::Depart()
{
    --m_plannedDepartures;
    if (m_controller->GetWindow().GetTokens() >= 1) // a cut may have taken it meanwhile
    {
        m_controller->OnSent(Simulator::Now());
        SendPacket();
        MeasureRate();
        FollowController();
    }
}

void
PgmccSender::MeasureRate()
{
    const double span = ToSeconds(Simulator::Now() - m_spanBegin);
    if (m_packetsInSpan == 0 || span >= RATE_SPAN_SECONDS)
    {
        if (m_packetsInSpan > 0)
        {
            m_rateTrace(8.0 * GetPacketSize() * m_packetsInSpan / span);
        }
        m_spanBegin = Simulator::Now();
        m_packetsInSpan = 0;
    }
    ++m_packetsInSpan;
}

TypeId
PgmccReceiver::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::PgmccReceiver")
            .SetParent<SingleRateReceiver>()
            .SetGroupName("Mcc")
            .AddConstructor<PgmccReceiver>()
            .AddAttribute("LossWeight",
                          "What one packet counts for in the loss rate: 500/65536.",
                          DoubleValue(500.0 / 65536),
                          MakeDoubleAccessor(&PgmccReceiver::m_lossWeight),
                          MakeDoubleChecker<double>(0.0001, 1))
            .AddAttribute("NakBackoff",
                          "The longest random wait before a NAK.",
                          TimeValue(MilliSeconds(50)),
                          MakeTimeAccessor(&PgmccReceiver::m_nakBackoff),
                          MakeTimeChecker(Time(), Seconds(60)))
            .AddAttribute("AnnounceLeave",
                          "Whether an acker that stops says so in a last ACK.",
                          BooleanValue(true),
                          MakeBooleanAccessor(&PgmccReceiver::m_announcesLeave),
                          MakeBooleanChecker());
    return tid;
}

uint32_t
PgmccReceiver::GetHeaderSize() const
{
    return HEADER_SIZE;
}

void
PgmccReceiver::OnStart()
{
    m_reception.emplace(m_lossWeight);
    SingleRateReceiver::OnStart();
}

void
PgmccReceiver::OnStop()
{
    m_nakDue.Cancel();
    if (m_isAcker)
    {
        m_representativeTrace(false);
        if (m_announcesLeave)
        {
            Report(PgmccReport::LEAVING_ACK);
        }
    }
}

void
PgmccReceiver::OnData(const SingleRateArrival& arrival, WireReader& fields)
{
    const uint32_t timestamp = fields.U32();
    const ReceiverId acker = fields.U64();
    m_reception->OnData(Simulator::Now(), arrival, timestamp, IsMarked());
    if (acker == GetId())
    {
        Report(PgmccReport::ACK);
    }
    if (!arrival.isLate)
    {
        m_lossEstimateTrace(m_reception->GetLossRate());
        m_hasUnreportedLoss |= arrival.gap > 0 || IsMarked();
        FollowAcker(acker);
    }
}

void
PgmccReceiver::FollowAcker(ReceiverId acker)
{
    if (m_isAcker != (acker == GetId()))
    {
        m_isAcker = !m_isAcker;
        m_representativeTrace(m_isAcker);
    }
    if (!m_hasUnreportedLoss && acker != PgmccController::NO_ACKER)
    {
        m_nakDue.Cancel(); // another has won the election
    }
    else if (!m_nakDue.IsSet())
    {
        m_nakDue.Set(FromSeconds(Draw() * ToSeconds(m_nakBackoff)));
    }
}

void
PgmccReceiver::Report(PgmccReport::Type type)
{
    WireWriter wire = BeginFeedback();
    m_reception->MakeReport(Simulator::Now(), type).Write(wire);
    SendFeedback(wire);
}

} // namespace ns3::mcc
