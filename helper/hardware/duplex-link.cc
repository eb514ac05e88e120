// SPDX-License-Identifier: GPL-2.0-only

#include "duplex-link.h"

#include "link-hardware.h"

#include "ns3/mcc-named-stream.h"
#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{

using Change = LinkDirection::Change;

/** What the attributes of a device do not tell. One that has nothing to tell gets no mark. */
struct DeviceMark : Object
{
    static TypeId GetTypeId()
    {
        static const TypeId tid =
            TypeId("ns3::mcc::DeviceMark").SetParent<Object>().HideFromDocumentation();
        return tid;
    }

    bool hidesItsRate{false};
    bool isDisturbed{false};
};

LinkDirection
ReadWay(const Link& link, double Link::* loss, std::optional<double> LinkChange::* changedLoss)
{
    LinkDirection way{link.rate,
                      link.delay,
                      link.limit,
                      link.queue,
                      link.queueAttributes,
                      link.*loss,
                      {},
                      link.trace,
                      link.traceOffset,
                      link.lossBurst,
                      link.jitter,
                      link.reorder,
                      link.down};
    for (const LinkChange& change : link.changes)
    {
        way.changes.push_back({change.at, change.rate, change.delay, change.*changedLoss});
    }
    return way;
}

bool
HaveOneDelay(const LinkDirection& one, const LinkDirection& other)
{
    const auto isAlike = [](const Change& a, const Change& b) {
        return a.at == b.at && a.delay == b.delay;
    };
    return one.delay == other.delay && std::equal(one.changes.begin(),
                                                  one.changes.end(),
                                                  other.changes.begin(),
                                                  other.changes.end(),
                                                  isAlike);
}

/** Null if the device's own rate and delay say all. */
std::shared_ptr<WireTiming>
MakeTiming(const LinkDirection& direction, bool hasOwnDelay, int64_t stream)
{
    const auto rates = direction.ListRates();
    if (rates.size() == 1 && !direction.trace && direction.jitter.IsZero() && !hasOwnDelay)
    {
        return nullptr;
    }
    auto timing = std::make_shared<WireTiming>();
    if (direction.trace)
    {
        timing->FollowTrace(direction.trace, direction.traceOffset);
    }
    if (rates.size() > 1)
    {
        timing->FollowCurve(RateCurve(rates));
    }
    if (!direction.jitter.IsZero())
    {
        timing->AddJitter(direction.jitter, direction.reorder, stream);
    }
    return timing;
}

void
Apply(const Change& change, Ptr<NetDevice> device)
{
    const LinkHardware& hardware = LinkHardware::Of(device->GetNode());
    if (change.rate && change.rate->GetBitRate() > 0)
    {
        hardware.SetRate(device, *change.rate);
    }
    if (change.delay)
    {
        hardware.SetDelay(device, *change.delay);
    }
}

void
Mark(NetDevice& device, const LinkDirection& direction)
{
    const auto movesDelay = [&direction](const Change& change) {
        return change.delay.value_or(direction.delay) != direction.delay;
    };
    const bool fails = !direction.down.empty();
    const bool hasOtherDelays =
        std::any_of(direction.changes.begin(), direction.changes.end(), movesDelay);
    if (direction.trace || fails || hasOtherDelays)
    {
        const auto mark = CreateObject<DeviceMark>();
        mark->hidesItsRate = direction.trace || fails;
        mark->isDisturbed = hasOtherDelays || fails;
        device.AggregateObject(mark);
    }
}

/** The link's @p name and the direction's @p prefix name its random streams. */
void
SetUp(const LinkDirection& direction,
      const Hop& hop,
      bool hasOwnDelay,
      const std::string& name,
      const std::string& prefix)
{
    const LinkHardware& hardware = LinkHardware::Of(hop.from->GetNode());
    hardware.AssignQueueStream(hop.from, NamedStream(name, prefix + "queue"));
    if (auto losses = direction.MakeLosses(NamedStream(name, prefix + "loss")))
    {
        hardware.SetLosses(hop.to, std::move(losses));
    }
    if (const auto timing =
            MakeTiming(direction, hasOwnDelay, NamedStream(name, prefix + "jitter")))
    {
        hardware.SetTiming(hop.from, timing, hasOwnDelay);
    }
    Mark(*hop.from, direction);
    Apply({Simulator::Now(), direction.FindFirstRate(), direction.delay}, hop.from);
    for (const Change& change : direction.changes)
    {
        Simulator::Schedule(change.at - Simulator::Now(),
                            [change, device = hop.from] { Apply(change, device); });
    }
}

} // namespace

DuplexLink
DuplexLink::Of(const Link& link)
{
    DuplexLink both{ReadWay(link, &Link::loss, &LinkChange::loss),
                    link.reverse ? ReadWay(*link.reverse, &Link::loss, &LinkChange::loss)
                                 : ReadWay(link, &Link::reverseLoss, &LinkChange::reverseLoss)};
    if (link.reverse)
    {
        both.reverse.down.insert(both.reverse.down.end(), link.down.begin(), link.down.end());
    }
    return both;
}

NetDeviceContainer
DuplexLink::Install(Ptr<Node> first, Ptr<Node> second, const std::string& name, uint16_t mtu) const
{
    forward.Check(name);
    reverse.Check(name);
    NetDeviceContainer devices = LinkHardware::Of(first).Install(first, second, *this, mtu);
    const bool haveOwnDelays = !HaveOneDelay(forward, reverse);
    SetUp(forward, {devices.Get(0), devices.Get(1)}, haveOwnDelays, name, "");
    SetUp(reverse, {devices.Get(1), devices.Get(0)}, haveOwnDelays, name, "reverse ");
    return devices;
}

bool
HidesItsRate(const NetDevice& device)
{
    const auto mark = device.GetObject<DeviceMark>();
    return mark && mark->hidesItsRate;
}

bool
IsDisturbed(const NetDevice& device)
{
    const auto mark = device.GetObject<DeviceMark>();
    return mark && mark->isDisturbed;
}

} // namespace ns3::mcc
