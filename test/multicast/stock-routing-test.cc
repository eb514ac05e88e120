// SPDX-License-Identifier: GPL-2.0-only

#include "support/stock-network.h"

#include "ns3/boolean.h"
#include "ns3/config.h"
#include "ns3/ipv4-static-routing-helper.h"
#include "ns3/mcc-recorder.h"

#include <random>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

class StockRoutingTest : public StockNetworkTest
{
  protected:
    ~StockRoutingTest() override
    {
        Config::Reset();
    }

    /** From node 0 to node 4, by node 1, or the long way by 2 and 3. */
    void BuildRing()
    {
        AddNodes(6);
        Wire(0, 5);
        Wire(5, 1);
        m_short = Wire(1, 4);
        Wire(5, 2);
        Wire(2, 3);
        m_long = Wire(3, 4);
        Route();
    }

    void SwitchShortWay(double seconds, bool isUp)
    {
        At(seconds, [this, isUp] {
            SetUp(m_short.Get(0), isUp);
            SetUp(m_short.Get(1), isUp);
        });
        At(seconds + 1, Ipv4GlobalRoutingHelper::RecomputeRoutingTables);
    }

    NetDeviceContainer m_short;
    NetDeviceContainer m_long;
};

TEST_F(StockRoutingTest, ATreeMovesWithUnicastRoutingAndBack)
{
    BuildRing();
    Stream(At(0), Group(0), 0.1, 15);
    const Times& member = Join(4);
    const Times& longWay = WatchSent(m_long.Get(0));
    const Times& intoDeadEnd = WatchSent(At(5)->GetDevice(2));
    SwitchShortWay(3, false);
    SwitchShortWay(9, true);
    RunUntil(15);
    EXPECT_EQ(CountBetween(member, 3, 4), 0);
    EXPECT_EQ(CountBetween(member, 4.3, 10), 57);
    EXPECT_EQ(CountBetween(member, 10.3, 15), 47);
    EXPECT_EQ(CountBetween(longWay, 0, 4) + CountBetween(longWay, 10.3, 15), 0);
    EXPECT_EQ(CountBetween(intoDeadEnd, 3.1, 9), 0);
}

TEST_F(StockRoutingTest, LossIsUndefinedWhileAPathMovesAndCountedAgainAfter)
{
    BuildRing();
    const Flow flow = FlowHelper("cbr").Install("cbr", At(4), At(0));
    Recorder recorder(
        {{Seconds(0), Seconds(3)}, {Seconds(3), Seconds(5)}, {Seconds(5), Seconds(9)}});
    recorder.Add(flow);
    SwitchShortWay(3, false);
    At(7, [this] { m_long.Get(1)->SetAttribute("DataRate", StringValue("20kbps")); });
    RunUntil(9);
    EXPECT_EQ(recorder.GetLossRatio(flow.receivers[0], 0), 0);
    EXPECT_TRUE(std::isnan(recorder.GetLossRatio(flow.receivers[0], 1)));
    EXPECT_FALSE(std::isnan(recorder.GetLossRatio(flow.receivers[0], 2)));
}

TEST_F(StockRoutingTest, RandomEcmpDoesNotShakeATree)
{
    Config::SetDefault("ns3::Ipv4GlobalRouting::RandomEcmpRouting", BooleanValue(true));
    AddNodes(4);
    Wire(0, 3);
    Wire(3, 1);
    Wire(1, 2);
    Wire(1, 2);
    Route();
    Stream(At(0), Group(0), 0.001, 3);
    const Times& member = Join(2);
    RunUntil(3);
    EXPECT_EQ(CountBetween(member, 1, 3), 2000);
}

TEST_F(StockRoutingTest, AHubServes500Ports)
{
    AddNodes(502);
    for (uint32_t host = 0; host <= 500; ++host)
    {
        Wire(host, 501);
        Ipv4StaticRoutingHelper()
            .GetStaticRouting(At(host)->GetObject<Ipv4>())
            ->SetDefaultRoute(At(501)->GetObject<Ipv4>()->GetAddress(host + 1, 0).GetLocal(), 1);
    }
    InstallMulticast(m_nodes);
    Stream(At(0), Group(0), 0.1, 0.5);
    std::vector<const Times*> members;
    for (uint32_t host = 1; host <= 500; ++host)
    {
        members.push_back(&Join(host));
    }
    RunUntil(0.6);
    EXPECT_THAT(members, testing::Each(testing::Pointee(testing::SizeIs(5))));
}

TEST_F(StockRoutingTest, InRandomMeshesMembersGetEachPacketOnceAndNoOtherLinkCarriesIt)
{
    for (uint32_t seed = 1; seed <= 200; ++seed)
    {
        SCOPED_TRACE(seed);
        Restart(seed);
        std::mt19937 random(seed);
        const uint32_t routers = 3 + random() % 5;
        AddNodes(routers + 2);
        NetDeviceContainer devices;
        for (uint32_t i = 1; i < routers + 3; ++i)
        {
            const uint32_t node = i < routers ? i : 1 + random() % (routers - 1);
            devices.Add(Wire(random() % node, node));
            // No two ways cost the same, which global routing cannot cope with before a LAN.
            for (const auto& end : {devices.Get(2 * i - 2), devices.Get(2 * i - 1)})
            {
                const auto ipv4 = end->GetNode()->GetObject<Ipv4>();
                ipv4->SetMetric(ipv4->GetInterfaceForDevice(end), 1 << (i * 7 % 10));
            }
        }
        devices.Add(Lan({static_cast<uint32_t>(random() % routers), routers, routers + 1}));
        Route(seed % 2);
        Stream(At(0), Group(0), 0.25, 5);

        std::vector<std::pair<const Times*, size_t>> expected;
        std::set<Ptr<NetDevice>> tree;
        for (uint32_t node = 1; node < routers + 2; ++node)
        {
            const auto draw = [&random] { return static_cast<double>(random() % 1000) / 1000; };
            MulticastHelper::Join(At(node), At(0), Group(0), Seconds(draw()), Seconds(1 + draw()));
            const bool returns = random() % 2 == 0;
            expected.emplace_back(returns ? &Join(node, 3 * draw())
                                          : &WatchSocket(At(node), Group(0)),
                                  4 * returns);
            for (const Hop& hop : returns ? FindPath(At(0), At(node), true) : Path())
            {
                tree.insert(hop.from);
            }
        }
        for (uint32_t i = 0; i < devices.GetN(); ++i)
        {
            expected.emplace_back(&WatchSent(devices.Get(i)), 4 * tree.count(devices.Get(i)));
        }
        RunUntil(5);
        for (const auto& [times, count] : expected)
        {
            ASSERT_EQ(CountBetween(*times, 4, 5), count);
        }
    }
}

TEST_F(StockRoutingTest, AScriptThatForgetsRoutesOrARouterIsTold)
{
    AddNodes(3);
    Wire(0, 1);
    Wire(1, 2);
    EXPECT_DEATH(FlowHelper("era").Install("era", At(0), At(2)), "call MulticastHelper::Install");
    InstallMulticast(NodeContainer(At(0), At(2)));
    EXPECT_DEATH(FlowHelper("era").Install("era", At(0), At(2)), "Install flows after the routes");
    Join(2);
    testing::internal::CaptureStderr();
    RunUntil(1);
    EXPECT_THAT(testing::internal::GetCapturedStderr(),
                testing::HasSubstr("node 2 has no unicast route to the source 10.0.0.1"));

    Ipv4GlobalRoutingHelper::PopulateRoutingTables();
    Join(2, 2);
    EXPECT_DEATH(RunUntil(3), "node 1 has no multicast");
}

} // namespace
