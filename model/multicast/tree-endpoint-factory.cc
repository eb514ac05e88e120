// SPDX-License-Identifier: GPL-2.0-only

#include "tree-endpoint-factory.h"

#include "ns3/abort.h"
#include "ns3/footprint.h"
#include "ns3/mcc-wire.h"

#include <algorithm>
#include <boost/container/flat_set.hpp>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(TreeEndpointFactory);

class TreeEndpointFactory::TreeEndpoint final : public Endpoint
{
  public:
    TreeEndpoint(TreeEndpointFactory& network, uint16_t port, Receiver receiver)
        : m_port(port),
          m_receiver(std::move(receiver)),
          m_network(network),
          m_address(network.GetAddress())
    {
    }

    void Send(const Payload& payload, Ipv4Address destination) override
    {
        SendWith(payload, destination, {m_port, m_isEcnCapable});
    }

    void SendWith(const Payload& payload, Ipv4Address destination, Options options) override
    {
        m_network.Transmit({m_address, destination, m_port}, payload, options);
    }

    void EnableEcn() override
    {
        m_isEcnCapable = true;
    }

    bool Reaches(Ipv4Address destination) const override
    {
        return !IsRoutedGroup(destination) ||
               m_network.GetTrees().Find({m_address, destination}) != nullptr;
    }

    void WatchReach(std::function<void()> listener) override
    {
        m_onReach = std::move(listener);
    }

    void Subscribe(const MembershipChange& change) override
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

    void Close() override
    {
        MembershipChange change;
        std::transform(m_channels.begin(),
                       m_channels.end(),
                       std::back_inserter(change.leaves),
                       SsmChannel::FromKey);
        Subscribe(change);
        m_isOpen = false;
    }

    Ipv4Address GetAddress() const override
    {
        return m_address;
    }

    uint32_t GetOverhead() const override
    {
        return DATAGRAM_OVERHEAD;
    }

    uint16_t GetPort() const
    {
        return m_port;
    }

    bool IsOpen() const
    {
        return m_isOpen;
    }

    void Offer(const Datagram& datagram) const
    {
        Footprint::Note(*this, m_receiver);
        Footprint::NoteBytes(&m_channels, 1);
        const auto& [source, destination, port] = datagram.envelope;
        if (port == m_port && m_isOpen && m_receiver &&
            (HasJoined({source, destination}) || !IsGroup(destination)))
        {
            m_receiver(datagram);
        }
    }

    void TellOfReach() const
    {
        if (m_isOpen && m_onReach)
        {
            m_onReach();
        }
    }

  private:
    bool HasJoined(const SsmChannel& channel) const
    {
        if (m_channels.empty())
        {
            return false;
        }
        // Layers have consecutive groups, so a key's place is usually known without a search.
        Footprint::NoteBytes(&*m_channels.begin(), 2 * CACHE_LINE);
        const uint64_t key = channel.GetKey();
        const uint64_t place = key - *m_channels.begin();
        return (place < m_channels.size() && *m_channels.nth(place) == key) ||
               m_channels.contains(key);
    }

    uint16_t m_port;
    bool m_isOpen{true};
    bool m_isEcnCapable{false};
    Receiver m_receiver;
    /** By their keys. */
    boost::container::flat_set<uint64_t, std::less<>, boost::container::small_vector<uint64_t, 16>>
        m_channels;
    std::function<void()> m_onReach;
    TreeEndpointFactory& m_network;
    Ipv4Address m_address;
};

TypeId
TreeEndpointFactory::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::TreeEndpointFactory").SetParent<EndpointFactory>().SetGroupName("Mcc");
    return tid;
}

TreeEndpointFactory::TreeEndpointFactory() = default;
TreeEndpointFactory::~TreeEndpointFactory() = default;

Ptr<Endpoint>
TreeEndpointFactory::Open(uint16_t port, Endpoint::Receiver receiver)
{
    const auto endpoint = Create<TreeEndpoint>(*this, port, std::move(receiver));
    bool isBound = false;
    for (auto& other : m_endpoints)
    {
        if (other->GetPort() == port && !other->IsOpen())
        {
            other = endpoint; // so that a receiver's visits do not lengthen the list
            return endpoint;
        }
        isBound |= other->GetPort() == port;
    }
    if (!isBound)
    {
        Bind(port);
    }
    m_endpoints.push_back(endpoint);
    return endpoint;
}

Ptr<Endpoint>
TreeEndpointFactory::OpenForMembership()
{
    return Create<TreeEndpoint>(*this, 0, nullptr);
}

void
TreeEndpointFactory::Deliver(const Datagram& datagram) const
{
    // By index and through a copy, because a receiver may close its endpoint and open another.
    // NOLINTNEXTLINE(modernize-loop-convert)
    for (size_t i = 0, count = m_endpoints.size(); i < count; ++i)
    {
        Ptr<TreeEndpoint>(m_endpoints[i])->Offer(datagram);
    }
}

bool
TreeEndpointFactory::HasMulticast() const
{
    return m_trees != nullptr;
}

void
TreeEndpointFactory::NotifyNewAggregate()
{
    if (const auto agent = GetObject<MulticastAgent>())
    {
        m_trees = &agent->GetTrees();
        m_trees->WatchOwnChannels([this] {
            for (const auto& endpoint : m_endpoints)
            {
                endpoint->TellOfReach();
            }
        });
    }
    EndpointFactory::NotifyNewAggregate();
}

void
TreeEndpointFactory::DoDispose()
{
    m_endpoints.clear();
    EndpointFactory::DoDispose();
}

} // namespace ns3::mcc
