// SPDX-License-Identifier: GPL-2.0-only

#include "support/dumbbell.h"
#include "support/rough-links.h"

#include "ns3/layered-messages.h"
#include "ns3/string.h"

#include <random>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

/** A random mesh with lossy links that fail and change, a session whose receivers come and go, and
 * Reno. */
class BothNetworks : public SimulationTest, public testing::WithParamInterface<std::string>
{
  protected:
    static constexpr uint32_t NODES = 7;

    static void Wire(Topology& mesh, std::mt19937& random, bool isRough)
    {
        for (uint32_t i = 0; i < NODES; ++i)
        {
            mesh.AddNode(std::to_string(i));
        }
        for (uint32_t i = 1; i < NODES + 2; ++i)
        {
            const uint32_t to = i < NODES ? i : 1 + random() % (NODES - 1);
            Link link{DataRate(200000 + random() % 300000),
                      MicroSeconds(random() % 30000),
                      4 + i,
                      std::array{"fq", "droptail", "codel"}.at(random() % 3),
                      random() % 2 == 0 ? 0.01 : 0,
                      0.005};
            link.changes = {{MicroSeconds(7000000 + random() % 1000000), DataRate(random() % 2)},
                            {MicroSeconds(8000000 + random() % 1000000),
                             DataRate(150000 + random() % 100000),
                             MicroSeconds(random() % 30000)}};
            mesh.Connect(std::to_string(random() % to),
                         std::to_string(to),
                         isRough ? Roughen(link, random) : link);
        }
    }

    /** Every counter of every application and of each hop on its paths. */
    static std::vector<double> Count(NetworkKind kind, uint32_t seed, bool isRough = false)
    {
        Restart(seed);
        std::mt19937 random(seed);
        Topology mesh(kind);
        mesh.SetRouting(isRough ? Routing::DELAY : Routing::HOPS);
        Wire(mesh, random, isRough);
        MulticastHelper multicast;
        multicast.SetAttribute("LeaveLatency", TimeValue(Seconds(seed % 2)));
        multicast.Install(mesh.GetNodes());
        MulticastHelper::AssignStreams(mesh.GetNodes(), 0);

        const NodeContainer viewers(mesh.GetNode("2"), mesh.GetNode("5"), mesh.GetNode("6"));
        const Flow session = FlowHelper(GetParam()).Install("session", mesh.GetNode("0"), viewers);
        session.receivers[1]->SetStartTime(Seconds(3));
        session.receivers[2]->SetStopTime(Seconds(11));
        const Flow reno = FlowHelper("tcp").Install("reno", mesh.GetNode("1"), mesh.GetNode("6"));
        Recorder recorder({{Seconds(0), Seconds(15)}});
        recorder.Add(session);
        recorder.Add(reno);
        RunUntil(15);

        std::vector<Ptr<Object>> subjects{session.sender, reno.receivers[0]};
        subjects.insert(subjects.end(), session.receivers.begin(), session.receivers.end());
        for (const Hop& hop : session.paths[2])
        {
            subjects.emplace_back(hop.from);
        }
        std::vector<double> counts;
        for (const auto& subject : subjects)
        {
            for (const auto& counter : COUNTERS)
            {
                counts.push_back(recorder.Get(subject).windows[0].*counter.second);
            }
        }
        EXPECT_GT(recorder.GetThroughput(session.receivers[0]), 0);
        return counts;
    }
};

TEST_P(BothNetworks, CarryAndDropTheSamePacketsAtTheSameTimes)
{
    for (uint32_t seed = 1; seed <= 4; ++seed)
    {
        EXPECT_EQ(Count(NetworkKind::FAST, seed), Count(NetworkKind::STANDARD, seed))
            << "seed " << seed;
    }
}

TEST_P(BothNetworks, AgreeOnTracesBurstsJitterWaysBackAndFailures)
{
    for (uint32_t seed = 1; seed <= 4; ++seed)
    {
        EXPECT_EQ(Count(NetworkKind::FAST, seed, true), Count(NetworkKind::STANDARD, seed, true))
            << "seed " << seed;
    }
}

std::vector<std::string>
ListMulticastProtocols()
{
    std::vector<std::string> names;
    for (const auto& [name, protocol] : Protocol::GetAll())
    {
        if (protocol.IsMulticast())
        {
            names.push_back(name);
        }
    }
    return names;
}

INSTANTIATE_TEST_SUITE_P(Protocols, BothNetworks, testing::ValuesIn(ListMulticastProtocols()));

using FastNetworkTest = DumbbellTest;

TEST_F(FastNetworkTest, LeavesThatShareAnEventStillLosePacketsEachOnItsOwn)
{
    Star star(MakeLink("10Mbps", 1), NetworkKind::FAST);
    const Ptr<Node> sender = star.AddSender();
    NodeContainer leaves;
    while (leaves.GetN() < 200)
    {
        leaves.Add(star.AddLeaf({DataRate("10Mbps"), MilliSeconds(1), 100, "droptail", 0.1}));
    }
    MulticastHelper().Install(star.GetNodes());
    FlowHelper flid("flid-dl");
    flid.SetAttribute("Layers", StringValue("equal:1:409600bps"));
    const Flow flow = flid.Install("flid", sender, leaves);
    Recorder recorder({{Seconds(1), Seconds(11)}});
    recorder.Add(flow);
    RunUntil(11);

    double sum = 0;
    double squares = 0;
    for (const auto& receiver : flow.receivers)
    {
        const double drops = recorder.Get(receiver).windows[0].droppedPackets;
        sum += drops;
        squares += drops * drops;
    }
    // Of 1,000 packets, a binomial count has a mean of 100 and a variance of 90.
    EXPECT_NEAR(sum / 200, 100, 2);
    EXPECT_NEAR(squares / 200 - sum * sum / 200 / 200, 90, 27);
}

TEST_F(FastNetworkTest, ASleepingLayerWakesWhereItWouldHaveBeen)
{
    Build(MakeLink("10Mbps", 20));
    FlowHelper era("era");
    era.SetAttribute("Layers", StringValue("equal:1:81920bps")); // a pair every 100 ms
    era.SetAttribute("SendJitter", TimeValue(Time()));
    const Flow flow = Add(era);
    flow.receivers[0]->SetStartTime(Seconds(100));
    std::vector<LayeredHeader> heard;
    const auto listener = EndpointFactory::Of(flow.receivers[0]->GetNode())
                              ->Open(flow.sender->GetPort(), [&heard](const Datagram& datagram) {
                                  WireReader wire(datagram.payload);
                                  heard.push_back(LayeredHeader::Read(wire).value());
                              });
    const SsmChannels base{{EndpointFactory::Of(flow.sender->GetNode())->GetAddress(),
                            GetChannelGroup(flow.sender->GetDestination(), 0)}};
    At(1, [&] { listener->Subscribe({base, {}}); });
    At(2, [&] { listener->Subscribe({{}, base}); });
    At(50, [&] { listener->Subscribe({base, {}}); });
    RunUntil(51);

    ASSERT_NEAR(heard.size(), 2 * 2 * 9.4, 3); // a join takes a round trip of 60 ms
    for (const LayeredHeader& header : heard)
    {
        const uint32_t pair = header.sequence / 2;
        const uint32_t first = heard[0].sequence / 2;
        EXPECT_NEAR((header.sentAt - heard[0].sentAt).GetSeconds(), 0.1 * (pair - first), 1e-6);
    }
    EXPECT_GT(heard.back().sentAt, Seconds(50));
}

TEST_F(FastNetworkTest, WhatNeedsTheStandardNetworkSaysSo)
{
    Star star(MakeLink("1Mbps", 1), NetworkKind::FAST);
    EXPECT_DEATH(star.AddLeaf({DataRate("1Mbps"), Time(), 5, "ns3::RedQueueDisc"}),
                 "RedQueueDisc needs the standard network");
    const Ptr<Node> leaf = star.AddLeaf(MakeLink("1Mbps", 1));
    EXPECT_DEATH(leaf->GetDevice(0)->Send(Create<Packet>(), Address(), 0), "use the standard one");
    EXPECT_DEATH(FlowHelper("tcp").Install("tcp", star.AddSender(), leaf), "has no multicast");
}

} // namespace
