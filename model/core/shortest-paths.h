// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_SHORTEST_PATHS_H
#define MCC_SHORTEST_PATHS_H

#include "ns3/ipv4-address.h"
#include "ns3/nstime.h"

#include <vector>

namespace ns3::mcc
{

/**
 * The addresses of a graph of links, and its shortest paths. Paths are worked out for a
 * router when it is first asked for, where ns-3's global routing works out all of them and takes
 * minutes on a large star.
 */
class ShortestPaths
{
  public:
    struct Interface
    {
        uint32_t node{0};
        /** Its number at the node. */
        uint32_t index{0};
        Ipv4Address address{};
    };

    /** Gives both ends their addresses, in a subnet of 30 bits. */
    std::pair<Interface, Interface> AddLink(Interface one, Interface other, Time delay = Time());
    /** Take the paths of least delay, and of those the ones of fewest hops. */
    void WeighDelays(bool isWanted);
    /**
     * Avoid the link that has that @p address, until as many calls have taken that back. Where
     * there is no way round, the link that failed last stays in use: a node that is cut off keeps
     * its route, and its trees.
     */
    void Avoid(Ipv4Address address, bool isAvoided, Time now);

    bool IsOwner(uint32_t node, Ipv4Address address) const;
    /** @p node must have a link. */
    Ipv4Address GetFirstAddress(uint32_t node) const;
    /** Where @p node sends to @p destination. Null if that is unreachable, or its own. */
    const Interface* FindExit(uint32_t node, Ipv4Address destination);
    const Interface& GetPeer(const Interface& interface) const;

  private:
    /** An index into m_interfaces. The two ends of a link differ in the last bit. */
    using End = uint32_t;

    struct Cost
    {
        uint32_t avoided{0};
        int64_t avoidedSince{0};
        int64_t delay{0};
    };

    const Interface* Find(Ipv4Address address) const;
    /** For each node, the end by which it reaches @p root. */
    const std::vector<End>& GetTree(uint32_t root);

    std::vector<Interface> m_interfaces;
    std::vector<Cost> m_costs; //!< of each link
    bool m_weighsDelays{false};
    std::vector<std::vector<End>> m_endsOfNodes;
    std::vector<std::vector<End>> m_trees;
};

} // namespace ns3::mcc

#endif // MCC_SHORTEST_PATHS_H
