// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-link.h"

#include "ns3/abort.h"
#include "ns3/channel.h"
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
SetLoss(Ptr<NetDevice> receiver, double loss, int64_t stream)
{
    PointerValue errors;
    receiver->GetAttribute("ReceiveErrorModel", errors);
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
        receiver->SetAttribute("ReceiveErrorModel", PointerValue(created));
    }
}

/** A queue disc that wants to know its link is told too. */
void
SetOnDisc(Ptr<NetDevice> device, const std::string& attribute, const AttributeValue& value)
{
    if (const auto disc =
            device->GetNode()->GetObject<TrafficControlLayer>()->GetRootQueueDiscOnDevice(device))
    {
        disc->SetAttributeFailSafe(attribute, value);
    }
}

void
Apply(const LinkChange& change, const NetDeviceContainer& devices, const std::string& name)
{
    for (const auto& device : {devices.Get(0), devices.Get(1)})
    {
        if (change.rate)
        {
            device->SetAttribute("DataRate", DataRateValue(*change.rate));
            SetOnDisc(device, "LinkBandwidth", DataRateValue(*change.rate));
        }
        if (change.delay)
        {
            device->GetChannel()->SetAttribute("Delay", TimeValue(*change.delay));
            SetOnDisc(device, "LinkDelay", TimeValue(*change.delay));
        }
    }
    if (change.loss)
    {
        SetLoss(devices.Get(1), *change.loss, NamedStream(name, "loss"));
    }
    if (change.reverseLoss)
    {
        SetLoss(devices.Get(0), *change.reverseLoss, NamedStream(name, "reverse loss"));
    }
}

void
Check(const LinkChange& change, const std::string& name)
{
    NS_ABORT_MSG_IF(change.at < Simulator::Now(), "link " << name << ": a change lies in the past");
    NS_ABORT_MSG_IF(change.rate && change.rate->GetBitRate() == 0,
                    "link " << name << ": the rate is 0");
    NS_ABORT_MSG_IF(change.delay && change.delay->IsStrictlyNegative(),
                    "link " << name << ": the delay is negative");
    for (const double loss : {change.loss.value_or(0), change.reverseLoss.value_or(0)})
    {
        NS_ABORT_MSG_UNLESS(loss >= 0 && loss <= 1,
                            "link " << name << ": a loss must be from 0 to 1");
    }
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
    const LinkChange initial{Simulator::Now(), rate, delay, loss, reverseLoss};
    Check(initial, name);
    NS_ABORT_MSG_IF(limit == 0, "link " << name << ": the limit must be at least 1 packet");

    if (queue != DROP_TAIL)
    {
        const auto known = GetQueueNames();
        NS_ABORT_MSG_IF(std::count(known.begin(), known.end(), queue) == 0,
                        "link " << name << ": there is no queue " << queue);
    }

    PointToPointHelper helper;
    helper.DisableFlowControl();

    helper.SetDeviceAttribute("Mtu", UintegerValue(mtu));

    helper.SetQueue("ns3::DropTailQueue", "MaxSize", Packets(limit));
    NetDeviceContainer devices = helper.Install(first, second);
    if (queue != DROP_TAIL)
    {
        InstallQueueDisc(devices.Get(0), *this);
        InstallQueueDisc(devices.Get(1), *this);
    }
    Apply(initial, devices, name);
    for (const LinkChange& change : changes)
    {
        Check(change, name);
        Simulator::Schedule(change.at - Simulator::Now(),
                            [change, devices, name] { Apply(change, devices, name); });
    }
    return devices;
}

} // namespace ns3::mcc
