// SPDX-License-Identifier: GPL-2.0-only

#include "reno-sender.h"

#include "reno-receiver.h"
#include "traffic-messages.h"

#include "ns3/mcc-compat.h"
#include "ns3/mcc-protocol.h"
#include "ns3/uinteger.h"

#include <utility>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(RenoSender);

namespace
{
const bool RENO_REGISTERED =
    Protocol::Register({"tcp",
                        ProtocolKind::TCP,
                        "TCP Reno as ns-2 models it, with an endless file to send",
                        RenoSender::GetTypeId(),
                        RenoReceiver::GetTypeId()});
}

TypeId
RenoSender::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::RenoSender")
            .SetParent<OnOffSender>()
            .SetGroupName("Mcc")
            .AddConstructor<RenoSender>()
            .AddAttribute("MaxWindow",
                          "The largest window, in packets.",
                          UintegerValue(2000),
                          MakeUintegerAccessor(&RenoSender::m_maxWindow),
                          MakeUintegerChecker<uint32_t>(1))
            .AddAttribute(
                "Vintage",
                "Late is the Reno of ns-2.35. Early is our reconstruction of ns-2.1b6's: a clock "
                "of 100 ms, no limited transmit, halving to whole packets, and a fast retransmit "
                "for each loss in a window.",
                EnumValue(RenoController::LATE),
                MakeEnumMemberAccessor(&RenoSender::m_vintage),
                MakeEnumChecker(RenoController::LATE, "Late", RenoController::EARLY, "Early"));
    return tid;
}

uint32_t
RenoSender::GetHeaderSize() const
{
    return TrafficHeader::SIZE;
}

void
RenoSender::SwitchOn(Time /*end*/)
{
    if (m_controller)
    {
        Act(m_controller->Resume(Now()));
        return;
    }
    m_controller = std::make_unique<RenoController>(m_maxWindow, m_vintage);
    Act(m_controller->Open(Now()));
}

void
RenoSender::SwitchOff()
{
    m_controller->Pause();
}

void
RenoSender::OnPacket(const Payload& packet, Ipv4Address source)
{
    const auto ack = TrafficHeader::ReadSequence(packet, TrafficHeader::Type::RENO_ACK);
    if (ack && source == GetDestination())
    {
        Act(m_controller->OnAck(*ack, Now()));
    }
}

void
RenoSender::Act(const RenoController::Segments& segments)
{
    const Time now = Now();
    if (m_controller->IsIdle())
    {
        m_timeout.Cancel();
    }
    else
    {
        m_timeout.Set(m_controller->GetDeadline() - now);
    }
    // One draw for a whole burst would leave a phase effect with the period of a packet's time.
    for (const int64_t sequence : segments)
    {
        // Never ahead of earlier segments: reordering would look like loss.
        m_lastDeparture = Max(m_lastDeparture, now + DrawJitter());
        After(m_lastDeparture - now, [this, sequence] { SendSegment(sequence); });
    }
    if (std::exchange(m_tracedLosses, m_controller->GetLosses()) != m_controller->GetLosses())
    {
        m_lostTrace(1);
    }
    if (std::exchange(m_tracedRttSamples, m_controller->GetRttSamples()) !=
        m_controller->GetRttSamples())
    {
        m_rttTrace(m_controller->GetSmoothedRtt());
    }
}

void
RenoSender::SendSegment(int64_t sequence)
{
    WireWriter wire = TrafficHeader{TrafficHeader::Type::RENO_SEGMENT, sequence}.Write();
    if (sequence == 0)
    {
        GetEndpoint().Send(wire.GetPayload(), GetDestination());
    }
    else
    {
        SendData(wire, GetDestination());
    }
}

} // namespace ns3::mcc
