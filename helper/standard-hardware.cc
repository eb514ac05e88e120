// SPDX-License-Identifier: GPL-2.0-only

#include "link-hardware.h"

#include "ns3/abort.h"
#include "ns3/channel.h"
#include "ns3/error-model.h"
#include "ns3/fair-queue-disc.h"
#include "ns3/ipv4-queue-disc-item.h"
#include "ns3/ipv4-route.h"
#include "ns3/ipv4-routing-protocol.h"
#include "ns3/mcc-listen.h"
#include "ns3/net-device-queue-interface.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/pointer.h"
#include "ns3/ppp-header.h"
#include "ns3/simulator.h"
#include "ns3/traffic-control-layer.h"
#include "ns3/udp-header.h"
#include "ns3/udp-l4-protocol.h"
#include "ns3/uinteger.h"

namespace ns3::mcc
{

namespace
{

constexpr uint16_t PPP_IPV4 = 0x0021;

QueueSizeValue
Packets(uint32_t count)
{
    return QueueSize(QueueSizeUnit::PACKETS, count);
}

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
InstallQueueDisc(Ptr<NetDevice> device, const Link& link)
{
    const auto disc =
        ObjectFactory(link.queue == Link::FAIR ? FairQueueDisc::GetTypeId().GetName() : link.queue)
            .Create<QueueDisc>();
    disc->SetAttribute("MaxSize", Packets(link.limit));
    device->GetNode()->GetObject<TrafficControlLayer>()->SetRootQueueDiscOnDevice(device, disc);

    const auto queues = CreateObject<NetDeviceQueueInterface>();
    device->AggregateObject(queues);
    NetDeviceQueue* gate = PeekPointer(queues->GetTxQueue(0));
    Listen<Ptr<const Packet>>(device, "PhyTxBegin", [gate](Ptr<const Packet>) { gate->Stop(); });
    Listen<Ptr<const Packet>>(device, "PhyTxEnd", [gate](Ptr<const Packet>) {
        Simulator::ScheduleNow([gate] { gate->Wake(); });
    });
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

std::optional<Envelope>
ReadEnvelope(const Ipv4Header& ip, const Packet& payload)
{
    if (ip.GetProtocol() != UdpL4Protocol::PROT_NUMBER || ip.GetFragmentOffset() != 0)
    {
        return {};
    }
    UdpHeader udp;
    payload.PeekHeader(udp);
    return Envelope{ip.GetSource(), ip.GetDestination(), udp.GetDestinationPort()};
}

std::optional<Envelope>
ReadEnvelope(const Packet& frame)
{
    const Ptr<Packet> packet = frame.Copy();
    PppHeader ppp;
    packet->RemoveHeader(ppp);
    if (ppp.GetProtocol() != PPP_IPV4)
    {
        return {};
    }
    Ipv4Header ip;
    packet->RemoveHeader(ip);
    return ReadEnvelope(ip, *packet);
}

std::optional<Envelope>
ReadEnvelope(const QueueDiscItem& item)
{
    const auto* ipv4 = dynamic_cast<const Ipv4QueueDiscItem*>(&item);
    return ipv4 != nullptr ? ReadEnvelope(ipv4->GetHeader(), *item.GetPacket()) : std::nullopt;
}

class StandardHardware : public LinkHardware
{
    NetDeviceContainer Install(Ptr<Node> first,
                               Ptr<Node> second,
                               const Link& link,
                               uint16_t mtu) const override
    {
        PointToPointHelper helper;
        helper.DisableFlowControl();
        helper.SetDeviceAttribute("Mtu", UintegerValue(mtu));
        helper.SetQueue("ns3::DropTailQueue", "MaxSize", Packets(link.limit));
        NetDeviceContainer devices = helper.Install(first, second);
        if (link.queue != Link::DROP_TAIL)
        {
            InstallQueueDisc(devices.Get(0), link);
            InstallQueueDisc(devices.Get(1), link);
        }
        return devices;
    }

    void SetRate(Ptr<NetDevice> device, DataRate rate) const override
    {
        device->SetAttribute("DataRate", DataRateValue(rate));
        SetOnDisc(device, "LinkBandwidth", DataRateValue(rate));
    }

    void SetDelay(Ptr<NetDevice> device, Time delay) const override
    {
        device->GetChannel()->SetAttribute("Delay", TimeValue(delay));
        SetOnDisc(device, "LinkDelay", TimeValue(delay));
    }

    void SetLoss(Ptr<NetDevice> device, double loss, int64_t stream) const override
    {
        PointerValue errors;
        device->GetAttribute("ReceiveErrorModel", errors);
        if (const auto model = errors.Get<RateErrorModel>())
        {
            model->SetRate(loss);
        }
        else if (loss > 0)
        {
            const auto created = CreateObject<RateErrorModel>();
            created->SetUnit(RateErrorModel::ERROR_UNIT_PACKET);
            created->SetRate(loss);
            created->AssignStreams(stream);
            device->SetAttribute("ReceiveErrorModel", PointerValue(created));
        }
    }

    Ptr<NetDevice> GetPeer(Ptr<NetDevice> device) const override
    {
        const Ptr<Channel> channel = device->GetChannel();
        NS_ABORT_MSG_UNLESS(channel && device->IsPointToPoint(),
                            "node " << device->GetNode()->GetId()
                                    << " routes a flow over a link that is not point-to-point");
        return channel->GetDevice(channel->GetDevice(0) == device ? 1 : 0);
    }

    Ptr<NetDevice> FindExit(Ptr<Node> from, Ptr<Node> to) const override
    {
        if (to->GetObject<Ipv4>()->GetNInterfaces() < 2) // it has only its loopback
        {
            return nullptr;
        }
        Ipv4Header header;
        header.SetDestination(EndpointFactory::Of(to)->GetAddress());
        auto error = Socket::ERROR_NOTERROR;
        const auto route =
            from->GetObject<Ipv4>()->GetRoutingProtocol()->RouteOutput(Create<Packet>(),
                                                                       header,
                                                                       nullptr,
                                                                       error);
        return route ? route->GetOutputDevice() : nullptr;
    }

    void Watch(Ptr<NetDevice> device,
               const SentListener& onSent,
               const DropListener& onDrop) const override
    {
        Listen<Ptr<const Packet>>(device, "PhyTxBegin", [onSent](Ptr<const Packet> frame) {
            onSent(frame->GetSize());
        });
        const auto onFrame = [onDrop](Ptr<const Packet> frame) { onDrop(ReadEnvelope(*frame)); };
        Listen<Ptr<const Packet>>(device, "MacTxDrop", onFrame);
        Listen<Ptr<const Packet>>(GetPeer(device), "PhyRxDrop", onFrame);

        const auto disc = GetQueueDisc(device);
        if (disc)
        {
            Listen<Ptr<const QueueDiscItem>>(disc, "Drop", [onDrop](Ptr<const QueueDiscItem> item) {
                onDrop(ReadEnvelope(*item));
            });
        }
        // There ns-3 drops above the device, and does not say for which.
        NS_ABORT_MSG_IF(!disc && device->GetObject<NetDeviceQueueInterface>(),
                        "cannot count the drops of node "
                            << device->GetNode()->GetId()
                            << ": give its device a queue disc, or call "
                               "PointToPointHelper::DisableFlowControl");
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
