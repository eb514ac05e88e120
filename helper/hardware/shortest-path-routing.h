// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_SHORTEST_PATH_ROUTING_H
#define MCC_SHORTEST_PATH_ROUTING_H

#include "ns3/ipv4-routing-protocol.h"
#include "ns3/mcc-compat.h"
#include "ns3/shortest-paths.h"

#include <memory>

namespace ns3::mcc
{

/** Unicast routing along ShortestPaths. */
class ShortestPathRouting : public Ipv4RoutingProtocol
{
  public:
    static TypeId GetTypeId();
    ShortestPathRouting(std::shared_ptr<ShortestPaths> paths, uint32_t node);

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

    void NotifyInterfaceUp(uint32_t /*interface*/) override
    {
    }

    void NotifyInterfaceDown(uint32_t /*interface*/) override
    {
    }

    void NotifyAddAddress(uint32_t /*interface*/, Ipv4InterfaceAddress /*address*/) override
    {
    }

    void NotifyRemoveAddress(uint32_t /*interface*/, Ipv4InterfaceAddress /*address*/) override
    {
    }

    void SetIpv4(Ptr<Ipv4> ipv4) override;
    void PrintRoutingTable(Ptr<OutputStreamWrapper> stream, Time::Unit unit) const override;

  private:
    void DoDispose() override;
    bool IsLocal(Ipv4Address address) const;
    Ptr<Ipv4Route> FindRoute(Ipv4Address destination) const;

    std::shared_ptr<ShortestPaths> m_paths;
    uint32_t m_node;
    Ptr<Ipv4> m_ipv4;
};

} // namespace ns3::mcc

#endif // MCC_SHORTEST_PATH_ROUTING_H
