// SPDX-License-Identifier: GPL-2.0-only

#include "lan-channel.h"

#include "frame-envelope.h"

#include "ns3/mcc-wire.h"
#include "ns3/queue.h"
#include "ns3/simulator.h"

namespace ns3::mcc
{

TypeId
LanChannel::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::LanChannel").SetParent<SimpleChannel>().SetGroupName("Mcc");
    return tid;
}

NetDeviceContainer
LanChannel::Install(Ptr<Node> router,
                    const NodeContainer& hosts,
                    std::vector<std::unique_ptr<LossProcess>> losses,
                    uint16_t mtu)
{
    const auto lan = CreateObject<LanChannel>();
    lan->m_router.device = lan->Attach(router, mtu);
    NetDeviceContainer devices(lan->m_router.device);
    for (uint32_t i = 0; i < hosts.GetN(); ++i)
    {
        SimpleNetDevice* device = lan->Attach(hosts.Get(i), mtu);
        lan->m_hosts.emplace(Mac48Address::ConvertFrom(device->GetAddress()),
                             Port{device, std::move(losses.at(i))});
        devices.Add(device);
    }
    return devices;
}

bool
LanChannel::WatchLosses(Ptr<NetDevice> host, Listener onLost)
{
    const auto lan = DynamicCast<LanChannel>(host->GetChannel());
    if (!lan || host == lan->m_router.device)
    {
        return false;
    }
    lan->m_hosts.at(Mac48Address::ConvertFrom(host->GetAddress()))
        .listeners.push_back(std::move(onLost));
    return true;
}

void
LanChannel::Send(Ptr<Packet> packet,
                 uint16_t protocol,
                 Mac48Address to,
                 Mac48Address from,
                 Ptr<SimpleNetDevice> sender)
{
    const auto carry = [&](const Port& port) {
        if (!port.Loses(*packet))
        {
            Simulator::ScheduleWithContext(port.device->GetNode()->GetId(),
                                           Time(),
                                           &SimpleNetDevice::Receive,
                                           port.device,
                                           packet->Copy(),
                                           protocol,
                                           to,
                                           from);
        }
    };
    if (sender != m_router.device) // hosts have nothing to say to each other
    {
        carry(m_router);
    }
    else if (to.IsGroup())
    {
        for (const auto& host : m_hosts)
        {
            carry(host.second);
        }
    }
    else
    {
        carry(m_hosts.at(to));
    }
}

bool
LanChannel::Port::Loses(const Packet& packet) const
{
    if (!losses || !losses->Loses(Simulator::Now()))
    {
        return false;
    }
    for (const Listener& listener : listeners)
    {
        listener(packet.GetSize() + PPP_SIZE, ReadIpEnvelope(packet));
    }
    return true;
}

SimpleNetDevice*
LanChannel::Attach(Ptr<Node> node, uint16_t mtu)
{
    const auto device = CreateObject<SimpleNetDevice>();
    device->SetAddress(Mac48Address::Allocate());
    device->SetMtu(mtu);
    device->GetQueue()->SetMaxSize(QueueSize(QueueSizeUnit::PACKETS, UINT32_MAX));
    node->AddDevice(device);
    device->SetChannel(this);
    return PeekPointer(device);
}

} // namespace ns3::mcc
