// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-link.h"

#include "ns3/abort.h"
#include "ns3/error-model.h"
#include "ns3/fair-queue-disc.h"
#include "ns3/mcc-listen.h"
#include "ns3/mcc-named-stream.h"
#include "ns3/net-device-queue-interface.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/pointer.h"
#include "ns3/simulator.h"
#include "ns3/traffic-control-layer.h"
#include "ns3/uinteger.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{

const std::string DROP_TAIL = "droptail";
const std::string FAIR = "fq";

QueueSizeValue
Packets(uint32_t count)
{
    return QueueSize(QueueSizeUnit::PACKETS, count);
}

/**
 * With ns-3's own flow control a packet also waits in the device, which lengthens the queue and
 * makes the disc choose a packet early. Here the disc hands one over only when the wire is free.
 */
void
InstallQueueDisc(Ptr<NetDevice> device, const Link& link)
{
    const auto disc =
        ObjectFactory(link.queue == FAIR ? FairQueueDisc::GetTypeId().GetName() : link.queue)
            .Create<QueueDisc>();
    disc->SetAttribute("MaxSize", Packets(link.limit));
    disc->SetAttributeFailSafe("LinkBandwidth", DataRateValue(link.rate));
    disc->SetAttributeFailSafe("LinkDelay", TimeValue(link.delay));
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
InstallLoss(Ptr<NetDevice> receiver, double loss, int64_t stream)
{
    if (loss > 0)
    {
        const auto errors = CreateObject<RateErrorModel>();
        errors->SetUnit(RateErrorModel::ERROR_UNIT_PACKET);
        errors->SetRate(loss);
        errors->AssignStreams(stream);
        receiver->SetAttribute("ReceiveErrorModel", PointerValue(errors));
    }
}

bool
IsChance(double value)
{
    return value >= 0 && value <= 1;
}

} // namespace

std::vector<std::string>
Link::GetQueueNames()
{
    std::vector<std::string> names{DROP_TAIL, FAIR};
    for (uint16_t i = 0; i < TypeId::GetRegisteredN(); ++i)
    {
        const TypeId type = TypeId::GetRegistered(i);
        TypeId::AttributeInformation limit;
        if (type.IsChildOf(QueueDisc::GetTypeId()) && type.HasConstructor() &&
            type.LookupAttributeByName("MaxSize", &limit))
        {
            names.push_back(type.GetName());
        }
    }
    return names;
}

NetDeviceContainer
Link::Install(Ptr<Node> first, Ptr<Node> second, const std::string& name, uint16_t mtu) const
{
    NS_ABORT_MSG_IF(rate.GetBitRate() == 0, "link " << name << ": the rate is 0");
    NS_ABORT_MSG_IF(delay.IsStrictlyNegative(), "link " << name << ": the delay is negative");
    NS_ABORT_MSG_IF(limit == 0, "link " << name << ": the limit must be at least 1 packet");
    NS_ABORT_MSG_UNLESS(IsChance(loss) && IsChance(reverseLoss),
                        "link " << name << ": a loss must be from 0 to 1");
    if (queue != DROP_TAIL)
    {
        const auto known = GetQueueNames();
        NS_ABORT_MSG_IF(std::count(known.begin(), known.end(), queue) == 0,
                        "link " << name << ": there is no queue " << queue);
    }

    PointToPointHelper helper;
    helper.DisableFlowControl();
    helper.SetDeviceAttribute("DataRate", DataRateValue(rate));
    helper.SetDeviceAttribute("Mtu", UintegerValue(mtu));
    helper.SetChannelAttribute("Delay", TimeValue(delay));
    helper.SetQueue("ns3::DropTailQueue", "MaxSize", Packets(limit));
    NetDeviceContainer devices = helper.Install(first, second);
    if (queue != DROP_TAIL)
    {
        InstallQueueDisc(devices.Get(0), *this);
        InstallQueueDisc(devices.Get(1), *this);
    }
    InstallLoss(devices.Get(1), loss, NamedStream(name, "loss"));
    InstallLoss(devices.Get(0), reverseLoss, NamedStream(name, "reverse loss"));
    return devices;
}

} // namespace ns3::mcc
