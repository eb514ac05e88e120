// SPDX-License-Identifier: GPL-2.0-only

#include "layered-receiver.h"

#include <set>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(LayeredReceiver);

TypeId
LayeredReceiver::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::LayeredReceiver").SetParent<MulticastReceiver>().SetGroupName("Mcc");
    return tid;
}

void
LayeredReceiver::SetLevel(uint32_t level)
{
    if (level != m_level)
    {
        HoldChannels(level);
    }
}

void
LayeredReceiver::HoldChannels(uint32_t level)
{
    std::set<Ipv4Address> wanted;
    for (uint32_t layer = 0; layer < level; ++layer)
    {
        wanted.insert(GetChannelGroup(GetGroup(), GetChannelOf(layer)));
    }
    MembershipChange change;
    for (const auto& held : m_channels)
    {
        if (wanted.erase(held.first) == 0)
        {
            change.leaves.push_back({GetSource(), held.first});
        }
    }
    for (const SsmChannel& left : change.leaves)
    {
        m_channels.erase(left.group);
    }
    for (const Ipv4Address group : wanted)
    {
        change.joins.push_back({GetSource(), group});
        m_channels.emplace(group, Channel{Simulator::Now(), BunchProbe(bunchLength)});
    }
    GetEndpoint().Subscribe(change);

    if (level != m_level)
    {
        m_level = level;
        m_levelTrace(level);
        m_rateTrace(layers.GetRateAt(level));
    }
}

void
LayeredReceiver::ListenToAnnouncements(bool listen)
{
    MembershipChange change;
    (listen ? change.joins : change.leaves).push_back({GetSource(), GetGroup()});
    GetEndpoint().Subscribe(change);
}

void
LayeredReceiver::OnStop()
{
    SetLevel(0);
}

void
LayeredReceiver::OnPacketFromSender(const Payload& packet, Ipv4Address destination)
{
    if (destination == GetGroup())
    {
        OnAnnouncement(packet);
        return;
    }
    WireReader wire(packet);
    const auto header = LayeredHeader::Read(wire);
    const auto held = m_channels.find(destination);
    if (!header || packet.GetSize() < GetHeaderSize() || held == m_channels.end() ||
        header->object != GetGroup().Get() ||
        GetChannelGroup(GetGroup(), header->channel) != destination)
    {
        return;
    }

    Channel& channel = held->second;
    const bool isFirst = !channel.sequences.HasStarted();
    const auto place = channel.sequences.OnPacket(header->sequence);
    if (!place)
    {
        return;
    }
    const Time now = Simulator::Now();
    LayeredArrival arrival{*header, packet.GetSize() + DATAGRAM_OVERHEAD, place->gap};
    if (isFirst)
    {
        arrival.sinceJoin = now - channel.joinedAt;
    }
    arrival.bunchRate = channel.probe.OnPacket(now,
                                               arrival.wireSize,
                                               header->startsBunch && !place->isLate,
                                               place->gap > 0 || place->isLate);

    CountReceived(packet, arrival.lost);
    if (arrival.bunchRate)
    {
        m_bandwidthTrace(*arrival.bunchRate);
    }
    OnData(arrival, wire);
}

bool
LayeredReceiver::TakesDataAt(Ipv4Address destination) const
{
    return m_channels.contains(destination);
}

} // namespace ns3::mcc
