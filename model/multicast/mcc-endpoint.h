// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ENDPOINT_H
#define MCC_ENDPOINT_H

#include "ssm-channel.h"

#include "ns3/node.h"
#include "ns3/packet.h"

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

/** An application's whole access to the network: one port, and any number of channels. */
class Endpoint : public SimpleRefCount<Endpoint>
{
  public:
    using Receiver = std::function<void(const Packet&, const Envelope&)>;

    virtual ~Endpoint() = default;

    /** Send to this endpoint's port at a host or a group. */
    virtual void Send(Ptr<Packet> packet, Ipv4Address destination) = 0;
    /** False if Send() would drop the packet at once, so that it need not even be built. */
    virtual bool Reaches(Ipv4Address destination) const = 0;
    /** Joining a channel that is held, or leaving one that is not, does nothing. */
    virtual void Subscribe(const MembershipChange& change) = 0;
    /** Leave every channel and stop receiving. */
    virtual void Close() = 0;
};

/** The source of a node's endpoints. MulticastHelper aggregates one to each node. */
class EndpointFactory : public Object
{
  public:
    static TypeId GetTypeId();
    /** Stops with a message if @p node has none. */
    static Ptr<EndpointFactory> Of(Ptr<Node> node);

    virtual Ptr<Endpoint> Open(uint16_t port, Endpoint::Receiver receiver) = 0;
    /** An endpoint without a port, which joins channels on behalf of ordinary UDP sockets. */
    Ptr<Endpoint> OpenForMembership();
    /** The source address of what the node sends, which its receivers name when they join. */
    virtual Ipv4Address GetAddress() const = 0;
};

} // namespace ns3::mcc

#endif // MCC_ENDPOINT_H
