// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_IPV4_SSM_ROUTING_H
#define MCC_IPV4_SSM_ROUTING_H

#include "multicast-trees.h"

#include "ns3/ip-l4-protocol.h"
#include "ns3/ipv4-routing-protocol.h"
#include "ns3/mcc-compat.h"
#include "ns3/traced-callback.h"

namespace ns3::mcc
{

/**
 * Puts MulticastTrees into ns-3's IPv4 stack. It sits above the node's own routing protocol, which
 * keeps all unicast, because Ipv4ListRouting would deliver every multicast packet locally.
 */
class Ipv4SsmRouting : public Ipv4RoutingProtocol, private MulticastTrees::Network
{
  public:
    using ControlCallback = void (*)(uint32_t wireBytes, const SsmChannels& subjects);

    static TypeId GetTypeId();

    /** Take over multicast on @p node, which has an Internet stack. */
    void Install(Ptr<Node> node);
    int64_t AssignStreams(int64_t stream);
    void ChangeLocalMember(const MembershipChange& change);
    /** False for a group that nobody has joined at this source. */
    bool Reaches(const SsmChannel& channel) const;
    /** The node's first address, from which it sends to groups. */
    Ipv4Address GetAddress() const;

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
    std::optional<MulticastTrees::Upstream> FindUpstream(Ipv4Address source) override;
    ControlLink OpenControlLink(uint32_t interface) override;

    void SendFromUdp(Ptr<Packet> packet,
                     Ipv4Address source,
                     Ipv4Address destination,
                     uint8_t protocol,
                     Ptr<Ipv4Route> route);
    void SendControl(uint32_t interface, const ControlMessage& message);
    Ptr<Ipv4Route> GetRouteOnto(uint32_t interface);

    Time m_leaveLatency;
    uint8_t m_robustness{0};
    Time m_queryInterval;
    Time m_joinPeriod;
    Ptr<UniformRandomVariable> m_random{CreateObject<UniformRandomVariable>()};
    TracedCallback<uint32_t, const SsmChannels&> m_controlTrace;

    Ptr<Ipv4> m_ipv4;
    Ptr<Ipv4RoutingProtocol> m_unicast;
    IpL4Protocol::DownTargetCallback m_sendToIp;
    std::unique_ptr<MulticastTrees> m_trees;
    std::vector<Ptr<Ipv4Route>> m_routes;
};

} // namespace ns3::mcc

#endif // MCC_IPV4_SSM_ROUTING_H
