// SPDX-License-Identifier: GPL-2.0-only

#include "flexicast-receiver.h"

#include "ns3/mcc-seconds.h"
#include "ns3/uinteger.h"

#include <utility>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(FlexicastReceiver);

namespace
{
constexpr int64_t SILENCE_MS = 2000;
}

TypeId
FlexicastReceiver::GetTypeId()
{
    static const TypeId tid = WithAckEvery(TypeId("ns3::mcc::FlexicastReceiver")
                                               .SetParent<MulticastReceiver>()
                                               .SetGroupName("Mcc")
                                               .AddConstructor<FlexicastReceiver>(),
                                           MakeUintegerAccessor(&FlexicastReceiver::m_ackEvery));
    return tid;
}

TypeId
FlexicastReceiver::WithAckEvery(TypeId type, Ptr<const AttributeAccessor> accessor)
{
    return type.AddAttribute("AckEvery",
                             "A receiver acknowledges after so many packets, or after 12.5 ms for "
                             "each of them. A new or a filled gap is acknowledged at once.",
                             UintegerValue(2),
                             accessor,
                             MakeUintegerChecker<uint32_t>(1, 100));
}

void
FlexicastReceiver::OnStart()
{
    if (m_visit++ == 0)
    {
        m_id = static_cast<uint32_t>(Draw() * UINT32_MAX);
    }
    m_connection.reset();
    m_leastLag = Time::Max();
    m_holdsGroup = m_isOnGroup = m_isLeftBehind = false;
    m_share.Set(0);
    HoldGroup(true); // now, so that the tree has its branch when the handshake ends
    Join();
}

void
FlexicastReceiver::OnStop()
{
    SendFeedback(FlexicastFeedback{FlexicastFeedback::LEAVE, m_id, m_visit}.Write());
}

void
FlexicastReceiver::OnSilence()
{
    if (m_isLeftBehind) // the group may flood its link, so that no word of an eviction gets through
    {
        HoldGroup(false);
    }
    SetShare(false);
    Join();
}

void
FlexicastReceiver::OnService(const FlexicastPacket& packet)
{
    // A repair takes longer by the time that packets wait in queues.
    const Time lag = GetArrivalTime() - packet.sentAt;
    m_leastLag = Min(m_leastLag, lag);
    m_isLeftBehind = false;
    m_silence.Set(MilliSeconds(SILENCE_MS) + (lag - m_leastLag) * 2);
    HoldGroup(m_connection->isOnGroup);
    SetShare(m_connection->isOnGroup);
}

void
FlexicastReceiver::Join()
{
    SendFeedback(FlexicastFeedback{FlexicastFeedback::JOIN, m_id, m_visit}.Write());
    m_silence.Set(FromSeconds(1 + Draw()));
}

bool
FlexicastReceiver::TakesDataAt(Ipv4Address destination) const
{
    return destination == GetGroup() ? m_holdsGroup : destination == GetEndpoint().GetAddress();
}

void
FlexicastReceiver::OnPacketFromSender(const Payload& payload, Ipv4Address destination)
{
    const auto packet = Vet(FlexicastPacket::Read(payload));
    if (!packet)
    {
        return;
    }
    if (destination == GetGroup())
    {
        if (packet->type == FlexicastPacket::GROUP_DATA && m_holdsGroup)
        {
            OnGroupData(*packet, payload);
        }
        else if (packet->type == FlexicastPacket::INVITATION && !m_connection)
        {
            Join();
        }
        return;
    }
    if (packet->receiver != m_id)
    {
        return;
    }
    if (packet->type == FlexicastPacket::OPENING)
    {
        OnOpening(*packet);
    }
    else if (m_connection && m_connection->number == packet->connection)
    {
        OnService(*packet);
        m_connection->first = packet->first;
        if (packet->type == FlexicastPacket::OWN_DATA &&
            Acknowledge(packet->number, packet->sentAt))
        {
            Deliver(*packet, payload, 0);
        }
    }
}

void
FlexicastReceiver::OnOpening(const FlexicastPacket& packet)
{
    const int ahead =
        m_connection ? static_cast<int16_t>(packet.connection - m_connection->number) : 1;
    if (ahead > 0)
    {
        if (!packet.isOnGroup)
        {
            m_evictions.Add();
        }
        m_connection = Connection{packet.connection, packet.isOnGroup};
    }
    if (ahead >= 0)
    {
        OnService(packet);
        Acknowledge(0, packet.sentAt);
    }
}

void
FlexicastReceiver::OnGroupData(const FlexicastPacket& packet, const Payload& payload)
{
    const auto place = m_sequences.OnPacket(packet.number);
    if (!place)
    {
        return;
    }
    bool isNew = true;
    m_isLeftBehind = true;
    if (m_connection && m_connection->first > 0 && packet.number >= m_connection->first)
    {
        m_connection->hearsGroup = true;
        isNew = Acknowledge(int64_t{packet.number} - m_connection->first + 1, packet.sentAt);
        if (m_connection->acker.CountGaps() == 0)
        {
            OnService(packet);
        }
    }
    const uint32_t lost = m_losses.OnPacket(GetArrivalTime(), packet.number, *place).packets;
    if (isNew || (IsSelfish() && place->isLate)) // it has only claimed to have that one
    {
        Deliver(packet, payload, lost);
    }
}

bool
FlexicastReceiver::Acknowledge(int64_t segment, Time sentAt)
{
    LinuxTcpAcker& acker = m_connection->acker;
    while (IsSelfish() && acker.GetNext() < segment) // it claims what it has missed
    {
        acker.OnSegment({acker.GetNext(), sentAt}, false, GetArrivalTime());
    }
    const size_t gaps = acker.CountGaps();
    const bool isNew = acker.OnSegment({segment, sentAt}, false, GetArrivalTime()).isNew;
    if (segment == 0 || !isNew || acker.CountGaps() != gaps || acker.CountWaiting() >= m_ackEvery)
    {
        SendAck();
    }
    else
    {
        m_ackDue.SetAtLatest(GetFlexicastAckDelay(m_ackEvery));
    }
    return isNew;
}

void
FlexicastReceiver::SendAck()
{
    m_ackDue.Cancel();
    SendFeedback(FlexicastFeedback{FlexicastFeedback::ACK,
                                   m_id,
                                   m_connection->number,
                                   std::exchange(m_connection->hearsGroup, false),
                                   m_connection->acker.TakeAck()}
                     .Write());
}

void
FlexicastReceiver::Deliver(const FlexicastPacket& packet, const Payload& payload, uint32_t lost)
{
    CountReceived(payload, lost);
    if (const uint64_t size = ContentSink::FindFileSize(*this))
    {
        m_fileSymbols.Add(static_cast<int64_t>(packet.symbol));
        if (static_cast<uint64_t>(m_fileSymbols.GetNext()) *
                (payload.GetSize() - FlexicastPacket::SIZE) >=
            size)
        {
            ContentSink::CompleteFile(*this);
        }
    }
}

void
FlexicastReceiver::HoldGroup(bool holds)
{
    if (std::exchange(m_holdsGroup, holds) != holds)
    {
        MembershipChange change;
        (holds ? change.joins : change.leaves).push_back({GetSource(), GetGroup()});
        GetEndpoint().Subscribe(change);
        m_sequences = {};
        m_losses = LossDetector(GetReorderThreshold());
    }
}

void
FlexicastReceiver::SetShare(bool isOnGroup)
{
    if (std::exchange(m_isOnGroup, isOnGroup) != isOnGroup)
    {
        m_share.Set(isOnGroup ? 1 : 0);
    }
}

} // namespace ns3::mcc
