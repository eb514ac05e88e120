// SPDX-License-Identifier: GPL-2.0-only

#include "paced-sender.h"

#include "ns3/abort.h"
#include "ns3/boolean.h"
#include "ns3/log.h"
#include "ns3/mcc-seconds.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ns3::mcc
{

NS_LOG_COMPONENT_DEFINE("MccRate");
NS_OBJECT_ENSURE_REGISTERED(PacedSender);

TypeId
PacedSender::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::PacedSender").SetParent<FlowSender>().SetGroupName("Mcc");
    return tid;
}

TypeId
PacedSender::WithMaxRateAttribute(TypeId type)
{
    return type.AddAttribute(
        "MaxRate",
        "The rate never grows beyond this, even if nothing else holds it back.",
        DataRateValue(DataRate("100Mbps")),
        MakeDataRateAccessor(&PacedSender::m_maxRate),
        MakeDataRateChecker());
}

TypeId
PacedSender::WithUseEcn(TypeId type)
{
    return type.AddAttribute(
        "UseEcn",
        "Whether routers may mark data instead of dropping it. A mark counts as a loss.",
        BooleanValue(false),
        MakeBooleanAccessor(&PacedSender::m_usesEcn),
        MakeBooleanChecker());
}

std::optional<AttributeFault>
PacedSender::FindFault() const
{
    if (m_maxRate.GetBitRate() == 0)
    {
        return AttributeFault{"MaxRate", "it must be more than 0"};
    }
    return FlowSender::FindFault();
}

void
PacedSender::SetRate(double rate)
{
    SetRateBecause(rate, {});
}

void
PacedSender::SetRateBecause(double rate, const RateReason& reason)
{
    rate = std::min(rate, GetMaxRate());
    if (rate == m_rate)
    {
        return;
    }
    const bool isIdle = m_rate == 0 && !m_pacer.IsSet();
    LogRate(rate, reason);
    m_rate = rate;
    m_rateTrace(rate); // first, since the recorder can name the flow
    NS_ABORT_MSG_UNLESS(rate >= 0, GetInstanceTypeId().GetName() << " gave a rate of " << rate);
    if (isIdle)
    {
        Pause(Time());
    }
    else if (m_lastDue && m_pacer.IsSet())
    { // neither pausing nor in the middle of sending
        // A rise must not release the packets that would have been due by now.
        m_nextDue = Max(*m_lastDue + GetGapAfter(m_lastBytes), Min(m_nextDue, Now()));
        PlanPacket();
    }
}

void
PacedSender::LogRate(double rate, const RateReason& reason) const
{
    NS_LOG_INFO("at " << Simulator::Now().GetSeconds() << " s, node " << GetNode()->GetId()
                      << " goes from " << m_rate / 1e3 << " to " << rate / 1e3 << " kb/s"
                      << (rate == GetMaxRate() ? " (MaxRate): " : ": ") << reason);
}

void
PacedSender::LogWindow(double from, double to, const RateReason& reason) const
{
    NS_LOG_INFO("at " << Simulator::Now().GetSeconds() << " s, node " << GetNode()->GetId()
                      << " goes from a window of " << from << " to " << to
                      << " packets: " << reason);
}

void
PacedSender::Pause(Time silence)
{
    m_lastDue.reset();
    m_nextDue = Now() + silence;
    m_jitter = DrawJitter();
    PlanPacket();
}

void
PacedSender::ApplyUseEcn()
{
    if (m_usesEcn && !std::exchange(m_hasAppliedEcn, true))
    {
        GetEndpoint().EnableEcn();
    }
}

void
PacedSender::SkipPacedTurns(Time wait)
{
    m_isSkipping = true;
    Pause(wait);
}

void
PacedSender::ResumePacedTurns()
{
    if (std::exchange(m_isSkipping, false))
    {
        Pause(Time());
    }
}

bool
PacedSender::MaySendOutOfTurn() const
{
    return m_lastDue && m_lastBytes < 2 * GetPacketSize();
}

void
PacedSender::PayForOutOfTurn(uint32_t bytes)
{
    m_lastBytes += bytes;
    m_nextDue += GetGapAfter(bytes);
    PlanPacket();
}

void
PacedSender::SendPaced()
{
    if (m_rate == 0) // a pause has ended in silence
    {
        return;
    }
    m_isSkipping = false;
    m_lastBytes = TakePacedTurn();
    if (m_isSkipping)
    {
        return;
    }
    m_lastDue = m_nextDue;
    m_nextDue += GetGapAfter(m_lastBytes);
    m_jitter = DrawJitter();
    PlanPacket();
}

void
PacedSender::PlanPacket()
{
    m_pacer.Set(m_nextDue + m_jitter - Now());
}

Time
PacedSender::GetGap() const
{
    return GetGapAfter(GetPacketSize());
}

Time
PacedSender::GetGapAfter(uint32_t bytes) const
{
    const double seconds =
        m_rate > 0 ? std::min(8.0 * bytes / m_rate, FOREVER_SECONDS) : FOREVER_SECONDS;
    return NanoSeconds(static_cast<int64_t>(std::ceil(1e9 * seconds)));
}

double
PacedSender::GetMaxRate() const
{
    return static_cast<double>(m_maxRate.GetBitRate());
}

void
PacedSender::CompleteStop()
{
    if (m_rate > 0)
    {
        LogRate(0, {"it stops"});
    }
    m_rateTrace(0);
}

} // namespace ns3::mcc
