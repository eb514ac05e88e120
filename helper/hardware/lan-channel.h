// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LAN_CHANNEL_H
#define MCC_LAN_CHANNEL_H

#include "ns3/loss-process.h"
#include "ns3/mcc-endpoint.h"
#include "ns3/net-device-container.h"
#include "ns3/node-container.h"
#include "ns3/simple-channel.h"
#include "ns3/simple-net-device.h"

namespace ns3::mcc
{

/**
 * A LAN that takes no time, on which every host gets the router's group packets. ns-3's CSMA would
 * hold the whole medium for each packet's delay, which today's LANs do not.
 */
class LanChannel : public SimpleChannel
{
  public:
    using Listener = std::function<void(uint32_t wireBytes, const Envelope&)>;

    static TypeId GetTypeId();
    /** The router's device comes first. Each host's entry of @p losses may be null. */
    static NetDeviceContainer Install(Ptr<Node> router,
                                      const NodeContainer& hosts,
                                      std::vector<std::unique_ptr<LossProcess>> losses,
                                      uint16_t mtu);
    /** Hear of what @p host misses. False if it is no host's device on such a LAN. */
    static bool WatchLosses(Ptr<NetDevice> host, Listener onLost);

    void Send(Ptr<Packet> packet,
              uint16_t protocol,
              Mac48Address to,
              Mac48Address from,
              Ptr<SimpleNetDevice> sender) override;

  private:
    struct Port
    {
        SimpleNetDevice* device;
        std::unique_ptr<LossProcess> losses{};
        std::vector<Listener> listeners{};

        bool Loses(const Packet& packet) const;
    };

    SimpleNetDevice* Attach(Ptr<Node> node, uint16_t mtu);

    Port m_router{};
    std::map<Mac48Address, Port> m_hosts;
};

} // namespace ns3::mcc

#endif // MCC_LAN_CHANNEL_H
