// SPDX-License-Identifier: GPL-2.0-only

#include "curve-follower.h"

#include "ns3/channel.h"
#include "ns3/mcc-listen.h"
#include "ns3/simulator.h"

#include <utility>

namespace ns3::mcc
{

namespace
{

void
AddTo(Object& object, const std::string& attribute, Time added)
{
    TimeValue value;
    object.GetAttribute(attribute, value);
    object.SetAttribute(attribute, TimeValue(value.Get() + added));
}

/** The gap says when the device is free again, and the delay when the packet arrives. */
void
Prolong(NetDevice& device, Time extra)
{
    if (!extra.IsZero())
    {
        AddTo(device, "InterframeGap", extra);
        AddTo(*device.GetChannel(), "Delay", extra);
    }
}

} // namespace

// The device plans both ends of a packet's way between these two traces, in one event.
void
FollowCurve(Ptr<PointToPointNetDevice> device, std::shared_ptr<const RateCurve> curve)
{
    const auto extra = std::make_shared<Time>();
    const auto prolong = [&self = *device, curve, extra](Ptr<const Packet> frame) {
        DataRateValue rate;
        self.GetAttribute("DataRate", rate);
        const Time now = Simulator::Now();
        const Time plain = rate.Get().CalculateBytesTxTime(frame->GetSize());
        if (!curve->IsSteady(now, now + plain))
        {
            *extra = curve->GetTxTime(now, frame->GetSize(), rate.Get()) - plain;
            Prolong(self, *extra);
        }
    };
    Listen<Ptr<const Packet>>(device, "PhyTxBegin", prolong);
    Listen<Ptr<const Packet>, Ptr<NetDevice>, Ptr<NetDevice>, Time, Time>(
        device->GetChannel(),
        "TxRxPointToPoint",
        [&self = *device, extra](Ptr<const Packet>, Ptr<NetDevice>, Ptr<NetDevice>, Time, Time) {
            Prolong(self, Time() - std::exchange(*extra, Time()));
        });
}

} // namespace ns3::mcc
