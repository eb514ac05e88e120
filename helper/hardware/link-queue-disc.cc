// SPDX-License-Identifier: GPL-2.0-only

#include "link-queue-disc.h"

#include "ns3/cobalt-queue-disc.h"
#include "ns3/controlled-delay-disc.h"
#include "ns3/double.h"
#include "ns3/fair-queue-disc.h"
#include "ns3/mcc-listen.h"
#include "ns3/mcc-named-stream.h"
#include "ns3/pie-queue-disc.h"
#include "ns3/red-queue-disc.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{

/** Whether the disc has that attribute, and neither the link nor Config::SetDefault sets it. */
bool
IsLeftToUs(const QueueDisc& disc, const LinkDirection& direction, const std::string& name)
{
    TypeId::AttributeInformation attribute;
    return disc.GetInstanceTypeId().LookupAttributeByName(name, &attribute) &&
           direction.queueAttributes.count(name) == 0 &&
           attribute.initialValue->SerializeToString(attribute.checker) ==
               attribute.originalInitialValue->SerializeToString(attribute.checker);
}

double
GetNumber(const QueueDisc& disc, const std::string& name)
{
    DoubleValue value;
    disc.GetAttribute(name, value);
    return value.Get();
}

/** ns-3 has 5 and 15 packets, which suit its own limit of 25. */
void
FitThresholds(RedQueueDisc& red, const LinkDirection& direction)
{
    constexpr double spread = 3;
    const bool fitsUpper = IsLeftToUs(red, direction, "MaxTh");
    if (IsLeftToUs(red, direction, "MinTh"))
    {
        // A twelfth, as in Linux. Under 5 packets RED takes bursts for congestion, so that is the
        // least wherever the queue has room for it.
        const double lower = std::max(direction.limit / 12.0, std::min(direction.limit / 5.0, 5.0));
        red.SetAttribute("MinTh",
                         DoubleValue(fitsUpper ? lower : GetNumber(red, "MaxTh") / spread));
    }
    if (fitsUpper)
    {
        red.SetAttribute("MaxTh", DoubleValue(spread * GetNumber(red, "MinTh")));
    }
    NS_ABORT_MSG_IF(GetNumber(red, "MinTh") > GetNumber(red, "MaxTh"),
                    "RED's MinTh is above its MaxTh");
}

/** QueueDisc has no AssignStreams to override. */
template <typename Disc>
bool
AssignIf(Ptr<QueueDisc> disc, int64_t stream)
{
    const auto drawing = DynamicCast<Disc>(disc);
    return drawing && drawing->AssignStreams(stream) > 0;
}

bool
AssignOwnStream(Ptr<QueueDisc> disc, int64_t stream)
{
    return AssignIf<RedQueueDisc>(disc, stream) || AssignIf<PieQueueDisc>(disc, stream) ||
           AssignIf<CobaltQueueDisc>(disc, stream);
}

Ptr<QueueDisc>
CreateDisc(const std::string& name, uint16_t mtu)
{
    if (name == Link::CODEL)
    {
        return CreateObject<ControlledDelayDisc>(mtu);
    }
    return ObjectFactory(name == Link::FAIR ? FairQueueDisc::GetTypeId().GetName() : name)
        .Create<QueueDisc>();
}

} // namespace

Ptr<QueueDisc>
MakeQueueDisc(const LinkDirection& direction, uint16_t mtu)
{
    const Ptr<QueueDisc> disc = CreateDisc(direction.queue, mtu);
    disc->SetAttribute("MaxSize",
                       QueueSizeValue(QueueSize(QueueSizeUnit::PACKETS, direction.limit)));
    for (const auto& [name, value] : direction.queueAttributes)
    {
        disc->SetAttribute(name, StringValue(value));
    }
    if (const auto red = DynamicCast<RedQueueDisc>(disc))
    {
        FitThresholds(*red, direction);
    }
    if (IsLeftToUs(*disc, direction, "MinBytes")) // CoDel spares a queue of one largest packet
    {
        disc->SetAttribute("MinBytes", UintegerValue(mtu));
    }
    return disc;
}

void
AssignDiscStreams(Ptr<QueueDisc> disc, int64_t stream)
{
    if (AssignOwnStream(disc, stream))
    {
        return;
    }
    // FqPie and FqCobalt make a disc for each flow's first packet, for which it draws nothing.
    const auto assigned = std::make_shared<size_t>(0);
    const auto assignToNew = [&parent = *disc, stream, assigned](Ptr<const QueueDiscItem>) {
        for (size_t& i = *assigned; i < parent.GetNQueueDiscClasses(); ++i)
        {
            AssignOwnStream(parent.GetQueueDiscClass(i)->GetQueueDisc(),
                            NamedStream(std::to_string(stream), "class " + std::to_string(i)));
        }
    };
    Listen<Ptr<const QueueDiscItem>>(disc, "Enqueue", assignToNew);
}

} // namespace ns3::mcc
