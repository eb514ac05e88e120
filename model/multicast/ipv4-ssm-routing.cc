// SPDX-License-Identifier: GPL-2.0-only

#include "ipv4-ssm-routing.h"

#include "ns3/abort.h"
#include "ns3/ipv4-route.h"
#include "ns3/mcc-wire.h"
#include "ns3/node.h"
#include "ns3/udp-l4-protocol.h"
#include "ns3/uinteger.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(Ipv4SsmRouting);

namespace
{

constexpr uint32_t LOOPBACK = 0;
constexpr uint16_t ETHERNET_MTU = 1500;
constexpr uint8_t INTERNETWORK_CONTROL = 0xc0;

/** Link-local groups (224.0.0.x) have no trees, and stay with the node's own routing. */
bool
IsRoutedGroup(Ipv4Address address)
{
    return address.IsMulticast() && !address.IsLocalMulticast();
}

} // namespace

TypeId
Ipv4SsmRouting::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::Ipv4SsmRouting")
            .SetParent<Ipv4RoutingProtocol>()
            .SetGroupName("Mcc")
            .AddConstructor<Ipv4SsmRouting>()
            .AddAttribute("LeaveLatency",
                          "How long the last hop goes on carrying a channel that was left.",
                          TimeValue(MulticastSettings().leaveLatency),
                          MakeTimeAccessor(&Ipv4SsmRouting::m_leaveLatency),
                          MakeTimeChecker(Time()))
            .AddAttribute("Robustness",
                          "How many times each join and leave is sent.",
                          UintegerValue(MulticastSettings().robustness),
                          MakeUintegerAccessor(&Ipv4SsmRouting::m_robustness),
                          MakeUintegerChecker<uint8_t>(1, 7))
            .AddAttribute("QueryInterval",
                          "The time between IGMP's general queries.",
                          TimeValue(MulticastSettings().queryInterval),
                          MakeTimeAccessor(&Ipv4SsmRouting::m_queryInterval),
                          MakeTimeChecker(Seconds(11), Seconds(31744)))
            .AddAttribute("JoinPeriod",
                          "The time between PIM's refreshes of its joins.",
                          TimeValue(MulticastSettings().joinPeriod),
                          MakeTimeAccessor(&Ipv4SsmRouting::m_joinPeriod),
                          MakeTimeChecker(Seconds(1), Seconds(18000)))
            .AddTraceSource(
                "ControlSent",
                "An IGMP or PIM message: its size on the wire and the channels it names.",
                MakeTraceSourceAccessor(&Ipv4SsmRouting::m_controlTrace),
                "ns3::mcc::Ipv4SsmRouting::ControlCallback");
    return tid;
}

void
Ipv4SsmRouting::Install(Ptr<Node> node)
{
    const auto ipv4 = node->GetObject<Ipv4>();
    NS_ABORT_MSG_UNLESS(ipv4,
                        "node " << node->GetId() << " needs an Internet stack before multicast");
    m_trees = std::make_unique<MulticastTrees>(static_cast<Network&>(*this));
    m_unicast = ipv4->GetRoutingProtocol();
    ipv4->SetRoutingProtocol(this);
    node->AggregateObject(this);

    // A route names one interface, but a source may have to send on several, or on none.
    const auto udp = node->GetObject<UdpL4Protocol>();
    m_sendToIp = udp->GetDownTarget();
    udp->SetDownTarget(MakeCallback(&Ipv4SsmRouting::SendFromUdp, this));
}

int64_t
Ipv4SsmRouting::AssignStreams(int64_t stream)
{
    m_random->SetStream(stream);
    return 1;
}

void
Ipv4SsmRouting::ChangeLocalMember(const MembershipChange& change)
{
    for (const auto& channel : change.joins)
    {
        NS_ABORT_MSG_UNLESS(IsRoutedGroup(channel.group),
                            "cannot join " << channel.group << ": it is not a routed group");
    }
    m_trees->ChangeLocalMember(change);
}

bool
Ipv4SsmRouting::Reaches(const SsmChannel& channel) const
{
    return !IsRoutedGroup(channel.group) || m_trees->Find(channel) != nullptr;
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
        m_trees->Receive(arrival, header.GetProtocol(), *packet);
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

ControlLink
Ipv4SsmRouting::OpenControlLink(uint32_t interface)
{
    const auto device = m_ipv4->GetNetDevice(interface);
    NS_ABORT_MSG_UNLESS(device->IsPointToPoint(),
                        "multicast runs on point-to-point links only, but node "
                            << device->GetNode()->GetId() << " needs it on a "
                            << device->GetInstanceTypeId().GetName());
    ControlLink link;
    link.settings.leaveLatency = m_leaveLatency;
    link.settings.robustness = m_robustness;
    link.settings.queryInterval = m_queryInterval;
    link.settings.joinPeriod = m_joinPeriod;
    link.random = m_random;
    link.maxMessageSize =
        std::min(device->GetMtu(), ETHERNET_MTU) - Ipv4Header().GetSerializedSize();
    link.send = [this, interface](const ControlMessage& message) {
        SendControl(interface, message);
    };
    return link;
}

void
Ipv4SsmRouting::SendControl(uint32_t interface, const ControlMessage& message)
{
    Ipv4Header header;
    header.SetSource(m_ipv4->GetAddress(interface, 0).GetLocal());
    header.SetDestination(message.destination);
    header.SetProtocol(message.protocol);
    header.SetPayloadSize(message.packet->GetSize());
    header.SetTtl(1);
    header.SetTos(INTERNETWORK_CONTROL);
    header.SetDontFragment();
    m_controlTrace(message.packet->GetSize() + PPP_AND_IP_SIZE, message.subjects);
    m_ipv4->SendWithHeader(message.packet, header, GetRouteOnto(interface));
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
    m_trees.reset();
    m_routes.clear();
    m_sendToIp.Nullify();
    m_unicast = nullptr;
    m_ipv4 = nullptr;
    Ipv4RoutingProtocol::DoDispose();
}

} // namespace ns3::mcc
