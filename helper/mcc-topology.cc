// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-topology.h"

#include "ns3/abort.h"
#include "ns3/fast-stack.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-static-routing-helper.h"
#include "ns3/link-direction.h"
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
      m_paths(std::make_shared<ShortestPaths>())
{
}

Ptr<Node>
Topology::AddNode(const std::string& name)
{
    const auto node = CreateObject<Node>();
    const bool isNew = m_nodesByName.emplace(name, node).second;
    NS_ABORT_MSG_UNLESS(isNew, "two nodes are named " << name);
    m_nodes.Add(node);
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
    const auto [first, second] =
        m_paths->AddLink(AddInterface(devices.Get(0)), AddInterface(devices.Get(1)));
    SetUp(devices.Get(0), first);
    SetUp(devices.Get(1), second);
    return devices;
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
