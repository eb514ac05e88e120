// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ENDPOINT_H
#define MCC_ENDPOINT_H

#include "ssm-channel.h"

#include "ns3/mcc-payload.h"
#include "ns3/node.h"
#include "ns3/nstime.h"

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

/**
 * @ingroup mcc
 * A packet as an endpoint receives it. Both of its times are the simulator's.
 */
struct Datagram
{
    Envelope envelope; //!< its addresses and port
    /** When it was sent. This is for measurements: no packet carries it, so no protocol sees it. */
    Time departure;
    Payload payload;      //!< what UDP carries
    bool isMarked{false}; //!< whether a router has marked it by ECN
    Time arrival{};       //!< when it reached the host, which may be before it is handed over
};

/**
 * @ingroup mcc
 * An application's whole access to the network: one port, and any number of channels.
 */
class Endpoint : public SimpleRefCount<Endpoint>
{
  public:
    /** Takes each datagram that arrives. */
    using Receiver = std::function<void(const Datagram&)>;

    /** How one datagram differs from the others. */
    struct Options
    {
        uint16_t sourcePort; //!< which only queues look at; answers go to the endpoint's own port
        bool isEcnCapable{false}; //!< whether routers may mark it instead of dropping it
    };

    virtual ~Endpoint() = default;

    /**
     * Send one datagram.
     * @param payload what it carries
     * @param destination a host or a group, where it goes to this endpoint's port
     */
    virtual void Send(const Payload& payload, Ipv4Address destination) = 0;

    /** The same, with options. A network that knows nothing of them just sends. */
    virtual void SendWith(const Payload& payload, Ipv4Address destination, Options /*options*/)
    {
        Send(payload, destination);
    }

    /** Let routers mark what is sent from now on, instead of dropping it. */
    virtual void EnableEcn() = 0;
    /**
     * @param destination a host or a group
     * @return false if Send() would drop a packet at once, so that it need not even be built
     */
    virtual bool Reaches(Ipv4Address destination) const = 0;
    /** @param listener is called when Reaches() may have turned true for some group */
    virtual void WatchReach(std::function<void()> listener) = 0;
    /**
     * Join and leave channels. Joining one that is held, or leaving one that is not, does nothing.
     * @param change the channels to join and those to leave
     */
    virtual void Subscribe(const MembershipChange& change) = 0;
    /** Leave every channel and stop receiving. */
    virtual void Close() = 0;
    /** @return the source address of what it sends */
    virtual Ipv4Address GetAddress() const = 0;
    /** @return the bytes that the network's own headers add to each payload on the wire */
    virtual uint32_t GetOverhead() const = 0;
};

/**
 * @ingroup mcc
 * The source of a node's endpoints. Each kind of network aggregates a subclass to its nodes.
 * Unlike sockets, several endpoints may share a port, and each gets the channels that it has
 * joined.
 */
class EndpointFactory : public Object
{
  public:
    /** @return the TypeId of this class */
    static TypeId GetTypeId();
    /**
     * @param node a node with multicast installed; any other stops the program with a message
     * @return its factory
     */
    static Ptr<EndpointFactory> Of(Ptr<Node> node);

    /**
     * @param port the UDP port from and to which the endpoint sends
     * @param receiver takes what arrives at that port, until the endpoint is closed
     * @return a new endpoint
     */
    virtual Ptr<Endpoint> Open(uint16_t port, Endpoint::Receiver receiver) = 0;
    /** @return an endpoint without a port, which joins channels for ordinary UDP sockets */
    virtual Ptr<Endpoint> OpenForMembership() = 0;
    /** @return the source address of what the node sends, which its receivers name to join */
    virtual Ipv4Address GetAddress() const = 0;

    /** @return from where its applications are numbered, if other nodes may have its address too */
    virtual uint32_t GetFirstIdentity() const
    {
        return 0;
    }

  private:
    virtual bool HasMulticast() const = 0;
};

} // namespace ns3::mcc

#endif // MCC_ENDPOINT_H
