// SPDX-License-Identifier: GPL-2.0-only

#include "support/stock-network.h"

#include "ns3/error-model.h"
#include "ns3/igmp-message.h"
#include "ns3/ipv4-static-routing-helper.h"
#include "ns3/mcc-recorder.h"
#include "ns3/mobility-helper.h"
#include "ns3/pointer.h"
#include "ns3/yans-wifi-helper.h"

using namespace ns3;
using namespace ns3::mcc;
using testing::ElementsAre;

namespace
{

class LanTest : public StockNetworkTest
{
  protected:
    static constexpr uint8_t IGMP_QUERY = 0x11;

    /** Global routing cannot cope with two ways onto a LAN, so these tests route by hand. */
    void RouteVia(Ptr<NetDevice> own, Ptr<NetDevice> gateway, uint32_t metric = 0)
    {
        const auto ipv4 = own->GetNode()->GetObject<Ipv4>();
        const auto theirs = gateway->GetNode()->GetObject<Ipv4>();
        const Ipv4Address address =
            theirs->GetAddress(theirs->GetInterfaceForDevice(gateway), 0).GetLocal();
        Ipv4StaticRoutingHelper().GetStaticRouting(ipv4)->SetDefaultRoute(
            address,
            ipv4->GetInterfaceForDevice(own),
            metric);
    }

    /** The source 0 reaches a LAN by router 1, and by router 2 through one more hop, 6. Host 3 and
     * router 4, with host 5 behind it, are on it. */
    void BuildTwoWaysOntoALan()
    {
        AddNodes(7);
        m_near = Wire(1, 0);
        const auto first = Wire(6, 0);
        m_far = Wire(2, 6);
        m_lan = Lan({1, 2, 3, 4});
        const auto last = Wire(5, 4);
        InstallMulticast(m_nodes);
        for (const auto& wire : {m_near, first, m_far, last})
        {
            RouteVia(wire.Get(0), wire.Get(1));
        }
        RouteVia(m_lan.Get(2), m_lan.Get(1));
        RouteVia(m_lan.Get(3), m_lan.Get(1));
        Stream(At(0), Group(0), 0.1, 30);
    }

    NetDeviceContainer m_near;
    NetDeviceContainer m_far;
    NetDeviceContainer m_lan;
};

TEST_F(LanTest, WhenOneMemberLeavesTheOtherLosesNoPacket)
{
    for (const double latency : {0, 2})
    {
        Restart(1);
        AddNodes(4);
        Wire(0, 1);
        const Times& onLan = WatchSent(Lan({1, 2, 3}).Get(0));
        Route(latency);
        Stream(At(0), Group(0), 0.01, 15);
        const Times& first = Join(2, 0, 3);
        const Times& second = Join(3, 0, 8);
        RunUntil(15);
        EXPECT_EQ(CountBetween(first, 1, 15), 200);
        EXPECT_EQ(CountBetween(second, 1, 15), 700);
        EXPECT_EQ(CountBetween(onLan, 8, 15), 100 * latency);
    }
}

TEST_F(LanTest, ASourceOnTheLanNeedsNoRouter)
{
    AddNodes(3);
    const Times& onLan = WatchSent(Lan({0, 1, 2}).Get(0));
    Route();
    Stream(At(0), Group(0), 0.1, 5);
    const Times& member = Join(1, 1, 3);
    RunUntil(5);
    EXPECT_EQ(member.size(), 20);
    EXPECT_EQ(onLan.size(), 20);
}

TEST_F(LanTest, ARouterOverridesItsNeighboursPrune)
{
    AddNodes(6);
    Wire(0, 1);
    const Times& onLan = WatchSent(Lan({1, 2, 3}).Get(0));
    Wire(2, 4);
    Wire(3, 5);
    Route();
    Stream(At(0), Group(0), 0.1, 20);
    Join(4, 0, 3);
    const Times& stayer = Join(5, 0, 12);
    RunUntil(20);
    EXPECT_EQ(CountBetween(stayer, 1, 12), 110);
    EXPECT_EQ(CountBetween(onLan, 12, 20), 30); // the 3 s in which an override may come
}

TEST_F(LanTest, ALoneNeighboursPruneTakesEffectAtOnce)
{
    AddNodes(5);
    Wire(0, 1);
    const Times& onLan = WatchSent(Lan({1, 2, 3}).Get(0)); // 3 is a host, and so no neighbour
    Wire(2, 4);
    Route();
    Stream(At(0), Group(0), 0.1, 20);
    Join(4, 0, 12);
    RunUntil(20);
    EXPECT_EQ(CountBetween(onLan, 1, 12), 110);
    EXPECT_EQ(CountBetween(onLan, 12, 20), 0); // RFC 7761, 4.5.2
}

TEST_F(LanTest, AssertsLeaveTheLanToTheNearerRouter)
{
    BuildTwoWaysOntoALan();
    const Times& host = Join(3);
    const Times& behindRouter = Join(5, 5);
    const Times& byFarRouter = WatchSent(m_lan.Get(1));
    const Times& toFarRouter = WatchSent(m_far.Get(1));
    RunUntil(30);
    EXPECT_EQ(CountBetween(host, 1, 30), 290);
    EXPECT_EQ(CountBetween(behindRouter, 5, 30), 250);
    EXPECT_EQ(CountBetween(byFarRouter, 1, 30) + CountBetween(toFarRouter, 1, 30), 0);
}

TEST_F(LanTest, TheOtherRouterTakesOverWhenTheWinnerFails)
{
    for (const bool losesItsLan : {false, true})
    {
        Restart(1);
        BuildTwoWaysOntoALan();
        const Times& host = Join(3);
        const Times& behindRouter = Join(5);
        At(10, [&] { SetUp((losesItsLan ? m_lan : m_near).Get(0), false); });
        RunUntil(30);
        // It steps down within 1 s if it can, and else is missed within 4.5 s.
        const double settled = losesItsLan ? 15 : 12;
        EXPECT_EQ(CountBetween(host, settled, 30), 10 * (30 - settled));
        EXPECT_EQ(CountBetween(behindRouter, settled, 30), 10 * (30 - settled));
    }
}

TEST_F(LanTest, TheRouterWithTheLowestAddressQueriesUntilItFallsSilent)
{
    BuildTwoWaysOntoALan();
    Join(3);
    const Times& lowest = WatchSent(m_lan.Get(0), IGMP_PROTOCOL, IGMP_QUERY);
    const Times& next = WatchSent(m_lan.Get(1), IGMP_PROTOCOL, IGMP_QUERY);
    At(300, [&] { SetUp(m_lan.Get(0), false); });
    RunUntil(600);
    const auto near = [](double time) { return testing::DoubleNear(time, 0.01); };
    EXPECT_THAT(lowest, ElementsAre(near(0), near(125), near(250)));
    EXPECT_THAT(next, ElementsAre(near(0), near(250 + 2 * 125 + 5))); // RFC 3376, 8.5
}

TEST_F(LanTest, EachMemberHasItsOwnLosses)
{
    AddNodes(4);
    Wire(0, 1);
    const auto errors = CreateObject<RateErrorModel>();
    errors->SetUnit(RateErrorModel::ERROR_UNIT_PACKET);
    errors->SetRate(0.05);
    Lan({1, 2, 3}).Get(1)->SetAttribute("ReceiveErrorModel", PointerValue(errors));
    Route();
    FlowHelper flid("flid-dl");
    flid.SetAttribute("Layers", StringValue("equal:1:409600bps"));
    const Flow flow = flid.Install("flid", At(0), NodeContainer(At(2), At(3)));
    Recorder recorder({{Seconds(2), Seconds(22)}});
    recorder.Add(flow);
    RunUntil(22);
    EXPECT_NEAR(recorder.GetLossRatio(flow.receivers[0]), 0.05, 0.015); // three deviations of 2,000
    EXPECT_EQ(recorder.GetLossRatio(flow.receivers[1]), 0);
}

TEST_F(LanTest, AWifiStationThatJoinsBeforeItHasAssociatedGetsEachPacketOnce)
{
    AddNodes(4);
    Wire(0, 1);
    YansWifiPhyHelper radio;
    radio.SetChannel(YansWifiChannelHelper::Default().Create());
    WifiMacHelper mac;
    const WifiHelper wifi;
    mac.SetType("ns3::ApWifiMac");
    NetDeviceContainer devices = wifi.Install(radio, mac, At(1));
    mac.SetType("ns3::StaWifiMac");
    devices.Add(wifi.Install(radio, mac, NodeContainer(At(2), At(3))));
    Number(devices);
    MobilityHelper().Install(m_nodes);
    Ipv4GlobalRoutingHelper::PopulateRoutingTables();
    MulticastHelper multicast;
    multicast.SetAttribute("Robustness", StringValue("1")); // so that no repetition helps
    multicast.Install(m_nodes);

    Stream(At(0), Group(0), 0.1, 4);
    Join(2, 0, 2);
    const Times& stayer = Join(3);
    const Flow flow = FlowHelper("cbr").Install("cbr", At(0), At(3));
    flow.sender->SetStartTime(Seconds(3));
    Recorder recorder({{Seconds(3), Seconds(4)}});
    recorder.Add(flow);
    RunUntil(4);
    EXPECT_EQ(CountBetween(stayer, 1, 3), 20);
    EXPECT_GT(recorder.GetThroughput(flow.receivers[0]), 0);
    EXPECT_TRUE(std::isnan(recorder.GetLossRatio(flow.receivers[0]))); // radio losses go unseen
}

} // namespace
