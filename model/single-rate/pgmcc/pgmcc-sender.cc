// SPDX-License-Identifier: GPL-2.0-only

#include "pgmcc-sender.h"

#include "pgmcc-receiver.h"

#include "ns3/double.h"
#include "ns3/mcc-protocol.h"
#include "ns3/mcc-seconds.h"
#include "ns3/uinteger.h"

#include <cmath>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(PgmccSender);

namespace
{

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
    static const TypeId tid = WithUseEcn(
        TypeId("ns3::mcc::PgmccSender")
            .SetParent<SingleRateSender>()
            .SetGroupName("Mcc")
            .AddConstructor<PgmccSender>()
            .AddAttribute("SlowStartThreshold",
                          "The window opens exponentially up to this many packets.",
                          DoubleValue(4),
                          MakeDoubleAccessor(&PgmccSender::slowStartThreshold),
                          MakeDoubleChecker<double>(1, 1e6))
            .AddAttribute("Hysteresis",
                          "A receiver takes over if its rate is below this share of the acker's.",
                          DoubleValue(0.75),
                          MakeDoubleAccessor(&PgmccSender::hysteresis),
                          MakeDoubleChecker<double>(0.01, 1))
            .AddAttribute("TimeoutsToElection",
                          "After so many timeouts in a row, a new acker is elected.",
                          UintegerValue(2),
                          MakeUintegerAccessor(&PgmccSender::timeoutsToElection),
                          MakeUintegerChecker<uint32_t>(1)));
    return tid;
}

uint32_t
PgmccSender::GetHeaderSize() const
{
    return SINGLE_RATE_HEADER_SIZE + PgmccData::SIZE;
}

void
PgmccSender::OnStart()
{
    m_controller.emplace(Now(), *this);
    m_departures.emplace(Now());
    LogWindow(0, GetWindowSize(), {"it starts"});
    FollowController();
}

void
PgmccSender::WriteFields(uint32_t /*sequence*/, WireWriter& wire)
{
    PgmccData{ToPgmccTimestamp(Now()), m_controller->GetAcker()}.Write(wire);
}

void
PgmccSender::OnFeedback(ReceiverId receiver, WireReader& fields)
{
    const auto report = Vet(PgmccReport::Read(fields));
    if (!report)
    {
        return;
    }
    const double before = GetWindowSize();
    // A window that grew while MaxRate holds packets back would be too large for a cut to matter.
    const Time now = Now();
    const auto outcome =
        m_controller->OnReport(now, receiver, *report, !m_departures->IsHoldingBack(now));
    // Each ACK adds a little, so growth is logged only in whole packets.
    if (const double after = GetWindowSize(); after < before || std::floor(after) > before)
    {
        LogWindow(before, after, m_controller->GetReason());
    }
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
    if (m_controller->GetAcker() != PgmccData::NO_ACKER)
    {
        m_lostTrace(1);
    }
    const double before = GetWindowSize();
    m_controller->OnTimeout();
    LogWindow(before, GetWindowSize(), m_controller->GetReason());
    FollowController();
}

double
PgmccSender::GetWindowSize() const
{
    return m_controller->GetWindow().GetSize();
}

void
PgmccSender::FollowController()
{
    const Time now = Now();
    while (m_departures->HasUnplanned(m_controller->GetWindow().GetTokens()))
    {
        const Time gap = FromSeconds(GetPacketSeconds(GetMaxRate()));
        After(m_departures->Plan(now, gap, DrawJitter()) - now, [this] { Depart(); });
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
    m_departures->OnDeparture();
    if (m_controller->GetWindow().GetTokens() >= 1) // a cut may have taken it meanwhile
    {
        const Time now = Now();
        m_controller->OnSent(now);
        SendPacket();
        if (const auto rate = m_meter.OnSent(now, GetPacketSize()))
        {
            m_rateTrace(*rate);
        }
        FollowController();
    }
}

} // namespace ns3::mcc
