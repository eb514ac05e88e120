// SPDX-License-Identifier: GPL-2.0-only

#include "timing-follower.h"

#include "ns3/channel.h"
#include "ns3/mcc-listen.h"
#include "ns3/simulator.h"

#include <utility>

namespace ns3::mcc
{

namespace
{

Time
GetTime(const Object& object, const std::string& attribute)
{
    TimeValue value;
    object.GetAttribute(attribute, value);
    return value.Get();
}

void
AddTo(Object& object, const std::string& attribute, Time added)
{
    if (!added.IsZero())
    {
        object.SetAttribute(attribute, TimeValue(GetTime(object, attribute) + added));
    }
}

} // namespace

TypeId
TimingFollower::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::TimingFollower").SetParent<Object>().HideFromDocumentation();
    return tid;
}

// The device plans both ends of a packet's way between these two traces, in one event.
void
TimingFollower::Install(Ptr<NetDevice> device, std::shared_ptr<WireTiming> timing, bool hasOwnDelay)
{
    const auto follower = CreateObject<TimingFollower>();
    follower->m_timing = std::move(timing);
    follower->m_ownDelay = hasOwnDelay ? std::optional(Time()) : std::nullopt;
    device->AggregateObject(follower);
    Listen<Ptr<const Packet>>(device,
                              "PhyTxBegin",
                              [&self = *follower, &sender = *device](Ptr<const Packet> frame) {
                                  self.Prolong(sender, frame->GetSize());
                              });
    Listen<Ptr<const Packet>, Ptr<NetDevice>, Ptr<NetDevice>, Time, Time>(
        device->GetChannel(),
        "TxRxPointToPoint",
        [&self = *follower,
         &sender = *device](Ptr<const Packet>, Ptr<NetDevice>, Ptr<NetDevice>, Time, Time) {
            self.Restore(sender);
        });
}

void
TimingFollower::SetDelay(Time delay)
{
    if (m_ownDelay)
    {
        m_ownDelay = delay;
    }
}

// The gap says when the device is free again, and the delay when the packet arrives.
void
TimingFollower::Prolong(NetDevice& device, uint32_t bytes)
{
    DataRateValue rate;
    device.GetAttribute("DataRate", rate);
    const Time now = Simulator::Now();
    const Time plain = rate.Get().CalculateBytesTxTime(bytes);
    const Time duration = m_timing->GetTxTime(now, bytes, rate.Get(), plain);
    const Time shared = GetTime(*device.GetChannel(), "Delay");
    const Time way = duration + m_ownDelay.value_or(shared);
    m_addedGap = duration - plain;
    m_addedDelay = way + m_timing->DrawJitter(now + way) - plain - shared;
    AddTo(device, "InterframeGap", m_addedGap);
    AddTo(*device.GetChannel(), "Delay", m_addedDelay);
}

void
TimingFollower::Restore(NetDevice& device)
{
    AddTo(device, "InterframeGap", Time() - std::exchange(m_addedGap, Time()));
    AddTo(*device.GetChannel(), "Delay", Time() - std::exchange(m_addedDelay, Time()));
}

} // namespace ns3::mcc
