// SPDX-License-Identifier: GPL-2.0-only

#include "medium-installer.h"

#include "lan-channel.h"
#include "wifi-cell.h"

#include "ns3/abort.h"
#include "ns3/arp-cache.h"
#include "ns3/ipv4-interface.h"
#include "ns3/ipv4-l3-protocol.h"
#include "ns3/mcc-named-stream.h"
#include "ns3/simulator.h"

namespace ns3::mcc
{

namespace
{

DataRate
FindMulticastRate(const SharedMedium& medium)
{
    for (const WifiCell::Standard& standard : WifiCell::GetStandards())
    {
        if (standard.name == medium.wifiStandard && medium.multicastRate.GetBitRate() == 0)
        {
            return standard.multicastRates.front();
        }
    }
    return medium.multicastRate;
}

} // namespace

NetDeviceContainer
InstallMedium(const SharedMedium& medium,
              Ptr<Node> router,
              const NodeContainer& hosts,
              const std::vector<LinkDirection>& ways,
              const std::string& name,
              uint16_t mtu)
{
    NS_ABORT_MSG_UNLESS(router->GetObject<Ipv4>(),
                        "link " << name << ": a shared medium needs the standard network");
    std::vector<std::unique_ptr<LossProcess>> losses;
    for (const LinkDirection& way : ways)
    {
        way.Check(name);
        losses.push_back(
            way.MakeLosses(NamedStream(name, "loss " + std::to_string(losses.size()))));
    }
    if (medium.kind == SharedMedium::Kind::LAN)
    {
        return LanChannel::Install(router, hosts, std::move(losses), mtu);
    }
    std::vector<std::function<bool()>> loses(losses.size());
    for (size_t i = 0; i < losses.size(); ++i)
    {
        if (const std::shared_ptr<LossProcess> own = std::move(losses[i]))
        {
            loses[i] = [own] { return own->Loses(Simulator::Now()); };
        }
    }
    return WifiCell::Install(router,
                             hosts,
                             {medium.wifiStandard,
                              FindMulticastRate(medium),
                              medium.limit,
                              mtu,
                              NamedStream(name, "wifi")},
                             loses);
}

void
Introduce(Ptr<NetDevice> device, Ipv4Address address, Ptr<NetDevice> neighbor)
{
    const auto ipv4 = device->GetNode()->GetObject<Ipv4L3Protocol>();
    ArpCache* cache =
        PeekPointer(ipv4->GetInterface(ipv4->GetInterfaceForDevice(device))->GetArpCache());
    const auto enter = [cache, address, hardware = neighbor->GetAddress()] {
        if (cache->Lookup(address) == nullptr)
        {
            ArpCache::Entry* entry = cache->Add(address);
            entry->SetMacAddress(hardware);
            entry->MarkPermanent();
        }
    };
    enter();
    device->AddLinkChangeCallback(Callback<void>(enter)); // association empties the cache
}

} // namespace ns3::mcc
