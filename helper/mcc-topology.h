// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_TOPOLOGY_H
#define MCC_TOPOLOGY_H

#include "mcc-link.h"
#include "mcc-shared-medium.h"

#include "ns3/node-container.h"

#include <map>
#include <memory>

namespace ns3::mcc
{

class RouteMover;
class ShortestPaths;
struct DuplexLink;
struct LinkDirection;

/**
 * @ingroup mcc
 * What carries a topology's packets. The protocols behave alike on both.
 */
enum class NetworkKind
{
    STANDARD, //!< ns-3's own devices and Internet stack, with all that works on them
    FAST,     //!< only mcc's applications, and only "droptail", "fq" and "codel"
};

/**
 * @ingroup mcc
 * Which path a Topology's routes take.
 */
enum class Routing
{
    HOPS,  //!< the fewest links
    DELAY, //!< the least round trip, by the links' first delays
};

/**
 * @ingroup mcc
 * Any graph of named nodes and links, with IPv4, addresses and shortest routes.
 */
class Topology
{
  public:
    /**
     * @param kind what carries the packets
     * @param mtu the largest IP packet on every link, in bytes
     */
    explicit Topology(NetworkKind kind = NetworkKind::STANDARD, uint16_t mtu = 1500);

    /**
     * @param name one that no other node of this topology has
     * @return the new node
     */
    Ptr<Node> AddNode(const std::string& name);
    /**
     * Join two different nodes. Their names fix the link's random streams.
     * @param from the name of the link's first node
     * @param to the name of its second
     * @param link what joins them
     * @return the device at @p from, then the one at @p to
     */
    NetDeviceContainer Connect(const std::string& from, const std::string& to, const Link& link);
    /**
     * Put hosts on one LAN or Wi-Fi network behind a router.
     * @param router the name of a node that has another link too
     * @param hosts the names of nodes that have no other
     * @param medium what they share
     * @return the device at @p router, then those at @p hosts
     */
    NetDeviceContainer Share(const std::string& router,
                             const std::vector<std::string>& hosts,
                             const SharedMedium& medium);
    /** @param routing the default is Routing::HOPS. Set it before flows are installed */
    void SetRouting(Routing routing);
    /** @param delay from a link's failure or repair until all routes move; the default is 1 s */
    void SetRerouteDelay(Time delay);

    /**
     * Stops with a message if there is no such node.
     * @param name as given to AddNode()
     * @return the node
     */
    Ptr<Node> GetNode(const std::string& name) const;
    /** @return all nodes, in the order in which they were added */
    const NodeContainer& GetNodes() const;

  protected:
    /** @internal As Connect(), for the simulator, which describes each direction. */
    NetDeviceContainer ConnectDuplex(const std::string& from,
                                     const std::string& to,
                                     const DuplexLink& link);
    /** @internal As Share(), for the simulator, which has @p ways for each host's losses. */
    NetDeviceContainer ShareWays(const std::string& router,
                                 const std::vector<std::string>& hosts,
                                 const SharedMedium& medium,
                                 const std::vector<LinkDirection>& ways);
    /** @internal For the simulator, which asks for the paths in advance. */
    RouteMover& GetRouteMover() const;

  private:
    NetworkKind m_kind;
    uint16_t m_mtu;
    NodeContainer m_nodes;
    std::map<std::string, Ptr<Node>> m_nodesByName;
    std::map<std::string, uint32_t> m_linksByName;
    std::shared_ptr<ShortestPaths> m_paths;
    std::shared_ptr<RouteMover> m_mover;
};

/**
 * @ingroup mcc
 * The routers "left" and "right" around a bottleneck. Every host has an access link of its own.
 */
class Dumbbell : public Topology
{
  public:
    /**
     * @param bottleneck from "left" to "right"
     * @param access from each sender to "left", and from "right" to each receiver
     * @param kind what carries the packets
     */
    Dumbbell(const Link& bottleneck, Link access, NetworkKind kind = NetworkKind::STANDARD);

    /** @return a new host before "left" */
    Ptr<Node> AddSender();
    /** @return a new host behind "right" */
    Ptr<Node> AddReceiver();

  private:
    Link m_access;
};

/**
 * @ingroup mcc
 * The router "hub", with an access link for each sender and a link of its own kind to each leaf.
 */
class Star : public Topology
{
  public:
    /**
     * @param access from each sender to "hub"
     * @param kind what carries the packets
     */
    explicit Star(Link access, NetworkKind kind = NetworkKind::STANDARD);

    /** @return a new host before "hub" */
    Ptr<Node> AddSender();
    /**
     * @param link from "hub" to the leaf
     * @return a new host behind "hub"
     */
    Ptr<Node> AddLeaf(const Link& link);

  private:
    Link m_access;
};

} // namespace ns3::mcc

#endif // MCC_TOPOLOGY_H
