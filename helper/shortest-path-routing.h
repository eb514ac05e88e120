// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_SHORTEST_PATH_ROUTING_H
#define MCC_SHORTEST_PATH_ROUTING_H

#include "ns3/ipv4-routing-protocol.h"
#include "ns3/mcc-compat.h"

#include <boost/graph/adjacency_list.hpp>
#include <map>
#include <optional>
#include <unordered_map>

namespace ns3::mcc
{

/**
 * The paths of fewest hops in a Topology. They are worked out for a destination when it is first
 * asked for, where ns-3's global routing works out all of them and takes minutes on a large star.
 */
class ShortestPaths
{
  public:
    struct Interface
    {
        uint32_t node{0};
        uint32_t index{0};
        Ipv4Address address;
    };

    /** One direction of a link. */
    struct Hop
    {
        Interface from;
        Interface to;
    };

    void AddLink(const Interface& one, const Interface& other);
    std::optional<uint32_t> FindOwner(Ipv4Address address) const;
    /** Nothing if @p destination is unreachable, or @p node itself. */
    std::optional<Hop> FindNextHop(uint32_t node, uint32_t destination);

  private:
    using Graph =
        boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, Hop>;

    Graph m_graph;
    std::unordered_map<uint32_t, uint32_t> m_owners;
    /** For each destination and node, the hop by which a search from the destination came. */
    std::map<uint32_t, std::vector<const Hop*>> m_trees;
};

/** Unicast routing along ShortestPaths. */
class ShortestPathRouting : public Ipv4RoutingProtocol
{
  public:
    static TypeId GetTypeId();
    ShortestPathRouting(std::shared_ptr<ShortestPaths> paths, uint32_t node);

    Ptr<Ipv4Route> RouteOutput(Ptr<Packet> packet,
                               const Ipv4Header& header,
                               Ptr<NetDevice> device,
                               Socket::SocketErrno& error) override;
    bool RouteInput(Ptr<const Packet> packet,
                    const Ipv4Header& header,
                    Ptr<const NetDevice> device,
                    RouteCallback<UnicastForwardCallback> forwardUnicast,
                    RouteCallback<MulticastForwardCallback> forwardMulticast,
                    RouteCallback<LocalDeliverCallback> deliver,
                    RouteCallback<ErrorCallback> fail) override;

    void NotifyInterfaceUp(uint32_t /*interface*/) override
    {
    }

    void NotifyInterfaceDown(uint32_t /*interface*/) override
    {
    }

    void NotifyAddAddress(uint32_t /*interface*/, Ipv4InterfaceAddress /*address*/) override
    {
    }

    void NotifyRemoveAddress(uint32_t /*interface*/, Ipv4InterfaceAddress /*address*/) override
    {
    }

    void SetIpv4(Ptr<Ipv4> ipv4) override;
    void PrintRoutingTable(Ptr<OutputStreamWrapper> stream, Time::Unit unit) const override;

  private:
    void DoDispose() override;
    bool IsLocal(Ipv4Address address) const;
    Ptr<Ipv4Route> FindRoute(Ipv4Address destination) const;

    std::shared_ptr<ShortestPaths> m_paths;
    uint32_t m_node;
    Ptr<Ipv4> m_ipv4;
};

} // namespace ns3::mcc

#endif // MCC_SHORTEST_PATH_ROUTING_H
