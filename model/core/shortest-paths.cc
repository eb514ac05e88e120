// SPDX-License-Identifier: GPL-2.0-only

#include "shortest-paths.h"

#include "address-bits.h"

#include <queue>
#include <tuple>

namespace ns3::mcc
{

namespace
{
constexpr uint32_t FIRST_SUBNET = 0x0a000000; // 10.0.0.0/30
constexpr uint32_t NO_END = UINT32_MAX;
} // namespace

std::pair<ShortestPaths::Interface, ShortestPaths::Interface>
ShortestPaths::AddLink(Interface one, Interface other, Time delay)
{
    const uint32_t subnet = FIRST_SUBNET + 2 * m_interfaces.size();
    one.address.Set(subnet + 1);
    other.address.Set(subnet + 2);
    for (const Interface& interface : {one, other})
    {
        m_endsOfNodes.resize(std::max<size_t>(m_endsOfNodes.size(), interface.node + 1));
        m_endsOfNodes[interface.node].push_back(m_interfaces.size());
        m_interfaces.push_back(interface);
    }
    m_costs.push_back({0, 0, delay.GetNanoSeconds()});
    m_trees.clear();
    return {one, other};
}

void
ShortestPaths::WeighDelays(bool isWanted)
{
    m_weighsDelays = isWanted;
    m_trees.clear();
}

void
ShortestPaths::Avoid(Ipv4Address address, bool isAvoided, Time now)
{
    Cost& cost = m_costs.at((Find(address) - m_interfaces.data()) / 2);
    cost.avoidedSince = cost.avoided == 0 ? now.GetMicroSeconds() : cost.avoidedSince;
    cost.avoided = isAvoided ? cost.avoided + 1 : cost.avoided - 1;
    m_trees.clear();
}

bool
ShortestPaths::IsOwner(uint32_t node, Ipv4Address address) const
{
    const Interface* interface = Find(address);
    return interface != nullptr && interface->node == node;
}

Ipv4Address
ShortestPaths::GetFirstAddress(uint32_t node) const
{
    return m_interfaces[m_endsOfNodes.at(node).at(0)].address;
}

const ShortestPaths::Interface*
ShortestPaths::FindExit(uint32_t node, Ipv4Address destination)
{
    const Interface* target = Find(destination);
    if (target == nullptr || target->node == node || node >= m_endsOfNodes.size())
    {
        return nullptr;
    }
    // A host with one link shares its router's tree, or thousands of hosts would each need one.
    if (m_endsOfNodes[target->node].size() == 1)
    {
        target = &GetPeer(*target);
        if (target->node == node)
        {
            return target;
        }
    }
    const End exit = GetTree(target->node)[node];
    return exit == NO_END ? nullptr : &m_interfaces[exit];
}

const ShortestPaths::Interface&
ShortestPaths::GetPeer(const Interface& interface) const
{
    return m_interfaces[(&interface - m_interfaces.data()) ^ 1];
}

const ShortestPaths::Interface*
ShortestPaths::Find(Ipv4Address address) const
{
    const uint32_t offset = GetBits(address) - FIRST_SUBNET - 1;
    const End end = offset / 4 * 2 + offset % 4;
    return offset % 4 < 2 && end < m_interfaces.size() ? &m_interfaces[end] : nullptr;
}

const std::vector<ShortestPaths::End>&
ShortestPaths::GetTree(uint32_t root)
{
    m_trees.resize(m_endsOfNodes.size());
    std::vector<End>& exits = m_trees[root];
    if (!exits.empty())
    {
        return exits;
    }
    exits.resize(m_endsOfNodes.size(), NO_END);
    // Dijkstra's search. Of equal paths, the one that was found first wins.
    // The avoided links, how early they failed, the delay and the hops.
    using Length = std::tuple<uint32_t, int64_t, int64_t, uint32_t>;
    using Offer = std::tuple<Length, uint32_t, uint32_t, End>; // its number, its node and the exit
    std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers;
    uint32_t offered = 0;
    for (offers.emplace(Length(), offered, root, NO_END); !offers.empty();)
    {
        const auto [length, number, node, exit] = offers.top();
        offers.pop();
        if (exits[node] != NO_END)
        {
            continue;
        }
        exits[node] = exit;
        const auto [avoided, earliness, delay, hops] = length;
        for (const End end : m_endsOfNodes[node])
        {
            const uint32_t neighbor = m_interfaces[end ^ 1].node;
            const Cost& cost = m_costs[end / 2];
            if (neighbor == root || exits[neighbor] != NO_END)
            {
                continue;
            }
            if (m_endsOfNodes[neighbor].size() == 1) // most nodes are such hosts
            {
                exits[neighbor] = end ^ 1;
                continue;
            }
            const Length longer{avoided + std::min(cost.avoided, 1U),
                                earliness - (cost.avoided > 0 ? cost.avoidedSince : 0),
                                delay + (m_weighsDelays ? cost.delay : 0),
                                hops + 1};
            offers.emplace(longer, ++offered, neighbor, end ^ 1);
        }
    }
    return exits;
}

} // namespace ns3::mcc
