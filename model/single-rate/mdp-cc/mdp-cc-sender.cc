// SPDX-License-Identifier: GPL-2.0-only

#include "mdp-cc-sender.h"

#include "mdp-cc-receiver.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/mcc-protocol.h"
#include "ns3/uinteger.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(MdpCcSender);

namespace
{

const bool REGISTERED = Protocol::Register(
    ProtocolBasis::RECONSTRUCTION,
    {"mdp-cc",
     ProtocolKind::SINGLE_RATE,
     "The sender probes its five worst receivers, and follows TCP's equation for the worst",
     MdpCcSender::GetTypeId(),
     MdpCcReceiver::GetTypeId()});

} // namespace

TypeId
MdpCcSender::GetTypeId()
{
    static const TypeId tid =
        WithRepairAttributes<MdpCcSender>(TypeId("ns3::mcc::MdpCcSender")
                                              .SetParent<SingleRateSender>()
                                              .SetGroupName("Mcc")
                                              .AddConstructor<MdpCcSender>())
            .AddAttribute("Repair",
                          "Whether NACKs are answered with repairs, as in NORM. Only then do "
                          "BlockLength, ParityPackets and RepairWindow matter.",
                          BooleanValue(false),
                          MakeBooleanAccessor(&MdpCcSender::m_repairs),
                          MakeBooleanChecker())
            .AddAttribute("Representatives",
                          "How many of the worst receivers are probed in every round trip.",
                          UintegerValue(5),
                          MakeUintegerAccessor(&MdpCcSender::representatives),
                          MakeUintegerChecker<uint32_t>(1, 100))
            .AddAttribute("Increase",
                          "The most that a timely reply multiplies the rate by.",
                          DoubleValue(2),
                          MakeDoubleAccessor(&MdpCcSender::increase),
                          MakeDoubleChecker<double>(1, 1000))
            .AddAttribute("Decrease",
                          "The least that a probe leaves of the rate. With 1 it never steps down.",
                          DoubleValue(0.5),
                          MakeDoubleAccessor(&MdpCcSender::decrease),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("Patience",
                          "The unanswered probes after which a representative is dropped.",
                          UintegerValue(20),
                          MakeUintegerAccessor(&MdpCcSender::patience),
                          MakeUintegerChecker<uint32_t>(1))
            .AddAttribute("RttWeight",
                          "The weight of a new RTT sample.",
                          DoubleValue(0.1),
                          MakeDoubleAccessor(&MdpCcSender::rttWeight),
                          MakeDoubleChecker<double>(0.001, 1))
            .AddAttribute("MinTimeout",
                          "The least retransmission timeout that the equation assumes of TCP.",
                          TimeValue(MilliSeconds(200)),
                          MakeTimeAccessor(&MdpCcSender::minTimeout),
                          MakeTimeChecker(Time(), Seconds(60)))
            .AddAttribute(
                "MinTimeoutRtts",
                "The least such timeout, in round trips. TCP's first one is 3 (RFC 6298).",
                DoubleValue(3),
                MakeDoubleAccessor(&MdpCcSender::minTimeoutRtts),
                MakeDoubleChecker<double>(0, 1000))
            .AddAttribute("InitialRtt",
                          "The greatest RTT, while no receiver is heard.",
                          TimeValue(MilliSeconds(500)),
                          MakeTimeAccessor(&MdpCcSender::initialRtt),
                          MakeTimeChecker(MilliSeconds(1), Seconds(60)))
            .AddAttribute("IdleGap",
                          "The first and lowest rate is one packet in this time, or in the "
                          "greatest RTT if that is longer.",
                          TimeValue(Seconds(1)),
                          MakeTimeAccessor(&MdpCcSender::idleGap),
                          MakeTimeChecker(MilliSeconds(1), Seconds(60)))
            .AddAttribute("WildcardPeriod",
                          "Every receiver reports once in this time. A large group needs more.",
                          TimeValue(Seconds(10)),
                          MakeTimeAccessor(&MdpCcSender::wildcardPeriod),
                          MakeTimeChecker(MilliSeconds(1), Seconds(3600)))
            .AddAttribute("BackoffRtts",
                          "The longest wait before a NACK, in greatest RTTs.",
                          UintegerValue(6),
                          MakeUintegerAccessor(&MdpCcSender::backoffRtts),
                          MakeUintegerChecker<uint32_t>(0, 1000));
    return tid;
}

std::optional<AttributeFault>
MdpCcSender::FindFault() const
{
    const auto fault = SingleRateSender::FindFault();
    return fault || !m_repairs ? fault : FindRepairFault(*this, *this);
}

bool
MdpCcSender::RepairsItsLosses() const
{
    return m_repairs;
}

uint32_t
MdpCcSender::GetHeaderSize() const
{
    return SINGLE_RATE_HEADER_SIZE + MdpCcData::GetSize(representatives) +
           (m_repairs ? MdpCcRepair::SYMBOL_SIZE : 0);
}

void
MdpCcSender::OnStart()
{
    m_controller.emplace(Now(), *this, GetPacketSize(), GetMaxRate());
    if (m_repairs)
    {
        m_repair.emplace(*this, FindRepairLoad(*this));
    }
    SetRateBecause(m_controller->GetRate(), m_controller->GetReason());
}

RepairTiming
MdpCcSender::GetTiming() const
{
    return {Max(m_controller->GetGreatestRtt(), GetGap()), backoffRtts, 0};
}

uint32_t
MdpCcSender::TakePacedTurn()
{
    if (!m_repair)
    {
        SendPacket();
        return GetPacketSize();
    }
    const auto message = m_repair->Take(Now(), GetTiming());
    if (!message)
    {
        SkipPacedTurns(m_repair->GetWakeTime() - Now());
        return 0;
    }
    return SendRepair(*message);
}

uint32_t
MdpCcSender::SendRepair(const RepairMessage& message)
{
    const MdpCcRepair repair{GetTiming().greatestRtt, static_cast<uint16_t>(backoffRtts), message};
    if (const auto* symbol = std::get_if<RepairSymbol>(&message))
    {
        m_repairShare.Set(symbol->flags & RepairSymbol::REPAIR);
        m_symbol = repair;
        SendPacket();
        return GetPacketSize();
    }
    WireWriter wire;
    repair.Write(wire.U16(MdpCcRepair::CONTROL));
    GetEndpoint().Send(wire.GetPayload(), GetDestination());
    return wire.GetPayload().GetSize() + GetOverhead();
}

void
MdpCcSender::WriteFields(uint32_t /*sequence*/, WireWriter& wire)
{
    m_controller->OnSend(Now()).Write(wire);
    if (m_symbol)
    {
        m_symbol->Write(wire);
    }
    SetRateBecause(m_controller->GetRate(), m_controller->GetReason());
}

void
MdpCcSender::OnFeedback(ReceiverId receiver, WireReader& fields)
{
    const auto report = Vet(MdpCcReport::Read(fields));
    if (!report)
    {
        return;
    }
    m_controller->OnReport(Now(), receiver, *report);
    if (const auto rtt = m_controller->GetRtt())
    {
        m_rttTrace(*rtt);
    }
    SetRateBecause(m_controller->GetRate(), m_controller->GetReason());
    if (const auto requests = RepairRequests::Read(fields);
        m_repair && requests && !requests->items.empty())
    {
        m_repair->OnNack(Now(), *requests, GetTiming());
        if (const auto advert = MaySendOutOfTurn() ? m_repair->TakeAdvert() : std::nullopt)
        {
            PayForOutOfTurn(SendRepair(*advert));
        }
        ResumePacedTurns();
    }
}

} // namespace ns3::mcc
