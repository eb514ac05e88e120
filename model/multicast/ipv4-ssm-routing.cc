// SPDX-License-Identifier: GPL-2.0-only

#include "ipv4-ssm-routing.h"

#include "ns3/abort.h"
#include "ns3/ipv4-route.h"
#include "ns3/node.h"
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
    NS_ABORT_MSG_UNLESS(ipv4,
                        "node " << node->GetId() << " needs an Internet stack before multicast");
    const auto agent = node->GetObject<MulticastAgent>();
    agent->SetCarrier(*this);
    m_trees = &agent->GetTrees();
    m_unicast = ipv4->GetRoutingProtocol();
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
    for (const auto& branch : entry->branches)
    {
        m_sendToIp(packet->Copy(), source, destination, protocol, GetRouteOnto(branch.first));
    }
    if (entry->localMembers > 0)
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
        m_trees->Receive(arrival, header.GetProtocol(), Payload::From(*packet));
        return true;
    }

    const auto* entry = m_trees->Find({header.GetSource(), header.GetDestination()});
    if (entry == nullptr || arrival != (entry->upstream ? entry->upstream->interface : LOOPBACK))
    {
        return false;
    }
    if (arrival != LOOPBACK && header.GetTtl() > 1)
    {
        Ipv4Header onward = header;
        onward.SetTtl(header.GetTtl() - 1);
        for (const auto& branch : entry->branches)
        {
            if (branch.first != arrival)
            {
                m_ipv4->SendWithHeader(packet->Copy(), onward, GetRouteOnto(branch.first));
            }
        }
    }
    // Last, because a member may answer by leaving, which deletes the entry.
    if (entry->localMembers > 0)
    {
        deliver(packet, header, arrival);
    }
    return true;
}

std::optional<MulticastTrees::Upstream>
Ipv4SsmRouting::FindUpstream(Ipv4Address source)
{
    if (m_ipv4->GetInterfaceForAddress(source) >= 0)
    {
        return {};
    }
    Ipv4Header header;
    header.SetDestination(source);
    auto error = Socket::ERROR_NOTERROR;
    const auto route = m_unicast->RouteOutput(Create<Packet>(), header, nullptr, error);
    NS_ABORT_MSG_UNLESS(route,
                        "node " << GetObject<Node>()->GetId()
                                << " has no unicast route to the source " << source
                                << ", and multicast trees follow those routes");
    const uint32_t interface = m_ipv4->GetInterfaceForDevice(route->GetOutputDevice());
    return MulticastTrees::Upstream{interface,
                                    route->GetGateway().IsAny() ? source : route->GetGateway()};
}

uint16_t
Ipv4SsmRouting::GetMtu(uint32_t interface) const
{
    const auto device = m_ipv4->GetNetDevice(interface);
    NS_ABORT_MSG_UNLESS(device->IsPointToPoint(),
                        "multicast runs on point-to-point links only, but node "
                            << device->GetNode()->GetId() << " needs it on a "
                            << device->GetInstanceTypeId().GetName());
    return device->GetMtu();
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
}

void
Ipv4SsmRouting::NotifyInterfaceDown(uint32_t interface)
{
    m_unicast->NotifyInterfaceDown(interface);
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
    Ipv4RoutingProtocol::DoInitialize();
}

void
Ipv4SsmRouting::DoDispose()
{
    m_routes.clear();
    m_sendToIp.Nullify();
    m_unicast = nullptr;
    m_ipv4 = nullptr;
    Ipv4RoutingProtocol::DoDispose();
}

} // namespace ns3::mcc
