// SPDX-License-Identifier: GPL-2.0-only

#include "multicast-trees.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{
/** What the other end still wants need not be pruned and joined all the way to its source. */
constexpr int64_t REPAIR_GRACE_MS = 250;
} // namespace

MulticastTrees::MulticastTrees(Network& network)
    : m_network(network)
{
}

void
MulticastTrees::ChangeLocalMember(const MembershipChange& change)
{
    Apply(change, Asker::MEMBERS, [this](const SsmChannel& channel, bool isJoin) {
        const uint64_t key = channel.GetKey();
        if (const auto entry = m_entries.find(key); entry != m_entries.end())
        {
            entry->second->hasMembers = isJoin || m_members.at(key) > 1;
        }
        return isJoin ? ++m_members[key] == 1
                      : --m_members.at(key) == 0 && m_members.erase(key) > 0;
    });
}

void
MulticastTrees::Receive(uint32_t interface,
                        uint8_t protocol,
                        Ipv4Address sender,
                        const Payload& packet)
{
    GetInterface(interface).Receive(protocol, sender, packet, [this](Ipv4Address source) {
        return m_network.IsOwn(source);
    });
}

void
MulticastTrees::OnDuplicate(uint32_t interface, Ipv4Address source)
{
    if (const auto& asserts = GetInterface(interface).asserts)
    {
        asserts->OnDuplicate(source);
    }
}

void
MulticastTrees::FollowRoutes()
{
    for (const auto& [address, source] : m_sources)
    {
        if (!source.isOwn && !(m_network.FindUpstream(address) == source.route))
        {
            Reroute(address);
        }
    }
}

void
MulticastTrees::OnLinkChange(uint32_t interface)
{
    for (const auto& source : m_sources)
    {
        Reroute(source.first);
    }
    // What was said while the link was away is lost.
    if (const auto own = m_interfaces.find(interface);
        own != m_interfaces.end() && m_network.IsUp(interface))
    {
        own->second.GetHost().ReportAll();
        own->second.GetPim().RefreshJoins();
    }
}

void
MulticastTrees::OnRepair(uint32_t interface)
{
    for (const auto& source : m_sources)
    {
        Expire(interface, source.first, MilliSeconds(REPAIR_GRACE_MS));
    }
    if (const auto own = m_interfaces.find(interface); own != m_interfaces.end())
    {
        own->second.GetHost().JoinAgain();
        own->second.GetPim().JoinAgain();
    }
}

void
MulticastTrees::CutBranch(uint32_t interface, const std::function<bool(Ipv4Address)>& isCut)
{
    for (const auto& source : m_sources)
    {
        if (isCut(source.first))
        {
            Expire(interface, source.first, Time());
        }
    }
}

void
MulticastTrees::Expire(uint32_t interface, Ipv4Address source, Time grace)
{
    if (const auto own = m_interfaces.find(interface); own != m_interfaces.end())
    {
        own->second.GetRouter().Expire(source, grace);
        own->second.GetPim().Expire(source, grace);
    }
}

void
MulticastTrees::WatchOwnChannels(std::function<void()> listener)
{
    m_onOwnChannelJoined = std::move(listener);
}

const MulticastTrees::Entry*
MulticastTrees::Find(const SsmChannel& channel) const
{
    const uint64_t key = channel.GetKey();
    if (const auto entry = m_entries.find(key); entry != m_entries.end())
    {
        return entry->second.get();
    }
    return m_members.contains(key) ? &m_sources.at(channel.source).ofMembersAlone : nullptr;
}

void
MulticastTrees::Apply(const MembershipChange& change, Asker asker, const Updater& update)
{
    std::map<std::pair<uint32_t, Ipv4Address>, MembershipChange> newsByUpstream;
    bool isOwnChannelJoined = false;
    const auto apply = [&](const SsmChannel& channel, bool isJoin) {
        const Source& source = GetSource(channel.source);
        isOwnChannelJoined |= source.isOwn && Find(channel) == nullptr;
        if (const auto& upstream = source.joinedAt; update(channel, isJoin) && upstream)
        {
            MembershipChange& news = newsByUpstream[{upstream->interface, upstream->neighbor}];
            (isJoin ? news.joins : news.leaves).push_back(channel);
        }
    };
    for (const auto& channel : change.joins)
    {
        apply(channel, true);
    }
    for (const auto& channel : change.leaves)
    {
        apply(channel, false);
    }
    for (const auto& [upstream, news] : newsByUpstream)
    {
        Announce(asker, {upstream.first, upstream.second}, news);
    }
    if (isOwnChannelJoined && m_onOwnChannelJoined)
    {
        m_onOwnChannelJoined();
    }
}

void
MulticastTrees::Announce(Asker asker, const Upstream& upstream, const MembershipChange& news)
{
    if (news.GetSize() == 0)
    {
        return;
    }
    MulticastInterface& interface = GetInterface(upstream.interface);
    if (asker == Asker::MEMBERS)
    {
        interface.GetHost().Change(news);
    }
    else
    {
        interface.GetPim().Change(news, upstream.neighbor);
    }
}

void
MulticastTrees::SettleBranches(uint32_t interface, const SsmChannels& channels)
{
    const MulticastInterface& asker = GetInterface(interface);
    MembershipChange change;
    for (const auto& channel : channels)
    {
        const Source& source = GetSource(channel.source);
        const bool isDownstream =
            source.isOwn || (source.route && source.route->interface != interface);
        const bool isWanted = isDownstream && asker.AsksFor(channel) && m_network.IsUp(interface) &&
                              !asker.FindOtherWinner(channel.source);
        const Entry* entry = Find(channel);
        if (isWanted != (entry != nullptr && entry->branches.contains(interface)))
        {
            (isWanted ? change.joins : change.leaves).push_back(channel);
        }
    }
    Apply(change, Asker::BRANCHES, [this, interface](const SsmChannel& channel, bool isJoin) {
        const uint64_t key = channel.GetKey();
        std::unique_ptr<Entry>& entry = m_entries[key];
        if (!entry)
        {
            entry =
                std::make_unique<Entry>(Entry{&GetSource(channel.source), m_members.contains(key)});
        }
        auto& branches = entry->branches;
        const bool isNews = isJoin ? branches.insert(interface).second && branches.size() == 1
                                   : branches.erase(interface) > 0 && branches.empty();
        if (branches.empty())
        {
            m_entries.erase(key);
        }
        return isNews;
    });
}

void
MulticastTrees::Reroute(Ipv4Address address)
{
    Source& source = GetSource(address);
    source.route = source.isOwn ? std::nullopt : m_network.FindUpstream(address);
    const auto before = source.joinedAt;
    const auto after = FindJoinTarget(address, source.route);
    const bool hasMoved = !(before == after);
    // IGMP names no neighbour, so members need not move within one LAN.
    const bool membersMove =
        hasMoved && (!before || !after || before->interface != after->interface);
    if (hasMoved && before)
    {
        Announce(Asker::BRANCHES, *before, {{}, ListWanted(address, Asker::BRANCHES)});
        Announce(Asker::MEMBERS,
                 *before,
                 {{}, membersMove ? ListWanted(address, Asker::MEMBERS) : SsmChannels()});
        source.joinedAt.reset();
    }
    for (const auto& [index, interface] : m_interfaces)
    {
        SettleBranches(index, interface.ListAskedOf(address));
    }
    source.joinedAt = after;
    if (hasMoved && after)
    {
        Announce(Asker::BRANCHES, *after, {ListWanted(address, Asker::BRANCHES), {}});
        Announce(Asker::MEMBERS,
                 *after,
                 {membersMove ? ListWanted(address, Asker::MEMBERS) : SsmChannels(), {}});
    }
}

SsmChannels
MulticastTrees::ListWanted(Ipv4Address source, Asker asker) const
{
    SsmChannels channels;
    const auto list = [&](const auto& byKeys) {
        for (const auto& each : byKeys)
        {
            if (const SsmChannel channel = SsmChannel::FromKey(each.first);
                channel.source == source)
            {
                channels.push_back(channel);
            }
        }
    };
    asker == Asker::MEMBERS ? list(m_members) : list(m_entries);
    std::sort(channels.begin(), channels.end());
    return channels;
}

std::optional<PimAssert>
MulticastTrees::FindClaim(uint32_t interface, Ipv4Address source) const
{
    std::optional<PimAssert> best;
    for (const auto& channel : ListWanted(source, Asker::BRANCHES))
    {
        const Entry& entry = *Find(channel);
        const uint32_t metric = entry.source->isOwn ? 0 : 256 - entry.ttl;
        if (entry.branches.contains(interface) && (!best || metric < best->metric))
        {
            best = PimAssert{channel, metric};
        }
    }
    return best;
}

std::optional<MulticastTrees::Upstream>
MulticastTrees::FindJoinTarget(Ipv4Address source, std::optional<Upstream> route) const
{
    if (const auto interface = route ? m_interfaces.find(route->interface) : m_interfaces.end();
        interface != m_interfaces.end())
    {
        route->neighbor = interface->second.FindOtherWinner(source).value_or(route->neighbor);
    }
    return route;
}

MulticastTrees::Source&
MulticastTrees::GetSource(Ipv4Address address)
{
    const auto [position, isNew] = m_sources.try_emplace(address);
    Source& source = position->second;
    if (isNew)
    {
        source.isOwn = m_network.IsOwn(address);
        source.route = source.isOwn ? std::nullopt : m_network.FindUpstream(address);
        source.joinedAt = FindJoinTarget(address, source.route);
    }
    return source;
}

MulticastInterface&
MulticastTrees::GetInterface(uint32_t index)
{
    if (const auto known = m_interfaces.find(index); known != m_interfaces.end())
    {
        return known->second;
    }
    const ChangeListener onAsked = [this, index](const MembershipChange& change) {
        SsmChannels channels = change.joins;
        channels.insert(channels.end(), change.leaves.begin(), change.leaves.end());
        SettleBranches(index, channels);
    };
    MulticastInterface& interface =
        m_interfaces.try_emplace(index, m_network.OpenControlLink(index), onAsked).first->second;
    if (interface.link.isShared && interface.link.isRouter)
    {
        interface.asserts = std::make_unique<PimAsserts>(
            interface.link,
            [this, index](Ipv4Address source) { return FindClaim(index, source); },
            [this](Ipv4Address source) { Reroute(source); });
    }
    return interface;
}

} // namespace ns3::mcc
