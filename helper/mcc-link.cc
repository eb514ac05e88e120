// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-link.h"

#include "ns3/abort.h"
#include "ns3/link-hardware.h"
#include "ns3/mcc-named-stream.h"
#include "ns3/queue-disc.h"
#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{

void
Apply(const LinkChange& change, const NetDeviceContainer& devices, const std::string& name)
{
    const LinkHardware& hardware = LinkHardware::Of(devices.Get(0)->GetNode());
    for (const auto& device : {devices.Get(0), devices.Get(1)})
    {
        if (change.rate && change.rate->GetBitRate() > 0)
        {
            hardware.SetRate(device, *change.rate);
        }
        if (change.delay)
        {
            hardware.SetDelay(device, *change.delay);
        }
    }
    if (change.loss)
    {
        hardware.SetLoss(devices.Get(1), *change.loss, NamedStream(name, "loss"));
    }
    if (change.reverseLoss)
    {
        hardware.SetLoss(devices.Get(0), *change.reverseLoss, NamedStream(name, "reverse loss"));
    }
}

void
Check(const LinkChange& change, const std::string& name)
{
    NS_ABORT_MSG_IF(change.at < Simulator::Now(), "link " << name << ": a change lies in the past");
    NS_ABORT_MSG_IF(change.delay && change.delay->IsStrictlyNegative(),
                    "link " << name << ": the delay is negative");
    for (const double loss : {change.loss.value_or(0), change.reverseLoss.value_or(0)})
    {
        NS_ABORT_MSG_UNLESS(loss >= 0 && loss <= 1,
                            "link " << name << ": a loss must be from 0 to 1");
    }
}

/** Without steps that change nothing, so that those leave a packet's time exactly as it is. */
std::map<Time, DataRate>
ListRates(const Link& link)
{
    std::map<Time, DataRate> steps{{Simulator::Now(), link.rate}};
    for (const LinkChange& change : link.changes)
    {
        if (change.rate)
        {
            steps[change.at] = *change.rate;
        }
    }
    for (auto step = std::next(steps.begin()); step != steps.end();)
    {
        step = step->second == std::prev(step)->second ? steps.erase(step) : std::next(step);
    }
    return steps;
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

bool
Link::SuitsFastNetwork() const
{
    return queue == DROP_TAIL || queue == FAIR;
}

NetDeviceContainer
Link::Install(Ptr<Node> first, Ptr<Node> second, const std::string& name, uint16_t mtu) const
{
    // A link that begins with an outage shows queue discs and flows the rate that follows it.
    const auto rates = ListRates(*this);
    const auto working = std::find_if(rates.begin(), rates.end(), [](const auto& step) {
        return step.second.GetBitRate() > 0;
    });
    NS_ABORT_MSG_IF(working == rates.end(), "link " << name << ": the rate is 0 at all times");
    const LinkChange initial{Simulator::Now(),
                             rate.GetBitRate() > 0 ? rate : working->second,
                             delay,
                             loss,
                             reverseLoss};
    Check(initial, name);
    NS_ABORT_MSG_IF(limit == 0, "link " << name << ": the limit must be at least 1 packet");

    if (!SuitsFastNetwork())
    {
        const auto known = GetQueueNames();
        NS_ABORT_MSG_IF(std::count(known.begin(), known.end(), queue) == 0,
                        "link " << name << ": there is no queue " << queue);
    }

    NS_ABORT_MSG_IF(SuitsFastNetwork() && !queueAttributes.empty(),
                    "link " << name << ": the queue " << queue << " has no attributes");
    const LinkHardware& hardware = LinkHardware::Of(first);
    NetDeviceContainer devices = hardware.Install(first, second, *this, mtu);
    hardware.AssignQueueStream(devices.Get(0), NamedStream(name, "queue"));
    hardware.AssignQueueStream(devices.Get(1), NamedStream(name, "reverse queue"));
    Apply(initial, devices, name);
    if (rates.size() > 1)
    {
        const auto curve = std::make_shared<const RateCurve>(rates);
        hardware.SetCurve(devices.Get(0), curve);
        hardware.SetCurve(devices.Get(1), curve);
    }
    for (const LinkChange& change : changes)
    {
        Check(change, name);
        Simulator::Schedule(change.at - Simulator::Now(),
                            [change, devices, name] { Apply(change, devices, name); });
    }
    return devices;
}

} // namespace ns3::mcc
