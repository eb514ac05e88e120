// SPDX-License-Identifier: GPL-2.0-only

#include "upstream-finder.h"

#include "ns3/abort.h"
#include "ns3/ipv4-route.h"
#include "ns3/node.h"

#include <iostream>

namespace ns3::mcc
{

namespace
{
constexpr int64_t CHECK_MS = 200;
/** Random ECMP answers with any of its routes. A tree stays on its own while that is among them. */
constexpr int MOST_ASKINGS = 64;
} // namespace

UpstreamFinder::UpstreamFinder(Ptr<Ipv4> ipv4,
                               Ptr<Ipv4RoutingProtocol> unicast,
                               std::function<void()> onCheckDue)
    : m_ipv4(ipv4),
      m_unicast(unicast),
      m_onCheckDue(std::move(onCheckDue))
{
}

std::optional<MulticastTrees::Upstream>
UpstreamFinder::Find(Ipv4Address source)
{
    const auto [last, isNew] = m_last.try_emplace(source);
    auto found = Ask(source);
    for (int askings = 1;
         askings < MOST_ASKINGS && found && last->second && !(found == last->second);
         ++askings)
    {
        found = Ask(source);
    }
    if (isNew && !found)
    {
        Complain(source);
    }
    if (m_onCheckDue)
    {
        m_check.SetAtLatest(MilliSeconds(CHECK_MS));
    }
    return last->second = found;
}

std::optional<MulticastTrees::Upstream>
UpstreamFinder::Ask(Ipv4Address source) const
{
    Ipv4Header header;
    header.SetDestination(source);
    auto error = Socket::ERROR_NOTERROR;
    const auto route = m_unicast->RouteOutput(Create<Packet>(), header, nullptr, error);
    const int32_t interface = route ? m_ipv4->GetInterfaceForDevice(route->GetOutputDevice()) : 0;
    if (interface <= 0) // reactive routing answers with the loopback while it searches
    {
        return {};
    }
    return MulticastTrees::Upstream{static_cast<uint32_t>(interface),
                                    route->GetGateway().IsAny() ? source : route->GetGateway()};
}

void
UpstreamFinder::Complain(Ipv4Address source) const
{
    std::ostringstream text;
    text << "node " << m_ipv4->GetObject<Node>()->GetId() << " has no unicast route to the source "
         << source << ", and multicast trees follow those routes";
    NS_ABORT_MSG_UNLESS(m_onCheckDue, text.str());
    std::cerr << "mcc: " << text.str()
              << ". It gets nothing until it has one: did you call "
                 "Ipv4GlobalRoutingHelper::PopulateRoutingTables?\n";
}

} // namespace ns3::mcc
