// SPDX-License-Identifier: GPL-2.0-only

#include "layered-receiver.h"

#include "ns3/footprint.h"
#include "ns3/log.h"
#include "ns3/mcc-protocol.h"

namespace ns3::mcc
{

NS_LOG_COMPONENT_DEFINE("MccLevel");
NS_OBJECT_ENSURE_REGISTERED(LayeredReceiver);

TypeId
LayeredReceiver::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::LayeredReceiver").SetParent<MulticastReceiver>().SetGroupName("Mcc");
    return tid;
}

LayeredReceiver::Offer
LayeredReceiver::GetOffer() const
{
    return {layers.GetCount(), layers.GetCount(), layers.GetRateAt(layers.GetCount())};
}

double
LayeredReceiver::GetSubscribedRate() const
{
    // Only here, since a subclass that overrides this may have levels that are not the plan's.
    CheckLevel(m_level, layers.GetCount());
    return layers.GetRateAt(m_level);
}

void
LayeredReceiver::CheckLevel(uint32_t level, uint32_t top) const
{
    NS_ABORT_MSG_IF(level > top,
                    GetInstanceTypeId().GetName()
                        << " asked at " << Simulator::Now().GetSeconds() << " s for level " << level
                        << ", but its session has " << layers.GetCount() << " layers");
}

void
LayeredReceiver::SetLevel(uint32_t level, const LevelReason& reason)
{
    if (level != m_level)
    {
        HoldChannels(level, reason);
    }
}

void
LayeredReceiver::HoldChannels(uint32_t level, const LevelReason& reason)
{
    CheckLevel(level, GROUPS_PER_SESSION - 1);
    if (IsSelfish())
    {
        if (m_level == 0 && level > 0) // by now its protocol knows the session
        {
            Subscribe(std::vector(GetOffer().channels, true));
            EnterLevel(GetOffer().level, {"it is selfish"});
        }
        return;
    }
    if (m_level == 0)
    {
        m_losses = LossDetector(GetReorderThreshold());
    }
    std::vector<bool> isWanted(m_channels.size());
    for (uint32_t layer = 0; layer < level; ++layer)
    {
        const uint16_t channel = GetChannelOf(layer);
        isWanted.resize(std::max<size_t>(isWanted.size(), channel + 1));
        isWanted[channel] = true;
    }
    Subscribe(std::move(isWanted));
    EnterLevel(level, reason);
}

void
LayeredReceiver::Subscribe(std::vector<bool> isWanted)
{
    isWanted.resize(std::max(isWanted.size(), m_channels.size()));
    m_channels.resize(isWanted.size());
    m_object = GetGroup().Get();
    m_firstGroup = m_announcedChannel.value_or(GetChannelGroup(GetGroup(), 0)).Get();

    MembershipChange change;
    for (size_t number = 0; number < m_channels.size(); ++number)
    {
        Channel& channel = m_channels[number];
        if (isWanted[number] != channel.isHeld)
        {
            // A late packet cannot come after the leave. WEBRC's own rule counts it as lost.
            if (channel.isHeld && IsReorderThresholdSet())
            {
                m_losses.Forget(number);
            }
            (channel.isHeld ? change.leaves : change.joins)
                .push_back({GetSource(), Ipv4Address(m_firstGroup + number)});
            channel = {isWanted[number], 0, BunchProbe(bunchLength), {}, Now()};
        }
    }
    GetEndpoint().Subscribe(change);
}

void
LayeredReceiver::EnterLevel(uint32_t level, const LevelReason& reason)
{
    if (level != m_level)
    {
        NS_LOG_INFO("at " << Simulator::Now().GetSeconds() << " s, node " << GetNode()->GetId()
                          << " goes from level " << m_level << " to " << level << ": " << reason);
        m_level = level;
        m_levelTrace(level);
        m_rateTrace(IsSelfish() && level > 0 ? GetOffer().rate : GetSubscribedRate());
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
LayeredReceiver::FindChannelsAt(Ipv4Address first)
{
    m_announcedChannel = first;
}

void
LayeredReceiver::OnStop()
{
    if (m_level > 0)
    {
        Subscribe({});
        EnterLevel(0, {"it stops"});
    }
}

void
LayeredReceiver::CompleteStop()
{
    LayeredReceiver::OnStop(); // a second time does nothing
    m_announcedChannel.reset();
}

// To return an optional from a call costs more than what these small functions do.
[[gnu::flatten]] void
LayeredReceiver::OnPacketFromSender(const Payload& packet, Ipv4Address destination)
{
    const uint32_t number = GetBits(destination) - m_firstGroup;
    if (!HoldsChannel(number))
    {
        if (destination == GetGroup())
        {
            OnAnnouncement(packet);
        }
        Vet(destination.IsMulticast());
        return;
    }
    WireReader wire(packet);
    const auto header = ReadLayeredHeader(wire);
    if (!Vet(header && packet.GetSize() >= GetHeaderSize() && header->object == m_object &&
             header->channel == number))
    {
        return;
    }

    if (IsSelfish()) // its protocol has nothing to decide
    {
        CountReceived(packet);
        return;
    }

    Channel& channel = m_channels[number];
    const bool isFirst = !channel.sequences.HasStarted();
    const auto place = channel.sequences.OnPacket(header->sequence);
    if (!place)
    {
        return;
    }
    if (place->isLate && channel.sequences.IsStale(header->sequence) &&
        !m_losses.Awaits(header->sequence, header->channel))
    {
        CountReceived(packet);
        return;
    }
    const Time now = GetArrivalTime();
    const ProvenLoss loss = m_losses.OnPacket(now, header->sequence, *place, header->channel);
    LayeredArrival arrival{*header, packet.GetSize() + GetOverhead(), loss.packets};
    arrival.gap = place->gap;
    arrival.lossAge = loss.age;
    arrival.unsettled = m_losses.CountUnsettled();
    arrival.time = now;
    arrival.isLate = place->isLate;
    if (isFirst)
    {
        arrival.sinceJoin = now - channel.joinedAt;
    }
    arrival.bunchRate = channel.probe.OnPacket(now,
                                               arrival.wireSize,
                                               header->startsBunch && !place->isLate,
                                               place->gap > 0 || place->isLate);

    if (Footprint::IsFollowed())
    {
        ExpectNextChannel(number);
    }

    CountReceived(packet, arrival.lost);
    if (arrival.bunchRate)
    {
        m_bandwidthTrace(*arrival.bunchRate);
    }
    OnData(arrival, wire);
}

// Layers take turns, each with a packet or a bunch.
void
LayeredReceiver::ExpectNextChannel(uint32_t number)
{
    if (number != m_lastChannel)
    {
        m_channels[std::exchange(m_lastChannel, number)].follower = number;
    }
    const Channel& channel = m_channels[number];
    Prefetch(&m_channels[channel.follower], sizeof(Channel));
    Footprint::Expect(&m_channels[channel.probe.IsAmidBunch() ? number : channel.follower]);
}

bool
LayeredReceiver::TakesDataAt(Ipv4Address destination) const
{
    return HoldsChannel(GetBits(destination) - m_firstGroup);
}

bool
LayeredReceiver::HoldsChannel(uint32_t number) const
{
    return number < m_channels.size() && m_channels[number].isHeld;
}

} // namespace ns3::mcc
