// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_UDP_ENDPOINT_FACTORY_H
#define MCC_UDP_ENDPOINT_FACTORY_H

#include "mcc-endpoint.h"

#include "ns3/ipv4-header.h"
#include "ns3/ipv4-interface.h"

#include <map>

namespace ns3::mcc
{

/**
 * Endpoints on ns-3's UDP. Unlike sockets, several may share a port, and each gets the channels
 * that it has joined.
 */
class UdpEndpointFactory : public EndpointFactory
{
  public:
    static TypeId GetTypeId();

    Ptr<Endpoint> Open(uint16_t port, Endpoint::Receiver receiver) override;
    Ipv4Address GetAddress() const override;

  private:
    class UdpEndpoint;

    void DoDispose() override;
    void Deliver(uint16_t port, Ptr<Packet> packet, const Ipv4Header& header);

    std::map<uint16_t, std::vector<Ptr<Endpoint>>> m_endpoints;
};

} // namespace ns3::mcc

#endif // MCC_UDP_ENDPOINT_FACTORY_H
