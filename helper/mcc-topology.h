// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_TOPOLOGY_H
#define MCC_TOPOLOGY_H

#include "mcc-link.h"

#include "ns3/node-container.h"

#include <map>
#include <memory>

namespace ns3::mcc
{

class ShortestPaths;

/** What carries a topology's packets. The protocols behave alike on both. */
enum class NetworkKind
{
    STANDARD, //!< ns-3's own devices and Internet stack, with all that works on them
    FAST,     //!< only mcc's applications, and only "droptail" and "fq"
};

/** Any graph of named nodes and links, with IPv4, addresses and routes of fewest hops. */
class Topology
{
  public:
    explicit Topology(NetworkKind kind = NetworkKind::STANDARD, uint16_t mtu = 1500);

    Ptr<Node> AddNode(const std::string& name);
    /** Returns the device at @p from, then the one at @p to. */
    NetDeviceContainer Connect(const std::string& from, const std::string& to, const Link& link);

    /** Stops with a message if there is none of that name. */
    Ptr<Node> GetNode(const std::string& name) const;
    const NodeContainer& GetNodes() const;

  private:
    NetworkKind m_kind;
    uint16_t m_mtu;
    NodeContainer m_nodes;
    std::map<std::string, Ptr<Node>> m_nodesByName;
    std::map<std::string, uint32_t> m_linksByName;
    std::shared_ptr<ShortestPaths> m_paths;
};

/** The routers "left" and "right" around a bottleneck. Every host has an access link of its own. */
class Dumbbell : public Topology
{
  public:
    Dumbbell(const Link& bottleneck, Link access, NetworkKind kind = NetworkKind::STANDARD);

    Ptr<Node> AddSender();
    Ptr<Node> AddReceiver();

  private:
    Link m_access;
};

/** The router "hub", with an access link for each sender and a link of its own kind to each leaf.
 */
class Star : public Topology
{
  public:
    explicit Star(Link access, NetworkKind kind = NetworkKind::STANDARD);

    Ptr<Node> AddSender();
    Ptr<Node> AddLeaf(const Link& link);

  private:
    Link m_access;
};

} // namespace ns3::mcc

#endif // MCC_TOPOLOGY_H
