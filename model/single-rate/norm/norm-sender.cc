// SPDX-License-Identifier: GPL-2.0-only

#include "norm-sender.h"

#include "norm-receiver.h"

#include "ns3/mcc-protocol.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(NormSender);

namespace
{
const bool REGISTERED =
    Protocol::Register(ProtocolBasis::AUTHORS_CODE,
                       {"norm",
                        ProtocolKind::SINGLE_RATE,
                        "NACKs and parity (RFC 5740), at TCP's rate on the worst path",
                        NormSender::GetTypeId(),
                        NormReceiver::GetTypeId()});
} // namespace

TypeId
NormSender::GetTypeId()
{
    static const TypeId tid =
        NormReceiver::WithMode(WithRepairAttributes<NormSender>(WithUseEcn(
                                   WithMaxRateAttribute(TypeId("ns3::mcc::NormSender")
                                                            .SetParent<PacedSender>()
                                                            .SetGroupName("Mcc")
                                                            .AddConstructor<NormSender>()))),
                               &NormSender::m_mode)
            .AddAttribute("InitialRtt",
                          "The greatest RTT, until receivers have been heard.",
                          TimeValue(MilliSeconds(250)),
                          MakeTimeAccessor(&NormSender::initialRtt),
                          MakeTimeChecker(MilliSeconds(1), NormGreatestRtt::GetLongest()))
            .AddAttribute("BackoffRtts",
                          "K: the longest wait before a NACK, in greatest RTTs.",
                          UintegerValue(4),
                          MakeUintegerAccessor(&NormSender::m_backoffRtts),
                          MakeUintegerChecker<uint32_t>(0, 15))
            .AddAttribute("GroupSize",
                          "The number of receivers for which the waits before feedback are shaped. "
                          "It is rounded up to 10, 50, 100, 500 and so on.",
                          UintegerValue(1000),
                          MakeUintegerAccessor(&NormSender::m_groupSize),
                          MakeUintegerChecker<uint32_t>(1, 500000000));
    return tid;
}

std::optional<AttributeFault>
NormSender::FindFault() const
{
    const auto fault = PacedSender::FindFault();
    return fault ? fault : FindRepairFault(*this, *this);
}

uint32_t
NormSender::GetHeaderSize() const
{
    return NORM_DATA_HEADER_SIZE + 1; // and one byte of data
}

uint32_t
NormSender::CountBytesBeforeContent() const
{
    return DATAGRAM_OVERHEAD + NORM_DATA_HEADER_SIZE;
}

bool
NormSender::RepairsItsLosses() const
{
    return true;
}

void
NormSender::OnStart()
{
    const RepairSender::Load load = FindRepairLoad(*this);
    m_instance = static_cast<uint16_t>(Draw() * UINT16_MAX);
    m_repair.emplace(*this, load);
    m_controller.emplace(Now(), *this, load.segmentSize, GetMaxRate() / GetBitsPerByte());
    ApplyUseEcn();
    if (m_mode == NormPath::ECN_ONLY)
    {
        GetEndpoint().EnableEcn();
    }
    FollowController();
}

uint32_t
NormSender::TakePacedTurn()
{
    const Time now = Now();
    if (auto probe = m_controller->TakeProbe(now, m_repair->IsActive()))
    {
        FollowController();
        NormSenderMessage message;
        message.body = std::move(*probe);
        return Send(message);
    }
    auto repair = m_repair->Take(now, GetTiming());
    if (!repair)
    {
        SkipPacedTurns(
            Min(m_repair->GetWakeTime(), m_controller->GetProbeTime(m_repair->IsActive())) - now);
        return 0;
    }
    return SendRepair(std::move(*repair));
}

uint32_t
NormSender::SendRepair(RepairMessage repair)
{
    NormSenderMessage message;
    message.body = std::move(repair);
    if (message.IsAdvert())
    {
        message.overheard = m_controller->TakeOverheard();
    }
    const uint32_t bytes = Send(message);
    if (!message.IsAdvert()) // see NormPath
    {
        m_controller->OnSent(bytes - GetOverhead());
    }
    return bytes;
}

uint32_t
NormSender::Send(NormSenderMessage& message)
{
    message.sequence = m_sequence++;
    message.sender = GetEndpoint().GetAddress().Get();
    message.instance = m_instance;
    message.timing = GetTiming();
    WireWriter wire = message.Write();
    if (const RepairSymbol* const symbol = message.GetSymbol())
    {
        m_repairShare.Set(symbol->flags & RepairSymbol::REPAIR);
        SendData(wire, GetDestination());
    }
    else
    {
        GetEndpoint().Send(wire.GetPayload(), GetDestination());
    }
    return wire.GetPayload().GetSize() + GetOverhead();
}

void
NormSender::OnPacket(const Payload& packet, Ipv4Address /*source*/)
{
    const auto feedback = Vet(NormFeedback::Read(packet));
    if (!feedback || feedback->sender != GetEndpoint().GetAddress().Get() ||
        feedback->instance != m_instance)
    {
        return;
    }
    m_controller->OnFeedback(Now(), *feedback, m_repair->IsActive());
    if (const auto rtt = m_controller->GetRtt())
    {
        m_rttTrace(*rtt);
    }
    if (m_controller->HasOverheard())
    {
        m_repair->Advertise();
    }
    if (feedback->requests)
    {
        m_nacks.Add();
        m_repair->OnNack(Now(), *feedback->requests, GetTiming());
    }
    FollowController();
    if (auto advert = MaySendOutOfTurn() ? m_repair->TakeAdvert() : std::nullopt)
    {
        PayForOutOfTurn(SendRepair(std::move(*advert)));
    }
    ResumePacedTurns();
}

RepairTiming
NormSender::GetTiming() const
{
    return {m_controller->GetGreatestRtt(), m_backoffRtts, m_groupSize};
}

void
NormSender::FollowController()
{
    SetRateBecause(m_controller->GetRate() * GetBitsPerByte(), m_controller->GetReason());
}

double
NormSender::GetBitsPerByte() const
{
    return 8.0 * GetPacketSize() / (GetPacketSize() - DATAGRAM_OVERHEAD);
}

} // namespace ns3::mcc
