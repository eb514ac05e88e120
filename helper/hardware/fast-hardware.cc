// SPDX-License-Identifier: GPL-2.0-only

#include "link-hardware.h"

#include "ns3/fast-stack.h"

namespace ns3::mcc
{

namespace
{

FastDevice&
AsFast(Ptr<NetDevice> device)
{
    return static_cast<FastDevice&>(*device);
}

std::unique_ptr<FastQueue>
MakeFastQueue(const LinkDirection& direction, uint16_t mtu)
{
    if (direction.queue == Link::CODEL)
    {
        return FastQueue::MakeCodel(direction.limit, mtu);
    }
    return direction.queue == Link::FAIR ? FastQueue::MakeFair(direction.limit)
                                         : FastQueue::MakeDropTail(direction.limit);
}

Ptr<FastDevice>
AddDevice(Ptr<Node> node, const LinkDirection& direction, uint16_t mtu)
{
    NS_ABORT_MSG_UNLESS(direction.SuitsFastNetwork(),
                        "the queue " << direction.queue << " needs the standard network");
    const auto stack = node->GetObject<FastStack>();
    NS_ABORT_MSG_UNLESS(stack, "node " << node->GetId() << " is not on the fast network");
    const auto device = CreateObject<FastDevice>(MakeFastQueue(direction, mtu), mtu);
    node->AddDevice(device);
    stack->AddDevice(*device);
    return device;
}

class FastHardware : public LinkHardware
{
    NetDeviceContainer Install(Ptr<Node> first,
                               Ptr<Node> second,
                               const DuplexLink& link,
                               uint16_t mtu) const override
    {
        NetDeviceContainer devices(AddDevice(first, link.forward, mtu));
        devices.Add(AddDevice(second, link.reverse, mtu));
        FastDevice::Connect(AsFast(devices.Get(0)), AsFast(devices.Get(1)));
        return devices;
    }

    void SetRate(Ptr<NetDevice> device, DataRate rate) const override
    {
        device->SetAttribute("DataRate", DataRateValue(rate));
    }

    void SetTiming(Ptr<NetDevice> device,
                   std::shared_ptr<WireTiming> timing,
                   bool /*hasOwnDelay*/) const override
    {
        AsFast(device).SetTiming(timing);
    }

    void SetDelay(Ptr<NetDevice> device, Time delay) const override
    {
        device->SetAttribute("Delay", TimeValue(delay));
    }

    void SetLosses(Ptr<NetDevice> device, std::unique_ptr<LossProcess> losses) const override
    {
        AsFast(device).SetLosses(std::move(losses));
    }

    std::optional<Hop> FindHop(Ptr<Node> from, Ptr<Node> to) const override
    {
        FastDevice* exit =
            to->GetNDevices() == 0
                ? nullptr
                : from->GetObject<FastStack>()->FindRoute(EndpointFactory::Of(to)->GetAddress());
        return exit != nullptr ? std::optional(Hop{exit, exit->GetPeer()}) : std::nullopt;
    }

    std::string DescribeQueue(Ptr<NetDevice> device) const override
    {
        return AsFast(device).GetQueue().Describe();
    }

    void Watch(Ptr<NetDevice> device, const Listener& onSent, const Listener& onDrop) const override
    {
        AsFast(device).Watch(onSent, onDrop);
    }
};

} // namespace

const LinkHardware&
LinkHardware::Of(Ptr<Node> node)
{
    return node->GetObject<FastStack>() ? GetFast() : GetStandard();
}

const LinkHardware&
LinkHardware::GetFast()
{
    static const FastHardware hardware;
    return hardware;
}

} // namespace ns3::mcc
