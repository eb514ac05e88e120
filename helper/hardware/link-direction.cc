// SPDX-License-Identifier: GPL-2.0-only

#include "link-direction.h"

#include "link-hardware.h"

#include "ns3/abort.h"
#include "ns3/mcc-named-stream.h"
#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{

using Change = LinkDirection::Change;

/** Without steps that change nothing, so that those leave a packet's time exactly as it is. */
std::map<Time, DataRate>
ListRates(const LinkDirection& direction)
{
    std::map<Time, DataRate> steps{{Simulator::Now(), direction.rate}};
    for (const Change& change : direction.changes)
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

/** One that begins with an outage shows queue discs and flows the rate that follows it. */
Change
FindFirstState(const LinkDirection& direction)
{
    DataRate rate = direction.rate;
    for (const auto& [at, step] : ListRates(direction))
    {
        rate = rate.GetBitRate() > 0 ? rate : step;
    }
    return {Simulator::Now(), rate, direction.delay, direction.loss};
}

void
Check(const Change& change, const std::string& name)
{
    NS_ABORT_MSG_IF(change.at < Simulator::Now(), "link " << name << ": a change lies in the past");
    NS_ABORT_MSG_IF(change.delay && change.delay->IsStrictlyNegative(),
                    "link " << name << ": the delay is negative");
    const double loss = change.loss.value_or(0);
    NS_ABORT_MSG_UNLESS(loss >= 0 && loss <= 1, "link " << name << ": a loss must be from 0 to 1");
}

void
Check(const LinkDirection& direction, const std::string& name)
{
    const auto rates = ListRates(direction);
    const auto works = [](const auto& step) { return step.second.GetBitRate() > 0; };
    NS_ABORT_MSG_IF(std::none_of(rates.begin(), rates.end(), works),
                    "link " << name << ": the rate is 0 at all times");
    Check(FindFirstState(direction), name);
    NS_ABORT_MSG_IF(direction.limit == 0,
                    "link " << name << ": the limit must be at least 1 packet");
    if (direction.SuitsFastNetwork())
    {
        NS_ABORT_MSG_UNLESS(direction.queueAttributes.empty(),
                            "link " << name << ": the queue " << direction.queue
                                    << " has no attributes");
    }
    else
    {
        const auto known = Link::GetQueueNames();
        NS_ABORT_MSG_IF(std::count(known.begin(), known.end(), direction.queue) == 0,
                        "link " << name << ": there is no queue " << direction.queue);
    }
    for (const Change& change : direction.changes)
    {
        Check(change, name);
    }
}

void
Apply(const Change& change, const Hop& hop, int64_t lossStream)
{
    const LinkHardware& hardware = LinkHardware::Of(hop.from->GetNode());
    if (change.rate && change.rate->GetBitRate() > 0)
    {
        hardware.SetRate(hop.from, *change.rate);
    }
    if (change.delay)
    {
        hardware.SetDelay(hop.from, *change.delay);
    }
    if (change.loss)
    {
        hardware.SetLoss(hop.to, *change.loss, lossStream);
    }
}

/** The link's @p name and the direction's @p prefix name its random streams. */
void
SetUp(const LinkDirection& direction,
      const Hop& hop,
      const std::string& name,
      const std::string& prefix)
{
    const LinkHardware& hardware = LinkHardware::Of(hop.from->GetNode());
    hardware.AssignQueueStream(hop.from, NamedStream(name, prefix + "queue"));
    const int64_t lossStream = NamedStream(name, prefix + "loss");
    Apply(FindFirstState(direction), hop, lossStream);
    if (const auto rates = ListRates(direction); rates.size() > 1)
    {
        hardware.SetCurve(hop.from, std::make_shared<const RateCurve>(rates));
    }
    for (const Change& change : direction.changes)
    {
        Simulator::Schedule(change.at - Simulator::Now(),
                            [change, hop, lossStream] { Apply(change, hop, lossStream); });
    }
}

} // namespace

bool
LinkDirection::SuitsFastNetwork() const
{
    return queue == Link::DROP_TAIL || queue == Link::FAIR;
}

DuplexLink
DuplexLink::Of(const Link& link)
{
    const LinkDirection both{link.rate, link.delay, link.limit, link.queue, link.queueAttributes};
    DuplexLink duplex{both, both};
    duplex.forward.loss = link.loss;
    duplex.reverse.loss = link.reverseLoss;
    for (const auto& [at, rate, delay, loss, reverseLoss] : link.changes)
    {
        duplex.forward.changes.push_back({at, rate, delay, loss});
        duplex.reverse.changes.push_back({at, rate, delay, reverseLoss});
    }
    return duplex;
}

NetDeviceContainer
DuplexLink::Install(Ptr<Node> first, Ptr<Node> second, const std::string& name, uint16_t mtu) const
{
    Check(forward, name);
    Check(reverse, name);
    NetDeviceContainer devices = LinkHardware::Of(first).Install(first, second, *this, mtu);
    SetUp(forward, {devices.Get(0), devices.Get(1)}, name, "");
    SetUp(reverse, {devices.Get(1), devices.Get(0)}, name, "reverse ");
    return devices;
}

} // namespace ns3::mcc
