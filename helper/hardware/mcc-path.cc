// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-path.h"

#include "link-hardware.h"

#include "ns3/channel.h"
#include "ns3/data-rate.h"
#include "ns3/node-list.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{

Path
FollowRoutes(Ptr<Node> from, Ptr<Node> to)
{
    Path path;
    for (Ptr<Node> node = from; node != to; node = path.back().to->GetNode())
    {
        EndpointFactory::Of(node); // says so if a router on the way lacks multicast
        const auto hop = LinkHardware::Of(node).FindHop(node, to);
        if (!hop || path.size() == NodeList::GetNNodes()) // the routes form a loop
        {
            return {};
        }
        path.push_back(*hop);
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
    Path path = FollowRoutes(receiver, sender);
    std::reverse(path.begin(), path.end());
    for (Hop& hop : path)
    {
        std::swap(hop.from, hop.to);
    }
    return path;
}

uint64_t
FindRate(Ptr<NetDevice> device)
{
    DataRateValue rate(DataRate(0));
    if (!device->GetAttributeFailSafe("DataRate", rate) && device->GetChannel())
    {
        device->GetChannel()->GetAttributeFailSafe("DataRate", rate);
    }
    return rate.Get().GetBitRate();
}

} // namespace ns3::mcc
