// SPDX-License-Identifier: GPL-2.0-only

#include "flexicast-connection.h"

namespace ns3::mcc
{

namespace
{
constexpr int64_t MAX_WINDOW = 200000;
constexpr int64_t RTTS_UNTIL_DEAF = 4;
constexpr int64_t LEAST_MS_UNTIL_DEAF = 3000;
} // namespace

FlexicastConnection::FlexicastConnection(Time now,
                                         const FlexicastPacket& form,
                                         Time ackDelay,
                                         std::unique_ptr<WindowController> window)
    : m_form(form),
      m_ackDelay(ackDelay),
      m_tcp({MAX_WINDOW, INT64_MAX, ackDelay}, std::move(window)),
      m_heardAt(now)
{
    m_tcp.SetAvailable(0);
}

void
FlexicastConnection::OnAck(Time now, const FlexicastFeedback& feedback)
{
    const int64_t before = m_tcp.GetLastAcknowledged();
    m_hasLost |= m_tcp.OnAck(feedback.ack, now).lost > 0;
    m_symbols.erase(m_symbols.begin(), m_symbols.begin() + (m_tcp.GetLastAcknowledged() - before));
    m_heardAt = now;
    if (feedback.hearsGroup)
    {
        m_unheardSince = m_symbols.empty() ? Time::Max() : now;
    }
}

std::vector<FlexicastPacket>
FlexicastConnection::TakePackets(Time now)
{
    if (now >= m_tcp.GetDeadline())
    {
        m_hasLost |= m_tcp.OnDeadline(now).lost > 0;
    }
    std::vector<FlexicastPacket> packets;
    for (const LinuxSegment& segment : m_tcp.TakeSegments(now))
    {
        const bool isData = segment.sequence > 0;
        FlexicastPacket& packet = packets.emplace_back(
            MakePacket(now, isData ? FlexicastPacket::OWN_DATA : FlexicastPacket::OPENING));
        packet.number = segment.sequence;
        packet.isRepair = segment.isRepeated;
        packet.symbol =
            isData ? m_symbols.at(segment.sequence - m_tcp.GetLastAcknowledged() - 1) : 0;
    }
    return packets;
}

void
FlexicastConnection::Append(SymbolName symbol)
{
    m_symbols.push_back(symbol);
    m_tcp.SetAvailable(m_tcp.GetLastAcknowledged() + static_cast<int64_t>(m_symbols.size()));
}

void
FlexicastConnection::OnGroupPacket(const FlexicastPacket& packet)
{
    m_form.first = m_form.first == 0 ? packet.number : m_form.first;
    m_unheardSince = Min(m_unheardSince, packet.sentAt);
    Append(packet.symbol);
    m_tcp.TakeSegments(packet.sentAt);
}

FlexicastPacket
FlexicastConnection::MakePacket(Time now, FlexicastPacket::Type type) const
{
    FlexicastPacket packet = m_form;
    packet.type = type;
    packet.sentAt = now;
    return packet;
}

bool
FlexicastConnection::IsCongested() const
{
    const LinuxTcpRtt& rtt = m_tcp.GetRtt();
    return m_hasLost || rtt.GetSmoothed() > rtt.GetMinimum() * 2 + m_ackDelay;
}

bool
FlexicastConnection::IsDeaf(Time now) const
{
    const Time patience =
        Max(m_tcp.GetRtt().GetSmoothed() * RTTS_UNTIL_DEAF, MilliSeconds(LEAST_MS_UNTIL_DEAF));
    return now - patience - m_ackDelay > m_unheardSince;
}

Time
FlexicastConnection::GetGap() const
{
    return TimeStep(m_tcp.GetRtt().GetSmoothed().GetTimeStep() /
                    std::max<int64_t>(m_tcp.GetWindow(), 1));
}

} // namespace ns3::mcc
