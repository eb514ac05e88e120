// SPDX-License-Identifier: GPL-2.0-only

#include "single-rate-sender.h"

#include "ns3/abort.h"
#include "ns3/boolean.h"
#include "ns3/log.h"
#include "ns3/mcc-seconds.h"

#include <algorithm>
#include <cmath>

namespace ns3::mcc
{

NS_LOG_COMPONENT_DEFINE("MccRate");
NS_OBJECT_ENSURE_REGISTERED(SingleRateSender);

TypeId
SingleRateSender::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::SingleRateSender")
            .SetParent<FlowSender>()
            .SetGroupName("Mcc")
            .AddAttribute("MaxRate",
                          "The rate never grows beyond this, even if nothing else holds it back.",
                          DataRateValue(DataRate("100Mbps")),
                          MakeDataRateAccessor(&SingleRateSender::m_maxRate),
                          MakeDataRateChecker());
    return tid;
}

TypeId
SingleRateSender::WithUseEcn(TypeId type)
{
    return type.AddAttribute(
        "UseEcn",
        "Whether routers may mark data instead of dropping it. A mark counts as a loss.",
        BooleanValue(false),
        MakeBooleanAccessor(&SingleRateSender::m_usesEcn),
        MakeBooleanChecker());
}

std::optional<AttributeFault>
SingleRateSender::FindFault() const
{
    if (m_maxRate.GetBitRate() == 0)
    {
        return AttributeFault{"MaxRate", "it must be more than 0"};
    }
    return FlowSender::FindFault();
}

uint32_t
SingleRateSender::GetHeaderSize() const
{
    return SINGLE_RATE_HEADER_SIZE;
}

void
SingleRateSender::SetRate(double rate)
{
    SetRateBecause(rate, {});
}

void
SingleRateSender::SetRateBecause(double rate, const RateReason& reason)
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
        m_nextDue = Max(*m_lastDue + GetGap(), Min(m_nextDue, Now()));
        PlanPacket();
    }
}

void
SingleRateSender::LogRate(double rate, const RateReason& reason) const
{
    NS_LOG_INFO("at " << Simulator::Now().GetSeconds() << " s, node " << GetNode()->GetId()
                      << " goes from " << m_rate / 1e3 << " to " << rate / 1e3 << " kb/s"
                      << (rate == GetMaxRate() ? " (MaxRate): " : ": ") << reason);
}

void
SingleRateSender::LogWindow(double from, double to, const RateReason& reason) const
{
    NS_LOG_INFO("at " << Simulator::Now().GetSeconds() << " s, node " << GetNode()->GetId()
                      << " goes from a window of " << from << " to " << to
                      << " packets: " << reason);
}

void
SingleRateSender::Pause(Time silence)
{
    m_lastDue.reset();
    m_nextDue = Now() + silence;
    m_jitter = DrawJitter();
    PlanPacket();
}

void
SingleRateSender::SendPacket()
{
    if (m_usesEcn && m_sequence == 0) // here, since a subclass may send from its OnStart()
    {
        GetEndpoint().EnableEcn();
    }
    WireWriter wire;
    wire.U16(SINGLE_RATE_DATA).U32(m_sequence);
    WriteFields(m_sequence++, wire);
    SendData(wire, GetDestination());
}

void
SingleRateSender::SendPaced()
{
    if (m_rate == 0) // a pause has ended in silence
    {
        return;
    }
    SendPacket();
    m_lastDue = m_nextDue;
    m_nextDue += GetGap();
    m_jitter = DrawJitter();
    PlanPacket();
}

void
SingleRateSender::PlanPacket()
{
    m_pacer.Set(m_nextDue + m_jitter - Now());
}

Time
SingleRateSender::GetGap() const
{
    const double seconds =
        m_rate > 0 ? std::min(GetPacketSeconds(m_rate), FOREVER_SECONDS) : FOREVER_SECONDS;
    return NanoSeconds(static_cast<int64_t>(std::ceil(1e9 * seconds)));
}

double
SingleRateSender::GetMaxRate() const
{
    return static_cast<double>(m_maxRate.GetBitRate());
}

void
SingleRateSender::CompleteStop()
{
    if (m_rate > 0)
    {
        LogRate(0, {"it stops"});
    }
    m_rateTrace(0);
}

void
SingleRateSender::OnPacket(const Payload& packet, Ipv4Address /*source*/)
{
    WireReader wire(packet);
    const bool isFeedback = wire.U16() == SINGLE_RATE_FEEDBACK;
    const ReceiverId receiver = wire.U64();
    if (isFeedback && receiver != 0 && wire.IsValid())
    {
        OnFeedback(receiver, wire);
    }
}

} // namespace ns3::mcc
