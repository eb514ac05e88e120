// SPDX-License-Identifier: GPL-2.0-only

#include "support/multicast-network.h"

#include "ns3/error-model.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/ipv4-global-routing-helper.h"
#include "ns3/mcc-path.h"
#include "ns3/on-off-helper.h"
#include "ns3/packet-sink-helper.h"
#include "ns3/packet-sink.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/pointer.h"

#include <random>
#include <set>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

/** source - near - far, and from far one link to each of two members. */
class TreeTest : public MulticastNetworkTest
{
  protected:
    void Build(double leaveLatency = 0, double downstreamLoss = 0)
    {
        for (const auto* name : {"source", "near", "far", "member", "other"})
        {
            m_network.AddNode(name);
        }
        Link link = MakeLink("10Mbps", 1);
        m_firstHop = m_network.Connect("source", "near", link);
        m_trunk = m_network.Connect("near", "far", link);
        m_network.Connect("far", "other", link);
        link.loss = downstreamLoss;
        m_lastHop = m_network.Connect("far", "member", link);
        InstallMulticast(m_network.GetNodes(), leaveLatency);
    }

    void Join(const std::string& node, double from, double to = 1e6, uint32_t group = 0) const
    {
        MulticastHelper::Join(m_network.GetNode(node),
                              m_network.GetNode("source"),
                              Group(group),
                              Seconds(from),
                              Seconds(to));
    }

    /** Lose all that travels up @p link for a while. */
    static void CutUpstream(const NetDeviceContainer& link, double from, double to)
    {
        const auto errors = CreateObject<RateErrorModel>();
        errors->SetRate(1);
        errors->Disable();
        link.Get(0)->SetAttribute("ReceiveErrorModel", PointerValue(errors));
        At(from, [errors] { errors->Enable(); });
        At(to, [errors] { errors->Disable(); });
    }

    void Stream(double period, double until, uint32_t group = 0) const
    {
        MulticastNetworkTest::Stream(m_network.GetNode("source"), Group(group), period, until);
    }

    const Times& WatchMember(const std::string& node, uint32_t group = 0)
    {
        return WatchSocket(m_network.GetNode(node), Group(group));
    }

    Topology m_network;
    NetDeviceContainer m_firstHop;
    NetDeviceContainer m_trunk;
    NetDeviceContainer m_lastHop;
};

TEST_F(TreeTest, CarriesAGroupOnlyWhileItIsJoinedRightFromTheSender)
{
    Build();
    Stream(0.1, 10);
    Join("member", 2, 5);
    const Times& sent = WatchLink(m_firstHop.Get(0), Group(0));
    const Times& member = WatchMember("member");
    const Times& outsider = WatchMember("other");
    const Times& router = WatchMember("far");
    RunUntil(10);
    EXPECT_EQ(sent.size(), 30);
    EXPECT_EQ(CountBetween(member, 2, 5), 30);
    EXPECT_TRUE(outsider.empty());
    EXPECT_TRUE(router.empty());
}

TEST_F(TreeTest, TheLastHopGoesOnForTheLeaveLatencyButTheMemberHearsNothing)
{
    Build(2);
    Stream(0.01, 10);
    Join("member", 1, 5);
    const Times& carried = WatchLink(m_lastHop.Get(0), Group(0));
    const Times& member = WatchMember("member");
    RunUntil(10);
    EXPECT_EQ(CountBetween(carried, 5, 7), 200);
    EXPECT_NEAR(carried.back(), 7, 0.01);
    EXPECT_NEAR(member.back(), 5, 0.01);
}

TEST_F(TreeTest, OneMembersLeaveNeverCutsOffAnother)
{
    Build();
    Stream(0.1, 10);
    Join("member", 1);
    Join("member", 2, 3); // a second application on the same host
    Join("other", 0, 4);
    Join("far", 0, 5);
    Join("source", 0, 6);
    const Times& member = WatchMember("member");
    const Times& onRouter = WatchMember("far");
    const Times& onSource = WatchMember("source");
    RunUntil(10);
    EXPECT_EQ(member.size(), 90);
    EXPECT_EQ(onRouter.size(), 50);
    EXPECT_EQ(onSource.size(), 60);
}

TEST_F(TreeTest, OnlyTheJoinedSourceIsHeard)
{
    Build();
    MulticastNetworkTest::Stream(m_network.GetNode("other"), Group(0), 0.1, 2);
    Join("member", 0);
    const Times& member = WatchMember("member");
    RunUntil(2);
    EXPECT_TRUE(member.empty());
}

TEST_F(TreeTest, LostJoinsAndPrunesAreRepairedWithinASecond)
{
    Build();
    Stream(0.1, 40);
    Join("member", 1, 10);
    Join("member", 20, 30);
    const Times& sent = WatchLink(m_firstHop.Get(0), Group(0));
    CutUpstream(m_lastHop, 1, 1.002); // IGMP's join
    CutUpstream(m_trunk, 10, 10.003); // PIM's prune
    At(15, [this] {
        CutUpstream(m_trunk, 20, 20.003);
        CutUpstream(m_lastHop, 30, 30.002);
    });
    RunUntil(40);
    EXPECT_EQ(CountBetween(sent, 2, 10), 80);
    EXPECT_EQ(CountBetween(sent, 11, 20), 0);
    EXPECT_EQ(CountBetween(sent, 21, 30), 90);
    EXPECT_EQ(CountBetween(sent, 31, 40), 0);
}

TEST_F(TreeTest, RefreshesAndTimeoutsRepairWhatRepeatsCannot)
{
    Build();
    Stream(1, 400);
    Join("member", 1, 100);
    const Times& sent = WatchLink(m_firstHop.Get(0), Group(0));
    CutUpstream(m_trunk, 0, 5);
    At(50, [this] { CutUpstream(m_trunk, 99, 105); });
    RunUntil(400);
    EXPECT_NEAR(sent.front(), 1 + 60, 1);
    EXPECT_NEAR(sent.back(), 1 + 60 + 210, 1);
}

TEST_F(TreeTest, MembershipLastsForHoursEvenIfHalfOfTheQueriesAreLost)
{
    Build(0, 0.5);
    Stream(5, 4 * 3600);
    Join("member", 0);
    const Times& carried = WatchLink(m_lastHop.Get(0), Group(0));
    RunUntil(4 * 3600);
    EXPECT_EQ(carried.size(), 4 * 3600 / 5);
}

TEST_F(TreeTest, ControlMessagesAreIpPacketsThatStayOnTheirLink)
{
    Build();
    Join("member", 0);
    std::set<std::string> seen;
    for (const auto& device : {m_lastHop.Get(1), m_trunk.Get(1)})
    {
        Listen<Ptr<const Packet>>(device, "PhyTxBegin", [&seen](Ptr<const Packet> frame) {
            const Ipv4Header ip = ReadIpHeader(*frame);
            std::ostringstream text;
            text << +ip.GetProtocol() << " to " << ip.GetDestination() << " ttl " << +ip.GetTtl();
            seen.insert(text.str());
        });
    }
    RunUntil(2);
    EXPECT_THAT(seen, testing::ElementsAre("103 to 224.0.0.13 ttl 1", "2 to 224.0.0.22 ttl 1"));
}

TEST_F(MulticastNetworkTest, StockApplicationsWorkOnANetworkOfStockHelpers)
{
    NodeContainer nodes(3);
    InternetStackHelper().Install(nodes);
    Ipv4AddressHelper addresses("192.168.0.0", "255.255.255.0");
    for (const uint32_t end : {0, 2})
    {
        addresses.Assign(PointToPointHelper().Install(nodes.Get(1), nodes.Get(end)));
        addresses.NewNetwork();
    }
    InstallMulticast(nodes);
    Ipv4GlobalRoutingHelper::PopulateRoutingTables();

    OnOffHelper sender("ns3::UdpSocketFactory", InetSocketAddress(Group(0), PORT));
    sender.SetConstantRate(DataRate("800bps"), 100);
    sender.Install(nodes.Get(0));
    const auto sinks =
        PacketSinkHelper("ns3::UdpSocketFactory", InetSocketAddress(Ipv4Address::GetAny(), PORT))
            .Install(nodes.Get(2));
    MulticastHelper::Join(nodes.Get(2), nodes.Get(0), Group(0), Seconds(2.5), Seconds(7.5));
    RunUntil(10);
    EXPECT_EQ(DynamicCast<PacketSink>(sinks.Get(0))->GetTotalRx(), 5 * 100);
}

TEST_F(MulticastNetworkTest, InRandomMeshesEachPacketReachesEachMemberOnceOnReversePathsAlone)
{
    for (uint64_t seed = 1; seed <= 30; ++seed)
    {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Restart(seed);
        std::mt19937 random(seed);
        Topology mesh;
        const uint32_t size = 3 + random() % 10;
        for (uint32_t node = 0; node < size; ++node)
        {
            mesh.AddNode(std::to_string(node));
        }
        NetDeviceContainer devices;
        for (uint32_t link = 0; link < 2 * size; ++link)
        {
            const uint32_t node = 1 + link % (size - 1);
            devices.Add(mesh.Connect(std::to_string(random() % node),
                                     std::to_string(node),
                                     MakeLink("10Mbps", 1)));
        }
        InstallMulticast(mesh.GetNodes(), static_cast<double>(seed % 2));
        const Ptr<Node> source = mesh.GetNodes().Get(random() % size);
        Stream(source, Group(0), 0.1, 5);

        std::set<Ptr<NetDevice>> tree;
        std::vector<std::pair<const Times*, size_t>> expected;
        for (uint32_t i = 0; i < size; ++i)
        {
            const Ptr<Node> node = mesh.GetNodes().Get(i);
            const bool stays = random() % 3 == 0;
            MulticastHelper::Join(node,
                                  source,
                                  Group(0),
                                  MilliSeconds(random() % 1000),
                                  stays ? Time::Max() : MilliSeconds(1000 + random() % 1000));
            for (const Hop& hop : stays ? FindPath(source, node, true) : Path())
            {
                tree.insert(hop.from);
            }
            expected.emplace_back(&WatchSocket(node, Group(0)), stays ? 10 : 0);
        }
        for (uint32_t i = 0; i < devices.GetN(); ++i)
        {
            expected.emplace_back(&WatchLink(devices.Get(i), Group(0)),
                                  10 * tree.count(devices.Get(i)));
        }
        RunUntil(5);
        for (const auto& [times, count] : expected)
        {
            EXPECT_EQ(CountBetween(*times, 4, 5), count);
        }
    }
}

TEST_F(MulticastNetworkTest, AJoinWithoutARouteSaysSo)
{
    Topology islands;
    for (const auto* name : {"a", "b", "c", "d"})
    {
        islands.AddNode(name);
    }
    islands.Connect("a", "b", MakeLink("1Mbps", 1));
    islands.Connect("c", "d", MakeLink("1Mbps", 1));
    EXPECT_DEATH(MulticastHelper::Join(islands.GetNode("a"), islands.GetNode("d"), Group(0)),
                 "call MulticastHelper::Install");
    InstallMulticast(islands.GetNodes());
    MulticastHelper::Join(islands.GetNode("a"), islands.GetNode("d"), Group(0));
    EXPECT_DEATH(RunUntil(1), "no unicast route to the source");
}

} // namespace
