// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LINK_HARDWARE_H
#define MCC_LINK_HARDWARE_H

#include "duplex-link.h"
#include "mcc-path.h"

#include "ns3/mcc-endpoint.h"
#include "ns3/wire-timing.h"

namespace ns3::mcc
{

/** All that the helpers do to a link's devices, which differ between the two networks. */
class LinkHardware
{
  public:
    /** Hears of a packet. Its envelope has no port unless it is UDP or TCP. */
    using Listener = std::function<void(uint32_t wireBytes, const Envelope&)>;

    static const LinkHardware& Of(Ptr<Node> node);

    virtual ~LinkHardware() = default;

    /** Join two nodes with devices, each with the queue of the direction in which it sends. */
    virtual NetDeviceContainer Install(Ptr<Node> first,
                                       Ptr<Node> second,
                                       const DuplexLink& link,
                                       uint16_t mtu) const = 0;
    /** Never 0: through an outage, which only the timing knows of, a device keeps its rate. */
    virtual void SetRate(Ptr<NetDevice> device, DataRate rate) const = 0;
    /** The standard network's channel has one delay, unless its devices each @p hasOwnDelay. */
    virtual void SetTiming(Ptr<NetDevice> device,
                           std::shared_ptr<WireTiming> timing,
                           bool hasOwnDelay) const = 0;
    virtual void SetDelay(Ptr<NetDevice> device, Time delay) const = 0;
    /** Of the packets that arrive at @p device. */
    virtual void SetLosses(Ptr<NetDevice> device, std::unique_ptr<LossProcess> losses) const = 0;

    /** For a queue that draws at random. */
    virtual void AssignQueueStream(Ptr<NetDevice> /*device*/, int64_t /*stream*/) const
    {
    }

    /** The first of the way that unicast takes from @p from to @p to. */
    virtual std::optional<Hop> FindHop(Ptr<Node> from, Ptr<Node> to) const = 0;
    /** Report each packet that @p device puts on the wire, and each that its queue or a
     * point-to-point wire drops. */
    virtual void Watch(Ptr<NetDevice> device,
                       const Listener& onSent,
                       const Listener& onDrop) const = 0;

    /** On a LAN, each device has its own losses. */
    virtual void WatchArrivals(Ptr<NetDevice> /*device*/, const Listener& /*onDrop*/) const
    {
    }

    /** Whether those two now hear of every packet that @p hop loses. */
    virtual bool TellsAllDrops(const Hop& /*hop*/) const
    {
        return true;
    }

    /** The queues that really stand before @p device, with their limits. */
    virtual std::string DescribeQueue(Ptr<NetDevice> device) const = 0;

  private:
    static const LinkHardware& GetStandard();
    static const LinkHardware& GetFast();
};

} // namespace ns3::mcc

#endif // MCC_LINK_HARDWARE_H
