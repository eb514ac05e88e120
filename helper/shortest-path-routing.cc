// SPDX-License-Identifier: GPL-2.0-only

#include "shortest-path-routing.h"

#include "ns3/ipv4-route.h"

#include <boost/graph/breadth_first_search.hpp>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(ShortestPathRouting);

namespace
{

struct TreeRecorder : boost::default_bfs_visitor
{
    std::vector<const ShortestPaths::Hop*>& tree;

    template <typename Edge, typename Graph>
    void tree_edge(Edge edge,
                   const Graph& graph) // NOLINT(readability-identifier-naming): Boost's name
    {
        tree[boost::target(edge, graph)] = &graph[edge];
    }
};

} // namespace

void
ShortestPaths::AddLink(const Interface& one, const Interface& other)
{
    boost::add_edge(one.node, other.node, Hop{one, other}, m_graph);
    boost::add_edge(other.node, one.node, Hop{other, one}, m_graph);
    m_owners[one.address.Get()] = one.node;
    m_owners[other.address.Get()] = other.node;
    m_trees.clear();
}

std::optional<uint32_t>
ShortestPaths::FindOwner(Ipv4Address address) const
{
    const auto owner = m_owners.find(address.Get());
    return owner == m_owners.end() ? std::nullopt : std::optional(owner->second);
}

std::optional<ShortestPaths::Hop>
ShortestPaths::FindNextHop(uint32_t node, uint32_t destination)
{
    auto& tree = m_trees[destination];
    if (tree.empty())
    {
        tree.resize(boost::num_vertices(m_graph));
        boost::breadth_first_search(m_graph, destination, boost::visitor(TreeRecorder{{}, tree}));
    }
    if (node >= tree.size() || tree[node] == nullptr)
    {
        return {};
    }
    return Hop{tree[node]->to, tree[node]->from};
}

TypeId
ShortestPathRouting::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::mcc::ShortestPathRouting")
                                  .SetParent<Ipv4RoutingProtocol>()
                                  .SetGroupName("Mcc");
    return tid;
}

ShortestPathRouting::ShortestPathRouting(std::shared_ptr<ShortestPaths> paths, uint32_t node)
    : m_paths(std::move(paths)),
      m_node(node)
{
}

Ptr<Ipv4Route>
ShortestPathRouting::RouteOutput(Ptr<Packet> /*packet*/,
                                 const Ipv4Header& header,
                                 Ptr<NetDevice> /*device*/,
                                 Socket::SocketErrno& error)
{
    const Ptr<Ipv4Route> route = FindRoute(header.GetDestination());
    error = route ? Socket::ERROR_NOTERROR : Socket::ERROR_NOROUTETOHOST;
    return route;
}

bool
ShortestPathRouting::RouteInput(Ptr<const Packet> packet,
                                const Ipv4Header& header,
                                Ptr<const NetDevice> device,
                                RouteCallback<UnicastForwardCallback> forwardUnicast,
                                RouteCallback<MulticastForwardCallback> /*forwardMulticast*/,
                                RouteCallback<LocalDeliverCallback> deliver,
                                RouteCallback<ErrorCallback> /*fail*/)
{
    if (IsLocal(header.GetDestination()))
    {
        deliver(packet, header, m_ipv4->GetInterfaceForDevice(device));
        return true;
    }
    const Ptr<Ipv4Route> route = FindRoute(header.GetDestination());
    if (!route)
    {
        return false;
    }
    forwardUnicast(route, packet, header);
    return true;
}

bool
ShortestPathRouting::IsLocal(Ipv4Address address) const
{
    return m_paths->FindOwner(address) == m_node || address.IsLocalhost();
}

Ptr<Ipv4Route>
ShortestPathRouting::FindRoute(Ipv4Address destination) const
{
    std::optional<ShortestPaths::Hop> hop;
    if (IsLocal(destination))
    {
        hop = {{m_node, 0, destination}, {m_node, 0, Ipv4Address::GetAny()}};
    }
    else if (const auto owner = m_paths->FindOwner(destination))
    {
        hop = m_paths->FindNextHop(m_node, *owner);
    }
    if (!hop)
    {
        return nullptr;
    }
    const auto route = Create<Ipv4Route>();
    route->SetSource(hop->from.address);
    route->SetDestination(destination);
    route->SetGateway(hop->to.address);
    route->SetOutputDevice(m_ipv4->GetNetDevice(hop->from.index));
    return route;
}

void
ShortestPathRouting::SetIpv4(Ptr<Ipv4> ipv4)
{
    m_ipv4 = ipv4;
}

void
ShortestPathRouting::PrintRoutingTable(Ptr<OutputStreamWrapper> stream, Time::Unit /*unit*/) const
{
    *stream->GetStream() << "Node " << m_node
                         << " routes along the paths of fewest hops, without a table\n";
}

void
ShortestPathRouting::DoDispose()
{
    m_ipv4 = nullptr;
    Ipv4RoutingProtocol::DoDispose();
}

} // namespace ns3::mcc
