// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ENDPOINT_H
#define MCC_ENDPOINT_H

#include "multicast-agent.h"

#include "ns3/mcc-payload.h"
#include "ns3/node.h"

#include <boost/container/flat_set.hpp>
#include <boost/container/small_vector.hpp>
#include <functional>

namespace ns3::mcc
{

/** Where a datagram comes from and goes to. Both ends of a flow use the same port. */
struct Envelope
{
    Ipv4Address source;
    Ipv4Address destination;
    uint16_t port{0};
};

struct Datagram
{
    Envelope envelope;
    /** When it was sent. This is for measurements: no packet carries it, so no protocol sees it. */
    Time departure;
    Payload payload;
    /** Whether a router has marked it by ECN. */
    bool isMarked{false};
};

class EndpointFactory;

/** An application's whole access to the network: one port, and any number of channels. */
class Endpoint : public SimpleRefCount<Endpoint>
{
  public:
    using Receiver = std::function<void(const Datagram&)>;

    /** Send to this endpoint's port at a host or a group. */
    void Send(const Payload& payload, Ipv4Address destination);
    /** Let routers mark what is sent from now on, instead of dropping it. */
    void EnableEcn();
    /** False if Send() would drop the packet at once, so that it need not even be built. */
    bool Reaches(Ipv4Address destination) const;
    /** @p listener hears when Reaches() may have turned true for some group. */
    void WatchReach(std::function<void()> listener);
    /** Joining a channel that is held, or leaving one that is not, does nothing. */
    void Subscribe(const MembershipChange& change);
    /** Leave every channel and stop receiving. */
    void Close();

  private:
    friend EndpointFactory;

    Endpoint(EndpointFactory& network, uint16_t port, Receiver receiver);
    void Offer(const Datagram& datagram) const;

    uint16_t m_port;
    bool m_isOpen{true};
    bool m_isEcnCapable{false};
    Receiver m_receiver;
    /** By their keys. */
    boost::container::flat_set<uint64_t, std::less<>, boost::container::small_vector<uint64_t, 16>>
        m_channels;
    std::function<void()> m_onReach;
    EndpointFactory& m_network;
    Ipv4Address m_address;
};

/**
 * The source of a node's endpoints, with one subclass for each kind of network. Unlike sockets,
 * several endpoints may share a port, and each gets the channels that it has joined.
 */
class EndpointFactory : public Object
{
  public:
    static TypeId GetTypeId();
    /** Stops with a message if @p node has no multicast. */
    static Ptr<EndpointFactory> Of(Ptr<Node> node);

    Ptr<Endpoint> Open(uint16_t port, Endpoint::Receiver receiver);
    /** An endpoint without a port, which joins channels on behalf of ordinary UDP sockets. */
    Ptr<Endpoint> OpenForMembership();
    /** The source address of what the node sends, which its receivers name when they join. */
    virtual Ipv4Address GetAddress() const = 0;

  protected:
    /** Hand a datagram that has arrived to the endpoints that want it. */
    void Deliver(const Datagram& datagram) const;

    MulticastTrees& GetTrees() const
    {
        return *m_trees;
    }

    void NotifyNewAggregate() override;
    void DoDispose() override;

  private:
    friend Endpoint;

    void TellOfReach() const;
    virtual void Transmit(const Envelope& envelope, const Payload& payload, bool isEcnCapable) = 0;

    /** Called before the first endpoint with @p port opens. */
    virtual void Bind(uint16_t /*port*/)
    {
    }

    boost::container::small_vector<Ptr<Endpoint>, 1> m_endpoints;
    MulticastTrees* m_trees{nullptr};
};

} // namespace ns3::mcc

#endif // MCC_ENDPOINT_H
