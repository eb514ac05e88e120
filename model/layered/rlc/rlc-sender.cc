// SPDX-License-Identifier: GPL-2.0-only

#include "rlc-sender.h"

#include "rlc-receiver.h"

#include "ns3/mcc-protocol.h"
#include "ns3/uinteger.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(RlcSender);

namespace
{

const bool REGISTERED = Protocol::Register(
    ProtocolBasis::RECONSTRUCTION,
    {"rlc",
     ProtocolKind::LAYERED,
     "Receiver-driven Layered Congestion control: up at a synchronisation point, down on loss",
     RlcSender::GetTypeId(),
     RlcReceiver::GetTypeId()});

} // namespace

TypeId
RlcSender::GetTypeId()
{
    static const TypeId tid =
        RlcReceiver::WithSessionAttributes(TypeId("ns3::mcc::RlcSender")
                                               .SetParent<LayeredSender>()
                                               .SetGroupName("Mcc")
                                               .AddConstructor<RlcSender>())
            .AddAttribute("RoundLength",
                          "The base layer's packets from one synchronisation point to the next.",
                          UintegerValue(8),
                          MakeUintegerAccessor(&RlcSender::ticksPerRound),
                          MakeUintegerChecker<uint32_t>(RlcSchedule::SYNC_TICK + 1, UINT16_MAX));
    return tid;
}

uint32_t
RlcSender::GetHeaderSize() const
{
    return LayeredHeader::SIZE + RlcHeader::SIZE;
}

void
RlcSender::OnStart()
{
    m_schedule.emplace(layers, *this);
    m_tickSeconds = GetPacketSeconds(layers.GetRateAt(1));
    // Part of the way into some round, or all sessions would burst together.
    m_tickAtZero = Draw() * (UINT16_MAX + 1) * ticksPerRound;
    LayeredSender::OnStart();
}

double
RlcSender::GetDueTime(uint32_t layer, double seconds) const
{
    const double tick = GetTickAt(seconds);
    return seconds + (m_schedule->GetDueTick(layer, tick) - tick) * m_tickSeconds;
}

void
RlcSender::PrepareBunch(uint32_t layer, double seconds)
{
    m_header = m_schedule->GetHeader(layer, GetTickAt(seconds));
}

void
RlcSender::WriteExtension(WireWriter& wire) const
{
    m_header.Write(wire);
}

double
RlcSender::GetTickAt(double seconds) const
{
    return m_tickAtZero + seconds / m_tickSeconds;
}

} // namespace ns3::mcc
