// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-drop-watcher.h"

#include "mcc-path.h"

#include "ns3/ipv4-queue-disc-item.h"
#include "ns3/mcc-listen.h"
#include "ns3/net-device-queue-interface.h"
#include "ns3/ppp-header.h"
#include "ns3/queue-disc.h"
#include "ns3/traffic-control-layer.h"
#include "ns3/udp-header.h"
#include "ns3/udp-l4-protocol.h"

namespace ns3::mcc
{

namespace
{

constexpr uint16_t PPP_IPV4 = 0x0021;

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

} // namespace

void
WatchDrops(Ptr<NetDevice> device, const DropListener& listener)
{
    const auto onFrame = [listener](Ptr<const Packet> frame) { listener(ReadEnvelope(*frame)); };
    Listen<Ptr<const Packet>>(device, "MacTxDrop", onFrame);
    Listen<Ptr<const Packet>>(GetPeer(device), "PhyRxDrop", onFrame);

    const auto disc =
        device->GetNode()->GetObject<TrafficControlLayer>()->GetRootQueueDiscOnDevice(device);
    if (disc)
    {
        Listen<Ptr<const QueueDiscItem>>(disc, "Drop", [listener](Ptr<const QueueDiscItem> item) {
            listener(ReadEnvelope(*item));
        });
    }
    // There ns-3 drops above the device, and does not say for which.
    NS_ABORT_MSG_IF(
        !disc && device->GetObject<NetDeviceQueueInterface>(),
        "cannot count the drops of node "
            << device->GetNode()->GetId()
            << ": give its device a queue disc, or call PointToPointHelper::DisableFlowControl");
}

} // namespace ns3::mcc
