// SPDX-License-Identifier: GPL-2.0-only

#include "network-edge.h"

#include "ns3/flow-sender.h"

#include <netinet/in.h>

namespace ns3::mcc::emulator
{

namespace
{

constexpr size_t MOST_HELD_PACKETS = 1000;

std::set<Ipv4Address>
LeaveOut(std::set<Ipv4Address> addresses, Ipv4Address address)
{
    addresses.erase(address);
    return addresses;
}

} // namespace

NetworkEdge::NetworkEdge(FlowApplication& end,
                         const RealHost& host,
                         const EdgeRules& rules,
                         Timekeeping& timekeeping)
    : m_end(end),
      m_rules(rules),
      m_endpoint(EndpointFactory::Of(end.GetNode())
                     ->Open(end.GetPort(), [this](const Datagram& each) { GiveToHost(each); })),
      m_isSender(dynamic_cast<FlowSender*>(&end) != nullptr),
      m_filters(LeaveOut(rules.talkers, m_endpoint->GetAddress())),
      m_device(HostDevice::Install(end.GetNode(), host, timekeeping, [this](IpPacket::Bytes bytes) {
          TakeFromHost(std::move(bytes));
      }))
{
    m_end.SetStandIn(this);
}

NetworkEdge::~NetworkEdge()
{
    m_end.SetStandIn(nullptr);
}

bool
NetworkEdge::TakesDataAt(Ipv4Address destination) const
{
    return destination == m_endpoint->GetAddress() ||
           m_filters.GetWanted().count({m_rules.source, destination}) > 0;
}

uint32_t
NetworkEdge::GetLeastDataBytes() const
{
    return m_rules.leastDataBytes;
}

void
NetworkEdge::SetGate(Gate gate)
{
    m_gate = gate;
    MembershipChange change;
    (gate == Gate::OPEN ? change.joins : change.leaves)
        .assign(m_filters.GetWanted().begin(), m_filters.GetWanted().end());
    m_endpoint->Subscribe(change);
    for (const IpPacket& packet : std::exchange(m_held, {}))
    {
        if (gate == Gate::OPEN)
        {
            Send(packet);
        }
    }
}

void
NetworkEdge::TakeFromHost(IpPacket::Bytes bytes)
{
    const auto packet = IpPacket::Read(std::move(bytes));
    if (!packet)
    {
        ++m_tallies.stray;
    }
    else if (packet->GetProtocol() == IGMP_PROTOCOL)
    {
        FollowIgmp(*packet);
    }
    else if (m_gate == Gate::OPEN)
    {
        Send(*packet);
    }
    else if (m_gate == Gate::HOLDING && m_held.size() < MOST_HELD_PACKETS)
    {
        m_held.push_back(*packet);
    }
}

// The cable loses nothing and has one host, so no queries are needed.
void
NetworkEdge::FollowIgmp(const IpPacket& packet)
{
    const auto records = IgmpRecord::DecodeReport(packet.CopyPayload());
    if (!records)
    {
        ++m_tallies.stray;
    }
    else if (const MembershipChange change = m_filters.Apply(*records); m_gate == Gate::OPEN)
    {
        m_endpoint->Subscribe(change);
    }
}

void
NetworkEdge::Send(const IpPacket& packet)
{
    const Ipv4Address to = packet.GetDestination();
    const bool isForFlow = IsRoutedGroup(to) || m_rules.ends.count(to) > 0;
    const auto payload = isForFlow ? m_rules.carriage->Pack(packet) : std::nullopt;
    // The kernel answers what no socket takes, as before a program has started.
    const bool isProgramsOwn = packet.GetProtocol() != IPPROTO_ICMP;
    if (!payload)
    {
        m_tallies.stray += isProgramsOwn ? 1 : 0;
        return;
    }
    if (!m_endpoint->Reaches(to))
    {
        return;
    }
    const uint32_t bytes = payload->GetSize() + m_endpoint->GetOverhead();
    m_tallies.fragments += packet.IsFragment() ? 1 : 0;
    if (!m_isSender && isProgramsOwn)
    {
        m_end.TraceFeedback(bytes);
    }
    else if (m_isSender && bytes >= m_rules.leastDataBytes)
    {
        m_end.TraceSent(bytes);
    }
    m_endpoint->SendWith(*payload, to, {packet.GetSourcePort(), packet.IsEcnCapable()});
}

void
NetworkEdge::GiveToHost(const Datagram& datagram)
{
    auto packet = m_rules.carriage->Unpack(datagram);
    if (!packet || m_gate != Gate::OPEN)
    {
        return;
    }
    if (datagram.isMarked)
    {
        packet->Mark();
    }
    m_device->Deliver(*packet);
    ++m_tallies.givenPackets;
    if (m_isSender || datagram.envelope.source != m_rules.source)
    {
        return;
    }
    const uint32_t bytes = datagram.payload.GetSize() + m_endpoint->GetOverhead();
    m_tallies.sendersBytes += bytes;
    if (m_end.IsRunning() && bytes >= m_rules.leastDataBytes)
    {
        m_end.TraceReceived(bytes, datagram.arrival - datagram.departure);
        if (m_rules.hasVideo)
        {
            m_end.GiveSymbol(datagram.payload.ReadTrailer());
        }
    }
}

} // namespace ns3::mcc::emulator
