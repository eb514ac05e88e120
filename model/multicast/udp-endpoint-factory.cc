// SPDX-License-Identifier: GPL-2.0-only

#include "udp-endpoint-factory.h"

#include "ipv4-ssm-routing.h"

#include "ns3/abort.h"
#include "ns3/ipv4-end-point.h"
#include "ns3/udp-l4-protocol.h"

#include <boost/container/flat_set.hpp>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(UdpEndpointFactory);

class UdpEndpointFactory::UdpEndpoint : public Endpoint
{
  public:
    UdpEndpoint(const Object& node, uint16_t port, Receiver receiver)
        : m_udp(node.GetObject<UdpL4Protocol>()),
          m_routing(node.GetObject<Ipv4SsmRouting>()),
          m_address(m_routing->GetAddress()),
          m_port(port),
          m_receiver(std::move(receiver))
    {
    }

    void Send(Ptr<Packet> packet, Ipv4Address destination) override
    {
        m_udp->Send(packet, m_address, destination, m_port, m_port);
    }

    bool Reaches(Ipv4Address destination) const override
    {
        return m_routing->Reaches({m_address, destination});
    }

    void Subscribe(const MembershipChange& change) override
    {
        MembershipChange news;
        for (const auto& channel : change.joins)
        {
            if (m_channels.insert(channel).second)
            {
                news.joins.push_back(channel);
            }
        }
        for (const auto& channel : change.leaves)
        {
            if (m_channels.erase(channel) > 0)
            {
                news.leaves.push_back(channel);
            }
        }
        m_routing->ChangeLocalMember(news);
    }

    void Close() override
    {
        Subscribe({{}, {m_channels.begin(), m_channels.end()}});
        m_isOpen = false;
    }

    void Offer(const Packet& packet, const Envelope& envelope) const
    {
        const bool isWanted = !envelope.destination.IsMulticast() ||
                              m_channels.contains({envelope.source, envelope.destination});
        if (m_isOpen && isWanted && m_receiver)
        {
            m_receiver(packet, envelope);
        }
    }

  private:
    Ptr<UdpL4Protocol> m_udp;
    Ptr<Ipv4SsmRouting> m_routing;
    Ipv4Address m_address;
    uint16_t m_port;
    Receiver m_receiver;
    boost::container::flat_set<SsmChannel> m_channels;
    bool m_isOpen{true};
};

TypeId
UdpEndpointFactory::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::UdpEndpointFactory").SetParent<EndpointFactory>().SetGroupName("Mcc");
    return tid;
}

Ptr<Endpoint>
UdpEndpointFactory::Open(uint16_t port, Endpoint::Receiver receiver)
{
    const auto endpoint = Create<UdpEndpoint>(*this, port, std::move(receiver));
    if (port == 0)
    {
        return endpoint;
    }
    auto& sharers = m_endpoints[port];
    if (sharers.empty())
    {
        Ipv4EndPoint* binding = GetObject<UdpL4Protocol>()->Allocate(nullptr, port);
        NS_ABORT_MSG_IF(binding == nullptr,
                        "UDP port " << port << " of node " << GetObject<Node>()->GetId()
                                    << " is taken by a socket");
        binding->SetRxCallback([this, port](Ptr<Packet> packet,
                                            const Ipv4Header& header,
                                            uint16_t,
                                            Ptr<Ipv4Interface>) { Deliver(port, packet, header); });
    }
    sharers.emplace_back(endpoint);
    return endpoint;
}

Ipv4Address
UdpEndpointFactory::GetAddress() const
{
    return GetObject<Ipv4SsmRouting>()->GetAddress();
}

void
UdpEndpointFactory::Deliver(uint16_t port, Ptr<Packet> packet, const Ipv4Header& header)
{
    const Envelope envelope{header.GetSource(), header.GetDestination(), port};
    const auto& sharers = m_endpoints[port];
    // By index, because a receiver may open another endpoint.
    // NOLINTNEXTLINE(modernize-loop-convert)
    for (size_t i = 0, count = sharers.size(); i < count; ++i)
    {
        StaticCast<UdpEndpoint>(sharers[i])->Offer(*packet, envelope);
    }
}

void
UdpEndpointFactory::DoDispose()
{
    m_endpoints.clear();
    EndpointFactory::DoDispose();
}

} // namespace ns3::mcc
