// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-endpoint.h"

#include "ns3/abort.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(EndpointFactory);

Endpoint::Endpoint(EndpointFactory& network, uint16_t port, Receiver receiver)
    : m_port(port),
      m_receiver(std::move(receiver)),
      m_network(network),
      m_address(network.GetAddress())
{
}

void
Endpoint::Send(const Payload& payload, Ipv4Address destination)
{
    m_network.Transmit({m_address, destination, m_port}, payload, m_isEcnCapable);
}

void
Endpoint::EnableEcn()
{
    m_isEcnCapable = true;
}

bool
Endpoint::Reaches(Ipv4Address destination) const
{
    return !IsRoutedGroup(destination) ||
           m_network.GetTrees().Find({m_address, destination}) != nullptr;
}

void
Endpoint::WatchReach(std::function<void()> listener)
{
    m_onReach = std::move(listener);
}

void
Endpoint::Subscribe(const MembershipChange& change)
{
    MembershipChange news;
    for (const auto& channel : change.joins)
    {
        NS_ABORT_MSG_UNLESS(IsRoutedGroup(channel.group),
                            "cannot join " << channel.group << ": it is not a routed group");
        if (m_channels.insert(channel.GetKey()).second)
        {
            news.joins.push_back(channel);
        }
    }
    for (const auto& channel : change.leaves)
    {
        if (m_channels.erase(channel.GetKey()) > 0)
        {
            news.leaves.push_back(channel);
        }
    }
    m_network.GetTrees().ChangeLocalMember(news);
}

void
Endpoint::Close()
{
    MembershipChange change;
    std::transform(m_channels.begin(),
                   m_channels.end(),
                   std::back_inserter(change.leaves),
                   SsmChannel::FromKey);
    Subscribe(change);
    m_isOpen = false;
}

void
Endpoint::Offer(const Datagram& datagram) const
{
    const auto& [source, destination, port] = datagram.envelope;
    if (port == m_port && m_isOpen && m_receiver &&
        (!destination.IsMulticast() ||
         m_channels.contains(SsmChannel{source, destination}.GetKey())))
    {
        m_receiver(datagram);
    }
}

TypeId
EndpointFactory::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::EndpointFactory").SetParent<Object>().SetGroupName("Mcc");
    return tid;
}

Ptr<EndpointFactory>
EndpointFactory::Of(Ptr<Node> node)
{
    const auto factory = node->GetObject<EndpointFactory>();
    NS_ABORT_MSG_UNLESS(
        factory && factory->m_trees != nullptr,
        "node " << node->GetId()
                << " has no multicast: call MulticastHelper::Install on every node first");
    return factory;
}

Ptr<Endpoint>
EndpointFactory::Open(uint16_t port, Endpoint::Receiver receiver)
{
    if (std::none_of(m_endpoints.begin(), m_endpoints.end(), [port](const auto& other) {
            return other->m_port == port;
        }))
    {
        Bind(port);
    }
    return m_endpoints.emplace_back(new Endpoint(*this, port, std::move(receiver)), false);
}

Ptr<Endpoint>
EndpointFactory::OpenForMembership()
{
    return {new Endpoint(*this, 0, nullptr), false};
}

void
EndpointFactory::Deliver(const Datagram& datagram) const
{
    // By index, because a receiver may open another endpoint.
    // NOLINTNEXTLINE(modernize-loop-convert)
    for (size_t i = 0, count = m_endpoints.size(); i < count; ++i)
    {
        m_endpoints[i]->Offer(datagram);
    }
}

void
EndpointFactory::TellOfReach() const
{
    for (const auto& endpoint : m_endpoints)
    {
        if (endpoint->m_isOpen && endpoint->m_onReach)
        {
            endpoint->m_onReach();
        }
    }
}

void
EndpointFactory::NotifyNewAggregate()
{
    if (const auto agent = GetObject<MulticastAgent>())
    {
        m_trees = &agent->GetTrees();
        m_trees->WatchOwnChannels([this] { TellOfReach(); });
    }
    Object::NotifyNewAggregate();
}

void
EndpointFactory::DoDispose()
{
    m_endpoints.clear();
    Object::DoDispose();
}

} // namespace ns3::mcc
