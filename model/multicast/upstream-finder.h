// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_UPSTREAM_FINDER_H
#define MCC_UPSTREAM_FINDER_H

#include "multicast-trees.h"

#include "ns3/ipv4-routing-protocol.h"

namespace ns3::mcc
{

/** Asks a node's unicast routing for the way to sources, and again, since it tells of no change. */
class UpstreamFinder
{
  public:
    /** Without @p onCheckDue, routes are not checked, since others tell of a change. */
    UpstreamFinder(Ptr<Ipv4> ipv4,
                   Ptr<Ipv4RoutingProtocol> unicast,
                   std::function<void()> onCheckDue);

    std::optional<MulticastTrees::Upstream> Find(Ipv4Address source);

  private:
    std::optional<MulticastTrees::Upstream> Ask(Ipv4Address source) const;
    void Complain(Ipv4Address source) const;

    Ptr<Ipv4> m_ipv4;
    Ptr<Ipv4RoutingProtocol> m_unicast;
    std::function<void()> m_onCheckDue;
    std::map<Ipv4Address, std::optional<MulticastTrees::Upstream>> m_last;
    Alarm m_check{[this] { m_onCheckDue(); }};
};

} // namespace ns3::mcc

#endif // MCC_UPSTREAM_FINDER_H
