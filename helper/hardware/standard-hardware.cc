// SPDX-License-Identifier: GPL-2.0-only

#include "frame-envelope.h"
#include "lan-channel.h"
#include "link-hardware.h"
#include "link-queue-disc.h"
#include "timing-follower.h"
#include "wifi-cell.h"

#include "ns3/channel.h"
#include "ns3/error-model.h"
#include "ns3/fair-queue-disc.h"
#include "ns3/ipv4-route.h"
#include "ns3/ipv4-routing-protocol.h"
#include "ns3/mcc-listen.h"
#include "ns3/mcc-wire.h"
#include "ns3/net-device-queue-interface.h"
#include "ns3/node-list.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/point-to-point-net-device.h"
#include "ns3/pointer.h"
#include "ns3/queue.h"
#include "ns3/simulator.h"
#include "ns3/traffic-control-layer.h"
#include "ns3/uinteger.h"

namespace ns3::mcc
{

namespace
{

Ptr<QueueDisc>
GetQueueDisc(Ptr<NetDevice> device)
{
    return device->GetNode()->GetObject<TrafficControlLayer>()->GetRootQueueDiscOnDevice(device);
}

/**
 * With ns-3's own flow control a packet also waits in the device, which lengthens the queue and
 * makes the disc choose a packet early. Here the disc hands one over only when the wire is free.
 */
void
InstallQueueDisc(Ptr<NetDevice> device, const LinkDirection& direction)
{
    const Ptr<QueueDisc> disc = MakeQueueDisc(direction, device->GetMtu());
    device->GetNode()->GetObject<TrafficControlLayer>()->SetRootQueueDiscOnDevice(device, disc);

    const auto queues = CreateObject<NetDeviceQueueInterface>();
    device->AggregateObject(queues);
    NetDeviceQueue* gate = PeekPointer(queues->GetTxQueue(0));
    Listen<Ptr<const Packet>>(device, "PhyTxBegin", [gate](Ptr<const Packet>) { gate->Stop(); });
    Listen<Ptr<const Packet>>(device, "PhyTxEnd", [gate](Ptr<const Packet>) {
        Simulator::ScheduleNow([gate] { gate->Wake(); });
    });
}

void
InstallQueue(Ptr<NetDevice> device, const LinkDirection& direction)
{
    DynamicCast<PointToPointNetDevice>(device)->GetQueue()->SetMaxSize(
        QueueSize(QueueSizeUnit::PACKETS, direction.limit));
    if (direction.queue != Link::DROP_TAIL)
    {
        InstallQueueDisc(device, direction);
    }
}

/** A queue disc that wants to know its link is told too. */
void
SetOnDisc(Ptr<NetDevice> device, const std::string& attribute, const AttributeValue& value)
{
    if (const auto disc = GetQueueDisc(device))
    {
        disc->SetAttributeFailSafe(attribute, value);
    }
}

/** By name, so that mcc does not need ns-3's CSMA module. */
bool
IsCsma(const NetDevice& device)
{
    return device.GetInstanceTypeId().GetName() == "ns3::CsmaNetDevice";
}

bool
IsPpp(const NetDevice& device)
{
    return device.GetInstanceTypeId().GetName() == "ns3::PointToPointNetDevice";
}

bool
IsUp(Ptr<NetDevice> device)
{
    const auto ipv4 = device->GetNode()->GetObject<Ipv4>();
    return ipv4->IsUp(ipv4->GetInterfaceForDevice(device));
}

Ptr<NetDevice>
GetPeer(Ptr<NetDevice> device)
{
    const Ptr<Channel> channel = device->GetChannel();
    return channel->GetDevice(channel->GetDevice(0) == device ? 1 : 0);
}

/** Among all nodes, since a bridge may stand between neighbours. */
Ptr<NetDevice>
FindDevice(Ipv4Address address)
{
    for (auto node = NodeList::Begin(); node != NodeList::End(); ++node)
    {
        const auto ipv4 = (*node)->GetObject<Ipv4>();
        if (const int32_t interface = ipv4 ? ipv4->GetInterfaceForAddress(address) : -1;
            interface >= 0)
        {
            return ipv4->GetNetDevice(interface);
        }
    }
    return nullptr;
}

void
WatchFrames(Ptr<NetDevice> device, const std::string& trace, const LinkHardware::Listener& listener)
{
    const auto read = IsPpp(*device) ? ReadPppEnvelope : ReadEthernetEnvelope;
    Listen<Ptr<const Packet>>(device, trace, [read, listener](Ptr<const Packet> frame) {
        listener(frame->GetSize(), read(*frame));
    });
}

class ProcessErrorModel : public ErrorModel
{
  public:
    explicit ProcessErrorModel(std::unique_ptr<LossProcess> losses)
        : m_losses(std::move(losses))
    {
    }

  private:
    bool DoCorrupt(Ptr<Packet> /*packet*/) override
    {
        return m_losses->Loses(Simulator::Now());
    }

    void DoReset() override
    {
    }

    std::unique_ptr<LossProcess> m_losses;
};

class StandardHardware : public LinkHardware
{
    NetDeviceContainer Install(Ptr<Node> first,
                               Ptr<Node> second,
                               const DuplexLink& link,
                               uint16_t mtu) const override
    {
        PointToPointHelper helper;
        helper.DisableFlowControl();
        helper.SetDeviceAttribute("Mtu", UintegerValue(mtu));
        NetDeviceContainer devices = helper.Install(first, second);
        InstallQueue(devices.Get(0), link.forward);
        InstallQueue(devices.Get(1), link.reverse);
        return devices;
    }

    void SetRate(Ptr<NetDevice> device, DataRate rate) const override
    {
        device->SetAttribute("DataRate", DataRateValue(rate));
        SetOnDisc(device, "LinkBandwidth", DataRateValue(rate));
    }

    void SetTiming(Ptr<NetDevice> device,
                   std::shared_ptr<WireTiming> timing,
                   bool hasOwnDelay) const override
    {
        TimingFollower::Install(device, timing, hasOwnDelay);
        if (const auto fair = DynamicCast<FairQueueDisc>(GetQueueDisc(device)))
        {
            fair->SetTiming(timing);
        }
    }

    void SetDelay(Ptr<NetDevice> device, Time delay) const override
    {
        device->GetChannel()->SetAttribute("Delay", TimeValue(delay));
        SetOnDisc(device, "LinkDelay", TimeValue(delay));
        if (const auto follower = device->GetObject<TimingFollower>())
        {
            follower->SetDelay(delay);
        }
    }

    void SetLosses(Ptr<NetDevice> device, std::unique_ptr<LossProcess> losses) const override
    {
        device->SetAttribute("ReceiveErrorModel",
                             PointerValue(CreateObject<ProcessErrorModel>(std::move(losses))));
    }

    void AssignQueueStream(Ptr<NetDevice> device, int64_t stream) const override
    {
        if (const auto disc = GetQueueDisc(device))
        {
            AssignDiscStreams(disc, stream);
        }
    }

    std::optional<Hop> FindHop(Ptr<Node> from, Ptr<Node> to) const override
    {
        if (to->GetObject<Ipv4>()->GetNInterfaces() < 2) // it has only its loopback
        {
            return {};
        }
        Ipv4Header header;
        header.SetDestination(EndpointFactory::Of(to)->GetAddress());
        auto error = Socket::ERROR_NOTERROR;
        const auto route =
            from->GetObject<Ipv4>()->GetRoutingProtocol()->RouteOutput(Create<Packet>(),
                                                                       header,
                                                                       nullptr,
                                                                       error);
        if (!route)
        {
            return {};
        }
        const Ptr<NetDevice> exit = route->GetOutputDevice();
        const Ptr<NetDevice> entry =
            IsPpp(*exit) ? GetPeer(exit)
                         : FindDevice(route->GetGateway().IsAny() ? header.GetDestination()
                                                                  : route->GetGateway());
        return entry ? std::optional(Hop{exit, entry}) : std::nullopt;
    }

    void Watch(Ptr<NetDevice> device, const Listener& onSent, const Listener& onDrop) const override
    {
        if (const auto disc = GetQueueDisc(device))
        {
            Listen<Ptr<const QueueDiscItem>>(disc, "Drop", [onDrop](Ptr<const QueueDiscItem> item) {
                onDrop(item->GetSize() + PPP_SIZE, ReadEnvelope(*item));
            });
        }
        if (IsPpp(*device) || IsCsma(*device))
        {
            WatchFrames(device, "PhyTxBegin", onSent);
            WatchFrames(device, "MacTxDrop", onDrop);
            WatchFrames(IsPpp(*device) ? GetPeer(device) : device,
                        IsPpp(*device) ? "PhyRxDrop" : "PhyTxDrop",
                        onDrop);
        }
    }

    void WatchArrivals(Ptr<NetDevice> device, const Listener& onDrop) const override
    {
        if (IsCsma(*device))
        {
            WatchFrames(device, "PhyRxDrop", onDrop);
        }
        LanChannel::WatchLosses(device, onDrop);
        WifiCell::WatchLosses(device, onDrop);
    }

    bool TellsAllDrops(const Hop& hop) const override
    {
        if (DynamicCast<LanChannel>(hop.to->GetChannel()) || WifiCell::IsStation(hop.to))
        {
            return true;
        }
        // With flow control and no queue disc, ns-3 drops above the device, and does not say for
        // which.
        const bool dropsUnseen =
            !GetQueueDisc(hop.from) && hop.from->GetObject<NetDeviceQueueInterface>();
        return (IsPpp(*hop.from) || IsCsma(*hop.from)) &&
               hop.from->GetChannel() == hop.to->GetChannel() && !dropsUnseen && IsUp(hop.from) &&
               IsUp(hop.to);
    }

    std::string DescribeQueue(Ptr<NetDevice> device) const override
    {
        std::ostringstream text;
        if (const auto disc = GetQueueDisc(device))
        {
            QueueSizeValue limit;
            text << disc->GetInstanceTypeId().GetName();
            if (disc->GetAttributeFailSafe("MaxSize", limit))
            {
                text << ' ' << limit.Get();
            }
            text << " above ";
        }
        PointerValue own;
        if (device->GetAttributeFailSafe("TxQueue", own))
        {
            text << "a device queue of " << own.Get<QueueBase>()->GetMaxSize();
        }
        else
        {
            text << "the queue of " << device->GetInstanceTypeId().GetName();
        }
        return text.str();
    }
};

} // namespace

const LinkHardware&
LinkHardware::GetStandard()
{
    static const StandardHardware hardware;
    return hardware;
}

} // namespace ns3::mcc
