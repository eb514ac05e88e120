// SPDX-License-Identifier: GPL-2.0-only

#include "ipv4-ssm-routing.h"

#include "ns3/abort.h"
#include "ns3/ipv4-route.h"
#include "ns3/node.h"
#include "ns3/simulator.h"
#include "ns3/udp-l4-protocol.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(Ipv4SsmRouting);

namespace
{

constexpr uint32_t LOOPBACK = 0;
constexpr uint8_t INTERNETWORK_CONTROL = 0xc0;

} // namespace

TypeId
Ipv4SsmRouting::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::Ipv4SsmRouting").SetParent<Ipv4RoutingProtocol>().SetGroupName("Mcc");
    return tid;
}

void
Ipv4SsmRouting::Install(Ptr<Node> node)
{
    const auto ipv4 = node->GetObject<Ipv4>();
    const auto agent = node->GetObject<MulticastAgent>();
    m_trees = &agent->GetTrees();
    m_unicast = ipv4->GetRoutingProtocol();
    const std::function<void()> followRoutes = [this] { m_trees->FollowRoutes(); };
    m_upstreams =
        std::make_unique<UpstreamFinder>(ipv4,
                                         m_unicast,
                                         agent->HasFixedRoutes() ? nullptr : followRoutes);
    ipv4->SetRoutingProtocol(this);
    node->AggregateObject(this);

    // A route names one interface, but a source may have to send on several, or on none.
    const auto udp = node->GetObject<UdpL4Protocol>();
    m_sendToIp = udp->GetDownTarget();
    udp->SetDownTarget(MakeCallback(&Ipv4SsmRouting::SendFromUdp, this));
}

Ipv4Address
Ipv4SsmRouting::GetAddress() const
{
    NS_ABORT_MSG_IF(m_ipv4->GetNInterfaces() < 2 || m_ipv4->GetNAddresses(1) == 0,
                    "node " << GetObject<Node>()->GetId() << " has no IPv4 address");
    return m_ipv4->GetAddress(1, 0).GetLocal();
}

void
Ipv4SsmRouting::AddRoutingProtocol(Ptr<Ipv4RoutingProtocol> protocol, int16_t priority)
{
    const auto list = DynamicCast<Ipv4ListRouting>(m_unicast);
    NS_ABORT_MSG_UNLESS(list, "the node's own routing is not a list");
    list->AddRoutingProtocol(protocol, priority);
}

uint32_t
Ipv4SsmRouting::GetNRoutingProtocols() const
{
    const auto list = DynamicCast<Ipv4ListRouting>(m_unicast);
    return list ? list->GetNRoutingProtocols() : 1;
}

Ptr<Ipv4RoutingProtocol>
Ipv4SsmRouting::GetRoutingProtocol(uint32_t index, int16_t& priority) const
{
    const auto list = DynamicCast<Ipv4ListRouting>(m_unicast);
    priority = 0;
    return list ? list->GetRoutingProtocol(index, priority) : m_unicast;
}

Ptr<Ipv4Route>
Ipv4SsmRouting::RouteOutput(Ptr<Packet> packet,
                            const Ipv4Header& header,
                            Ptr<NetDevice> device,
                            Socket::SocketErrno& error)
{
    if (!IsRoutedGroup(header.GetDestination()))
    {
        return m_unicast->RouteOutput(packet, header, device, error);
    }
    error = Socket::ERROR_NOTERROR;
    return GetRouteOnto(LOOPBACK); // only for its source address: SendFromUdp picks the links
}

void
Ipv4SsmRouting::SendFromUdp(Ptr<Packet> packet,
                            Ipv4Address source,
                            Ipv4Address destination,
                            uint8_t protocol,
                            Ptr<Ipv4Route> route)
{
    if (!IsRoutedGroup(destination))
    {
        m_sendToIp(packet, source, destination, protocol, route);
        return;
    }
    const auto* entry = m_trees->Find({source, destination});
    if (entry == nullptr)
    {
        return;
    }
    for (const uint32_t branch : entry->branches)
    {
        m_sendToIp(packet->Copy(), source, destination, protocol, GetRouteOnto(branch));
    }
    if (entry->hasMembers)
    {
        m_sendToIp(packet, source, destination, protocol, GetRouteOnto(LOOPBACK));
    }
}

bool
Ipv4SsmRouting::RouteInput(Ptr<const Packet> packet,
                           const Ipv4Header& header,
                           Ptr<const NetDevice> device,
                           RouteCallback<UnicastForwardCallback> forwardUnicast,
                           RouteCallback<MulticastForwardCallback> forwardMulticast,
                           RouteCallback<LocalDeliverCallback> deliver,
                           RouteCallback<ErrorCallback> fail)
{
    const bool isControl =
        header.GetProtocol() == IGMP_PROTOCOL || header.GetProtocol() == PIM_PROTOCOL;
    if (!isControl && !IsRoutedGroup(header.GetDestination()))
    {
        return m_unicast
            ->RouteInput(packet, header, device, forwardUnicast, forwardMulticast, deliver, fail);
    }
    const uint32_t arrival = m_ipv4->GetInterfaceForDevice(device);
    if (isControl)
    {
        if (!IsOwn(header.GetSource())) // an access point repeats what a station sends
        {
            m_trees->Receive(arrival,
                             header.GetProtocol(),
                             header.GetSource(),
                             Payload::From(*packet));
        }
        return true;
    }

    const auto* entry = m_trees->Find({header.GetSource(), header.GetDestination()});
    if (entry == nullptr)
    {
        return false;
    }
    if (const auto& route = entry->source->route; arrival != (route ? route->interface : LOOPBACK))
    {
        if (entry->branches.contains(arrival))
        {
            m_trees->OnDuplicate(arrival, header.GetSource());
        }
        return false;
    }
    if (arrival != LOOPBACK && header.GetTtl() > 1)
    {
        entry->ttl = header.GetTtl();
        Ipv4Header onward = header;
        onward.SetTtl(header.GetTtl() - 1);
        for (const uint32_t branch : entry->branches)
        {
            m_ipv4->SendWithHeader(packet->Copy(), onward, GetRouteOnto(branch));
        }
    }
    // Last, because a member may answer by leaving, which deletes the entry.
    if (entry->hasMembers)
    {
        deliver(packet, header, arrival);
    }
    return true;
}

bool
Ipv4SsmRouting::IsOwn(Ipv4Address address) const
{
    return m_ipv4->GetInterfaceForAddress(address) >= 0;
}

std::optional<MulticastTrees::Upstream>
Ipv4SsmRouting::FindUpstream(Ipv4Address source)
{
    return m_upstreams->Find(source);
}

bool
Ipv4SsmRouting::IsUp(uint32_t interface) const
{
    return m_ipv4->IsUp(interface);
}

ControlLink
Ipv4SsmRouting::OpenControlLink(uint32_t interface)
{
    const auto device = m_ipv4->GetNetDevice(interface);
    ControlLink link = GetObject<MulticastAgent>()->MakeControlLink(
        device->GetMtu(),
        [this, interface](const ControlMessage& message) { SendControl(interface, message); });
    link.address = m_ipv4->GetAddress(interface, 0).GetLocal();
    link.isShared = !device->IsPointToPoint();
    link.isRouter =
        !link.isShared || (m_ipv4->GetNInterfaces() > 2 && m_ipv4->IsForwarding(interface));
    // A Wi-Fi station may well join a group before it has found its access point.
    device->AddLinkChangeCallback(
        Callback<void>([this, interface] { NoticeLinkChange(interface); }));
    return link;
}

void
Ipv4SsmRouting::NoticeLinkChange(uint32_t interface)
{
    if (IsInitialized()) // and a moment later, when unicast routing has heard of it too
    {
        Simulator::ScheduleNow([this, interface] { m_trees->OnLinkChange(interface); });
    }
}

void
Ipv4SsmRouting::SendControl(uint32_t interface, const ControlMessage& message)
{
    Ipv4Header header;
    header.SetSource(m_ipv4->GetAddress(interface, 0).GetLocal());
    header.SetDestination(message.destination);
    header.SetProtocol(message.protocol);
    header.SetPayloadSize(message.payload.GetSize());
    header.SetTtl(1);
    header.SetTos(INTERNETWORK_CONTROL);
    header.SetDontFragment();
    if (Node::ChecksumEnabled())
    {
        header.EnableChecksum();
    }
    m_ipv4->SendWithHeader(message.payload.ToPacket(), header, GetRouteOnto(interface));
}

Ptr<Ipv4Route>
Ipv4SsmRouting::GetRouteOnto(uint32_t interface)
{
    while (m_routes.size() <= interface)
    {
        const auto route = Create<Ipv4Route>();
        route->SetSource(GetAddress());
        route->SetGateway(Ipv4Address::GetAny());
        route->SetOutputDevice(m_ipv4->GetNetDevice(m_routes.size()));
        m_routes.push_back(route);
    }
    return m_routes[interface];
}

void
Ipv4SsmRouting::NotifyInterfaceUp(uint32_t interface)
{
    m_unicast->NotifyInterfaceUp(interface);
    NoticeLinkChange(interface);
}

void
Ipv4SsmRouting::NotifyInterfaceDown(uint32_t interface)
{
    m_unicast->NotifyInterfaceDown(interface);
    NoticeLinkChange(interface);
}

void
Ipv4SsmRouting::NotifyAddAddress(uint32_t interface, Ipv4InterfaceAddress address)
{
    m_unicast->NotifyAddAddress(interface, address);
}

void
Ipv4SsmRouting::NotifyRemoveAddress(uint32_t interface, Ipv4InterfaceAddress address)
{
    m_unicast->NotifyRemoveAddress(interface, address);
}

void
Ipv4SsmRouting::SetIpv4(Ptr<Ipv4> ipv4)
{
    m_ipv4 = ipv4;
}

void
Ipv4SsmRouting::PrintRoutingTable(Ptr<OutputStreamWrapper> stream, Time::Unit unit) const
{
    m_unicast->PrintRoutingTable(stream, unit);
}

void
Ipv4SsmRouting::DoInitialize()
{
    m_unicast->Initialize();
    Ipv4ListRouting::DoInitialize();
}

void
Ipv4SsmRouting::DoDispose()
{
    m_upstreams.reset();
    m_routes.clear();
    m_sendToIp.Nullify();
    m_unicast = nullptr;
    m_ipv4 = nullptr;
    Ipv4ListRouting::DoDispose();
}

} // namespace ns3::mcc
