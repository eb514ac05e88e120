// SPDX-License-Identifier: GPL-2.0-only

#include "multicast-trees.h"

namespace ns3::mcc
{

MulticastTrees::Interface::Interface(ControlLink controlLink, const ChangeListener& listener)
    : link(std::move(controlLink)),
      host(link),
      router(link, listener),
      pim(link, listener)
{
}

MulticastTrees::MulticastTrees(Network& network)
    : m_network(network)
{
}

void
MulticastTrees::ChangeLocalMember(const MembershipChange& change)
{
    const auto count = [](Entry& entry, int step) {
        const bool hadNone = entry.localMembers == 0;
        entry.localMembers += step;
        return hadNone || entry.localMembers == 0;
    };
    Apply(change, count, [](Interface& upstream, const MembershipChange& news, Ipv4Address) {
        upstream.host.Change(news);
    });
}

void
MulticastTrees::ChangeBranch(uint32_t interface, const MembershipChange& change)
{
    const auto count = [interface](Entry& entry, int step) {
        const bool hadNone = entry.branches.empty();
        entry.branches[interface] += step;
        if (entry.branches[interface] == 0)
        {
            entry.branches.erase(interface);
        }
        return hadNone || entry.branches.empty();
    };
    Apply(change,
          count,
          [](Interface& upstream, const MembershipChange& news, Ipv4Address neighbor) {
              upstream.pim.Change(news, neighbor);
          });
}

void
MulticastTrees::Apply(const MembershipChange& change,
                      const Counter& count,
                      const Announcer& announce)
{
    std::map<uint32_t, std::pair<Ipv4Address, MembershipChange>> newsByInterface;
    bool isOwnChannelJoined = false;
    const auto apply = [&](const SsmChannel& channel, int step) {
        const auto [position, isNew] = m_entries.try_emplace(channel.GetKey());
        Entry& entry = position->second;
        if (isNew)
        {
            entry.upstream = m_network.FindUpstream(channel.source);
            isOwnChannelJoined |= !entry.upstream;
        }
        if (count(entry, step) && entry.upstream)
        {
            auto& [neighbor, news] = newsByInterface[entry.upstream->interface];
            neighbor = entry.upstream->neighbor;
            (step > 0 ? news.joins : news.leaves).push_back(channel);
        }
        if (entry.localMembers == 0 && entry.branches.empty())
        {
            m_entries.erase(position);
        }
    };
    for (const auto& channel : change.joins)
    {
        apply(channel, 1);
    }
    for (const auto& channel : change.leaves)
    {
        apply(channel, -1);
    }
    for (const auto& [interface, news] : newsByInterface)
    {
        announce(GetInterface(interface), news.second, news.first);
    }
    if (isOwnChannelJoined && m_onOwnChannelJoined)
    {
        m_onOwnChannelJoined();
    }
}

void
MulticastTrees::WatchOwnChannels(std::function<void()> listener)
{
    m_onOwnChannelJoined = std::move(listener);
}

void
MulticastTrees::Receive(uint32_t interface, uint8_t protocol, const Payload& packet)
{
    Interface& arrival = GetInterface(interface);
    if (protocol == IGMP_PROTOCOL)
    {
        if (const auto report = IgmpReport::Decode(packet))
        {
            arrival.router.Receive(*report);
        }
        else if (const auto query = IgmpQuery::Decode(packet))
        {
            arrival.host.Receive(*query);
        }
    }
    else if (const auto joinPrune = PimJoinPrune::Decode(packet))
    {
        arrival.pim.Receive(*joinPrune);
    }
    else if (const auto hello = PimHello::Decode(packet))
    {
        arrival.pim.Receive(*hello);
    }
}

const MulticastTrees::Entry*
MulticastTrees::Find(const SsmChannel& channel) const
{
    const auto entry = m_entries.find(channel.GetKey());
    return entry == m_entries.end() ? nullptr : &entry->second;
}

MulticastTrees::Interface&
MulticastTrees::GetInterface(uint32_t index)
{
    auto& interface = m_interfaces[index];
    if (!interface)
    {
        interface = std::make_unique<Interface>(
            m_network.OpenControlLink(index),
            [this, index](const MembershipChange& change) { ChangeBranch(index, change); });
    }
    return *interface;
}

} // namespace ns3::mcc
