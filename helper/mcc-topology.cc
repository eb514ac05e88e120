// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-topology.h"

#include "ns3/abort.h"
#include "ns3/duplex-link.h"
#include "ns3/fast-stack.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-static-routing-helper.h"
#include "ns3/medium-installer.h"
#include "ns3/route-mover.h"
#include "ns3/shortest-path-routing.h"
#include "ns3/uinteger.h"

namespace ns3::mcc
{

namespace
{

void
InstallInternet(Ptr<Node> node, const std::shared_ptr<ShortestPaths>& paths)
{
    InternetStackHelper stack;
    stack.SetIpv6StackInstall(false);
    stack.SetRoutingHelper(Ipv4StaticRoutingHelper());
    stack.Install(node);
    const auto ipv4 = node->GetObject<Ipv4>();
    ipv4->SetAttribute("DefaultTtl", UintegerValue(255));
    ipv4->GetRoutingProtocol()->Dispose();
    ipv4->SetRoutingProtocol(CreateObject<ShortestPathRouting>(paths, node->GetId()));
}

ShortestPaths::Interface
AddInterface(Ptr<NetDevice> device)
{
    const auto ipv4 = device->GetNode()->GetObject<Ipv4>();
    return {device->GetNode()->GetId(), ipv4 ? ipv4->AddInterface(device) : device->GetIfIndex()};
}

void
SetUp(Ptr<NetDevice> device, const ShortestPaths::Interface& interface)
{
    if (const auto ipv4 = device->GetNode()->GetObject<Ipv4>())
    {
        ipv4->AddAddress(interface.index, {interface.address, Ipv4Mask("/30")});
        ipv4->SetUp(interface.index);
    }
}

std::string
NameHost(const Topology& topology)
{
    return "host" + std::to_string(topology.GetNodes().GetN());
}

Ptr<Node>
AddHostBefore(Topology& topology, const std::string& router, const Link& link)
{
    const std::string name = NameHost(topology);
    const Ptr<Node> host = topology.AddNode(name);
    topology.Connect(name, router, link);
    return host;
}

Ptr<Node>
AddHostBehind(Topology& topology, const std::string& router, const Link& link)
{
    const std::string name = NameHost(topology);
    const Ptr<Node> host = topology.AddNode(name);
    topology.Connect(router, name, link);
    return host;
}

} // namespace

Topology::Topology(NetworkKind kind, uint16_t mtu)
    : m_kind(kind),
      m_mtu(mtu),
      m_paths(std::make_shared<ShortestPaths>()),
      m_mover(std::make_shared<RouteMover>(m_paths))
{
}

Ptr<Node>
Topology::AddNode(const std::string& name)
{
    const auto node = CreateObject<Node>();
    const bool isNew = m_nodesByName.emplace(name, node).second;
    NS_ABORT_MSG_UNLESS(isNew, "two nodes are named " << name);
    m_nodes.Add(node);
    m_mover->AddNode(node->GetId());
    if (m_kind == NetworkKind::FAST)
    {
        node->AggregateObject(CreateObject<FastStack>(m_paths, node->GetId()));
    }
    else
    {
        InstallInternet(node, m_paths);
    }
    return node;
}

NetDeviceContainer
Topology::Connect(const std::string& from, const std::string& to, const Link& link)
{
    return ConnectDuplex(from, to, DuplexLink::Of(link));
}

NetDeviceContainer
Topology::ConnectDuplex(const std::string& from, const std::string& to, const DuplexLink& link)
{
    NS_ABORT_MSG_IF(from == to, "a link cannot join " << from << " to itself");
    std::string name = from + " -> " + to;
    name += std::string(m_linksByName[name]++, '\''); // parallel links lose packets independently
    NetDeviceContainer devices = link.Install(GetNode(from), GetNode(to), name, m_mtu);
    const auto ends =
        m_paths->AddLink(AddInterface(devices.Get(0)),
                         AddInterface(devices.Get(1)),
                         link.roundTrip.value_or(link.forward.delay + link.reverse.delay));
    SetUp(devices.Get(0), ends.first);
    SetUp(devices.Get(1), ends.second);
    for (const LinkDirection* direction : {&link.forward, &link.reverse})
    {
        for (const LinkFailure& failure : direction->down)
        {
            m_mover->Add(ends, failure);
        }
    }
    return devices;
}

NetDeviceContainer
Topology::Share(const std::string& router,
                const std::vector<std::string>& hosts,
                const SharedMedium& medium)
{
    LinkDirection way{DataRate(1), Time(), medium.limit, Link::DROP_TAIL, {}, medium.loss};
    way.lossBurst = medium.lossBurst;
    return ShareWays(router, hosts, medium, std::vector(hosts.size(), way));
}

// Routes see a link to each host, whose other ends are all on the router's one interface.
NetDeviceContainer
Topology::ShareWays(const std::string& router,
                    const std::vector<std::string>& hosts,
                    const SharedMedium& medium,
                    const std::vector<LinkDirection>& ways)
{
    NS_ABORT_MSG_IF(hosts.empty(), "the medium at " << router << " has no hosts");
    NodeContainer nodes;
    for (const std::string& host : hosts)
    {
        nodes.Add(GetNode(host));
    }
    NetDeviceContainer devices =
        InstallMedium(medium, GetNode(router), nodes, ways, router + " -> " + hosts.front(), m_mtu);
    const ShortestPaths::Interface shared = AddInterface(devices.Get(0));
    for (uint32_t i = 1; i < devices.GetN(); ++i)
    {
        const auto [near, far] = m_paths->AddLink(shared, AddInterface(devices.Get(i)));
        NS_ABORT_MSG_IF(far.index > 1,
                        hosts[i - 1] << " shares a medium, and can have no other link");
        SetUp(devices.Get(0), near);
        SetUp(devices.Get(i), far);
        Introduce(devices.Get(0), far.address, devices.Get(i));
        Introduce(devices.Get(i), near.address, devices.Get(0));
    }
    return devices;
}

void
Topology::SetRouting(Routing routing)
{
    m_paths->WeighDelays(routing == Routing::DELAY);
}

void
Topology::SetRerouteDelay(Time delay)
{
    m_mover->SetDelay(delay);
}

RouteMover&
Topology::GetRouteMover() const
{
    return *m_mover;
}

Ptr<Node>
Topology::GetNode(const std::string& name) const
{
    const auto node = m_nodesByName.find(name);
    NS_ABORT_MSG_IF(node == m_nodesByName.end(), "no node is named " << name);
    return node->second;
}

const NodeContainer&
Topology::GetNodes() const
{
    return m_nodes;
}

Dumbbell::Dumbbell(const Link& bottleneck, Link access, NetworkKind kind)
    : Topology(kind),
      m_access(std::move(access))
{
    AddNode("left");
    AddNode("right");
    Connect("left", "right", bottleneck);
}

Ptr<Node>
Dumbbell::AddSender()
{
    return AddHostBefore(*this, "left", m_access);
}

Ptr<Node>
Dumbbell::AddReceiver()
{
    return AddHostBehind(*this, "right", m_access);
}

Star::Star(Link access, NetworkKind kind)
    : Topology(kind),
      m_access(std::move(access))
{
    AddNode("hub");
}

Ptr<Node>
Star::AddSender()
{
    return AddHostBefore(*this, "hub", m_access);
}

Ptr<Node>
Star::AddLeaf(const Link& link)
{
    return AddHostBehind(*this, "hub", link);
}

} // namespace ns3::mcc
