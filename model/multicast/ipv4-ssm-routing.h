// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_IPV4_SSM_ROUTING_H
#define MCC_IPV4_SSM_ROUTING_H

#include "multicast-agent.h"
#include "upstream-finder.h"

#include "ns3/ip-l4-protocol.h"
#include "ns3/ipv4-list-routing.h"
#include "ns3/mcc-compat.h"

namespace ns3::mcc
{

/**
 * Puts MulticastTrees into ns-3's IPv4 stack. It sits above the node's own routing protocol, which
 * keeps all unicast, because Ipv4ListRouting would deliver every multicast packet locally. It
 * passes for that protocol's list, so that ns-3's helpers still find static routing.
 */
class Ipv4SsmRouting : public Ipv4ListRouting, public MulticastTrees::Network
{
  public:
    static TypeId GetTypeId();

    /** Carry the multicast of @p node, which has an Internet stack and a MulticastAgent. */
    void Install(Ptr<Node> node);
    /** The node's first address, from which it sends to groups. */
    Ipv4Address GetAddress() const;

    void AddRoutingProtocol(Ptr<Ipv4RoutingProtocol> protocol, int16_t priority) override;
    uint32_t GetNRoutingProtocols() const override;
    Ptr<Ipv4RoutingProtocol> GetRoutingProtocol(uint32_t index, int16_t& priority) const override;
    Ptr<Ipv4Route> RouteOutput(Ptr<Packet> packet,
                               const Ipv4Header& header,
                               Ptr<NetDevice> device,
                               Socket::SocketErrno& error) override;
    bool RouteInput(Ptr<const Packet> packet,
                    const Ipv4Header& header,
                    Ptr<const NetDevice> device,
                    RouteCallback<UnicastForwardCallback> forwardUnicast,
                    RouteCallback<MulticastForwardCallback> forwardMulticast,
                    RouteCallback<LocalDeliverCallback> deliver,
                    RouteCallback<ErrorCallback> fail) override;
    void NotifyInterfaceUp(uint32_t interface) override;
    void NotifyInterfaceDown(uint32_t interface) override;
    void NotifyAddAddress(uint32_t interface, Ipv4InterfaceAddress address) override;
    void NotifyRemoveAddress(uint32_t interface, Ipv4InterfaceAddress address) override;
    void SetIpv4(Ptr<Ipv4> ipv4) override;
    void PrintRoutingTable(Ptr<OutputStreamWrapper> stream, Time::Unit unit) const override;

  private:
    void DoInitialize() override;
    void DoDispose() override;
    bool IsOwn(Ipv4Address address) const override;
    std::optional<MulticastTrees::Upstream> FindUpstream(Ipv4Address source) override;
    bool IsUp(uint32_t interface) const override;
    ControlLink OpenControlLink(uint32_t interface) override;

    void SendControl(uint32_t interface, const ControlMessage& message);
    void NoticeLinkChange(uint32_t interface);

    void SendFromUdp(Ptr<Packet> packet,
                     Ipv4Address source,
                     Ipv4Address destination,
                     uint8_t protocol,
                     Ptr<Ipv4Route> route);
    Ptr<Ipv4Route> GetRouteOnto(uint32_t interface);

    Ptr<Ipv4> m_ipv4;
    Ptr<Ipv4RoutingProtocol> m_unicast;
    IpL4Protocol::DownTargetCallback m_sendToIp;
    MulticastTrees* m_trees{nullptr};
    std::unique_ptr<UpstreamFinder> m_upstreams;
    std::vector<Ptr<Ipv4Route>> m_routes;
};

} // namespace ns3::mcc

#endif // MCC_IPV4_SSM_ROUTING_H
