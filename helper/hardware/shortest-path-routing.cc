// SPDX-License-Identifier: GPL-2.0-only

#include "shortest-path-routing.h"

#include "ns3/ipv4-route.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(ShortestPathRouting);

TypeId
ShortestPathRouting::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::mcc::ShortestPathRouting")
                                  .SetParent<Ipv4RoutingProtocol>()
                                  .SetGroupName("Mcc");
    return tid;
}

ShortestPathRouting::ShortestPathRouting(std::shared_ptr<ShortestPaths> paths, uint32_t node)
    : m_paths(std::move(paths)),
      m_node(node)
{
}

Ptr<Ipv4Route>
ShortestPathRouting::RouteOutput(Ptr<Packet> /*packet*/,
                                 const Ipv4Header& header,
                                 Ptr<NetDevice> /*device*/,
                                 Socket::SocketErrno& error)
{
    const Ptr<Ipv4Route> route = FindRoute(header.GetDestination());
    error = route ? Socket::ERROR_NOTERROR : Socket::ERROR_NOROUTETOHOST;
    return route;
}

bool
ShortestPathRouting::RouteInput(Ptr<const Packet> packet,
                                const Ipv4Header& header,
                                Ptr<const NetDevice> device,
                                RouteCallback<UnicastForwardCallback> forwardUnicast,
                                RouteCallback<MulticastForwardCallback> /*forwardMulticast*/,
                                RouteCallback<LocalDeliverCallback> deliver,
                                RouteCallback<ErrorCallback> /*fail*/)
{
    if (IsLocal(header.GetDestination()))
    {
        deliver(packet, header, m_ipv4->GetInterfaceForDevice(device));
        return true;
    }
    const Ptr<Ipv4Route> route = FindRoute(header.GetDestination());
    if (!route)
    {
        return false;
    }
    forwardUnicast(route, packet, header);
    return true;
}

bool
ShortestPathRouting::IsLocal(Ipv4Address address) const
{
    return m_paths->IsOwner(m_node, address) || address.IsLocalhost();
}

Ptr<Ipv4Route>
ShortestPathRouting::FindRoute(Ipv4Address destination) const
{
    const ShortestPaths::Interface* exit = m_paths->FindExit(m_node, destination);
    if (exit == nullptr && !IsLocal(destination))
    {
        return nullptr;
    }
    const auto route = Create<Ipv4Route>();
    route->SetSource(exit != nullptr ? exit->address : destination);
    route->SetDestination(destination);
    route->SetGateway(exit != nullptr ? m_paths->GetPeer(*exit).address : Ipv4Address::GetAny());
    route->SetOutputDevice(m_ipv4->GetNetDevice(exit != nullptr ? exit->index : 0));
    return route;
}

void
ShortestPathRouting::SetIpv4(Ptr<Ipv4> ipv4)
{
    m_ipv4 = ipv4;
}

void
ShortestPathRouting::PrintRoutingTable(Ptr<OutputStreamWrapper> stream, Time::Unit /*unit*/) const
{
    *stream->GetStream() << "Node " << m_node
                         << " routes along the shortest paths, without a table\n";
}

void
ShortestPathRouting::DoDispose()
{
    m_ipv4 = nullptr;
    Ipv4RoutingProtocol::DoDispose();
}

} // namespace ns3::mcc
