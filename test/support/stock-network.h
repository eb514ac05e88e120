// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_STOCK_NETWORK_H
#define MCC_STOCK_NETWORK_H

#include "multicast-network.h"

#include "ns3/csma-helper.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-generator.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/ipv4-global-routing-helper.h"
#include "ns3/ipv4-l3-protocol.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/string.h"

namespace ns3::mcc
{

/** Networks as a user builds them, with ns-3's own helpers. Nodes are known by their numbers. */
class StockNetworkTest : public MulticastNetworkTest
{
  protected:
    static constexpr uint8_t UDP = 17;

    void AddNodes(uint32_t count)
    {
        Ipv4AddressGenerator::Reset();
        m_addresses.SetBase("10.0.0.0", "255.255.255.0");
        m_nodes = NodeContainer();
        m_nodes.Create(count);
        InternetStackHelper stack;
        stack.SetIpv6StackInstall(false);
        stack.Install(m_nodes);
    }

    Ptr<Node> At(uint32_t node) const
    {
        return m_nodes.Get(node);
    }

    using SimulationTest::At;

    NetDeviceContainer Wire(uint32_t one, uint32_t other)
    {
        PointToPointHelper wire;
        wire.SetDeviceAttribute("DataRate", StringValue("10Mbps"));
        wire.SetChannelAttribute("Delay", StringValue("1ms"));
        return Number(wire.Install(At(one), At(other)));
    }

    NetDeviceContainer Lan(const std::vector<uint32_t>& members)
    {
        NodeContainer nodes;
        for (const uint32_t member : members)
        {
            nodes.Add(At(member));
        }
        CsmaHelper lan;
        lan.SetChannelAttribute("DataRate", StringValue("100Mbps"));
        return Number(lan.Install(nodes));
    }

    NetDeviceContainer Number(const NetDeviceContainer& devices)
    {
        m_addresses.Assign(devices);
        m_addresses.NewNetwork();
        return devices;
    }

    void Route(double leaveLatency = 0)
    {
        Ipv4GlobalRoutingHelper::PopulateRoutingTables();
        InstallMulticast(m_nodes, leaveLatency);
    }

    /** The node's socket, for the group 0 that node 0 sends. */
    const Times& Join(uint32_t node, double join = 0, double leave = 1000)
    {
        MulticastHelper::Join(At(node), At(0), Group(0), Seconds(join), Seconds(leave));
        return WatchSocket(At(node), Group(0));
    }

    static void SetUp(Ptr<NetDevice> device, bool isUp)
    {
        const auto ipv4 = device->GetNode()->GetObject<Ipv4>();
        const uint32_t interface = ipv4->GetInterfaceForDevice(device);
        isUp ? ipv4->SetUp(interface) : ipv4->SetDown(interface);
    }

    using MulticastNetworkTest::SetUp;

    /** When IP gives @p device a packet of @p protocol that begins with @p firstByte, if that is
     * set. */
    const Times& WatchSent(Ptr<NetDevice> device,
                           uint8_t protocol = UDP,
                           std::optional<uint8_t> firstByte = {})
    {
        Times& times = m_sent.emplace_back();
        const auto ipv4 = device->GetNode()->GetObject<Ipv4>();
        const uint32_t own = ipv4->GetInterfaceForDevice(device);
        Listen<Ptr<const Packet>, Ptr<Ipv4>, uint32_t>(
            ipv4,
            "Tx",
            [=, &times](Ptr<const Packet> packet, Ptr<Ipv4>, uint32_t interface) {
                std::array<uint8_t, 21> bytes{};
                packet->CopyData(bytes.data(), bytes.size());
                if (interface == own && bytes[9] == protocol &&
                    bytes[20] == firstByte.value_or(bytes[20]))
                {
                    times.push_back(Now());
                }
            });
        return times;
    }

    NodeContainer m_nodes;

  private:
    Ipv4AddressHelper m_addresses;
    std::list<Times> m_sent;
};

} // namespace ns3::mcc

#endif // MCC_STOCK_NETWORK_H
