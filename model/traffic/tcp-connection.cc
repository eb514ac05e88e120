// SPDX-License-Identifier: GPL-2.0-only

#include "tcp-connection.h"

namespace ns3::mcc
{

namespace
{
// Below the ports of flows and those that ns-3 chooses by itself.
constexpr uint16_t FIRST_SOURCE_PORT = 1024;
constexpr uint16_t SOURCE_PORTS = 48000;
} // namespace

TcpConnection::TcpConnection(TcpFlowSender& sender, const TcpOrder& order)
    : m_sender(sender),
      m_order(order),
      m_openedAt(Now())
{
}

void
TcpConnection::OpenFeed(std::function<void()> onMore)
{
    const ContentSource* const source = ContentSource::Of(m_sender);
    if (auto stream = source != nullptr ? source->OpenStream() : nullptr)
    {
        m_feed = std::make_unique<TcpFeed>(m_sender, std::move(stream), std::move(onMore));
    }
}

Time
TcpConnection::DrawJitter() const
{
    const auto longest =
        static_cast<double>(m_sender.m_peers[m_order.receiver].jitter.GetTimeStep());
    return TimeStep(std::llround(m_sender.Draw() * longest));
}

void
TcpConnection::SendBare(const WireWriter& header) const
{
    m_sender.GetEndpoint().SendWith(header.GetPayload(), GetPeer(), {GetSourcePort()});
}

void
TcpConnection::SendData(WireWriter& header, uint32_t wireSize, bool isEcnCapable) const
{
    TraceSent(wireSize);
    header.PadPayloadTo(wireSize - std::min(m_sender.GetOverhead(), wireSize));
    m_sender.GetEndpoint().SendWith(header.GetPayload(),
                                    GetPeer(),
                                    {GetSourcePort(), isEcnCapable});
}

void
TcpConnection::TraceSent(uint32_t wireSize) const
{
    m_sender.m_sentTrace(wireSize);
}

void
TcpConnection::TraceQuit(const std::string& reason) const
{
    m_sender.m_quitTrace(reason);
}

void
TcpConnection::TraceRtt(Time rtt) const
{
    m_sender.m_rttTrace(rtt);
    m_sender.m_receiversRttTrace(m_order.receiver, rtt);
}

void
TcpConnection::TraceLost(uint32_t packets) const
{
    m_sender.m_lostTrace(packets);
}

void
TcpConnection::Finish()
{
    if (m_sender.IsWeb())
    {
        m_sender.m_transferEndedTrace(m_order.receiver, Now() - m_openedAt);
    }
    m_sender.Close(m_order.number);
}

void
TcpConnection::SayClosed() const
{
    SendBare(ConnectionHeader{ConnectionHeader::Type::CLOSE, m_order.number}.Write());
}

Ipv4Address
TcpConnection::GetPeer() const
{
    return m_sender.m_peers[m_order.receiver].address;
}

uint16_t
TcpConnection::GetPort() const
{
    return m_sender.GetPort();
}

uint16_t
TcpConnection::GetSourcePort() const
{
    return m_order.number == 0 && !m_order.bytes
               ? GetPort()
               : FIRST_SOURCE_PORT + m_order.number % SOURCE_PORTS;
}

int64_t
TcpConnection::CountSegments(uint32_t segmentBytes) const
{
    return m_order.bytes ? static_cast<int64_t>((*m_order.bytes - 1) / segmentBytes + 1)
                         : INT64_MAX;
}

} // namespace ns3::mcc
