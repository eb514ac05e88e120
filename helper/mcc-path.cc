// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-path.h"

#include "ns3/abort.h"
#include "ns3/channel.h"
#include "ns3/ipv4-route.h"
#include "ns3/ipv4-routing-protocol.h"
#include "ns3/mcc-endpoint.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{

Path
FollowRoutes(Ptr<Node> from, Ptr<Node> to)
{
    if (to->GetObject<Ipv4>()->GetNInterfaces() < 2)
    {
        return {};
    } // it has only its loopback
    Ipv4Header header;
    header.SetDestination(EndpointFactory::Of(to)->GetAddress());
    Path path;
    for (Ptr<Node> node = from; node != to; node = GetPeer(path.back())->GetNode())
    {
        EndpointFactory::Of(node); // says so if a router on the way lacks multicast
        auto error = Socket::ERROR_NOTERROR;
        const auto route =
            node->GetObject<Ipv4>()->GetRoutingProtocol()->RouteOutput(Create<Packet>(),
                                                                       header,
                                                                       nullptr,
                                                                       error);
        if (!route || path.size() == UINT8_MAX)
        {
            return {};
        }
        path.push_back(route->GetOutputDevice());
    }
    return path;
}

} // namespace

Path
FindPath(Ptr<Node> sender, Ptr<Node> receiver, bool isMulticast)
{
    if (!isMulticast)
    {
        return FollowRoutes(sender, receiver);
    }
    const Path towardsSender = FollowRoutes(receiver, sender);
    Path path;
    std::transform(towardsSender.rbegin(), towardsSender.rend(), std::back_inserter(path), GetPeer);
    return path;
}

Ptr<NetDevice>
GetPeer(Ptr<NetDevice> device)
{
    const Ptr<Channel> channel = device->GetChannel();
    NS_ABORT_MSG_UNLESS(channel && device->IsPointToPoint(),
                        "node " << device->GetNode()->GetId()
                                << " routes a flow over a link that is not point-to-point");
    return channel->GetDevice(channel->GetDevice(0) == device ? 1 : 0);
}

} // namespace ns3::mcc
