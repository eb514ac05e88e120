// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ROUTE_MOVER_H
#define MCC_ROUTE_MOVER_H

#include "ns3/mcc-link.h"
#include "ns3/shortest-paths.h"

#include <functional>

namespace ns3::mcc
{

/** Moves a Topology's routes and trees round the links that fail, and back again. */
class RouteMover : public std::enable_shared_from_this<RouteMover>
{
  public:
    using Ends = std::pair<ShortestPaths::Interface, ShortestPaths::Interface>;

    explicit RouteMover(std::shared_ptr<ShortestPaths> paths);

    /** From a failure or a repair until routes move. */
    void SetDelay(Time delay);
    void AddNode(uint32_t node);
    void Add(const Ends& link, const LinkFailure& failure);
    /** Before the run: move the routes alone for each time before @p end, and then put them back.
     */
    void Preview(Time end, const std::function<void(Time)>& onMoved);

  private:
    struct News
    {
        Ends link;
        bool isDown;
    };

    void Plan(Time at, const News& news);
    void Happen(Time at);
    void Move(Time happened);
    void CutBranch(const ShortestPaths::Interface& end, const ShortestPaths::Interface& peer);

    std::shared_ptr<ShortestPaths> m_paths;
    Time m_delay{Seconds(1)};
    std::vector<uint32_t> m_nodes;
    /** Links that fail together move the routes once. */
    std::map<Time, std::vector<News>> m_news;
    /** The failures that the routes know of, by their links' first addresses. */
    std::multimap<Ipv4Address, Ends> m_avoided;
};

} // namespace ns3::mcc

#endif // MCC_ROUTE_MOVER_H
