// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-path.h"

#include "link-hardware.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{

Path
FollowRoutes(Ptr<Node> from, Ptr<Node> to)
{
    Path path;
    for (Ptr<Node> node = from; node != to; node = GetPeer(path.back())->GetNode())
    {
        EndpointFactory::Of(node); // says so if a router on the way lacks multicast
        const Ptr<NetDevice> exit = LinkHardware::Of(node).FindExit(node, to);
        if (!exit || path.size() == UINT8_MAX)
        {
            return {};
        }
        path.push_back(exit);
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
    return LinkHardware::Of(device->GetNode()).GetPeer(device);
}

} // namespace ns3::mcc
