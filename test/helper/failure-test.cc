// SPDX-License-Identifier: GPL-2.0-only

#include "support/dumbbell.h"

#include "ns3/mcc-wire.h"
#include "ns3/string.h"

#include <random>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

class FailureTest : public SimulationTest, public testing::WithParamInterface<NetworkKind>
{
  protected:
    static Link Failing(int milliseconds, double from, double to)
    {
        Link link = MakeLink("10Mbps", milliseconds);
        link.down = {{Seconds(from), Seconds(to)}};
        return link;
    }

    /** "a" reaches "d" by "b", whose link fails from 2 s to 6 s, or in 30 ms more by "c". */
    void BuildSquare()
    {
        for (const char* name : {"a", "b", "c", "d"})
        {
            m_network.AddNode(name);
        }
        m_network.SetRouting(Routing::DELAY);
        m_detour = m_network.Connect("a", "c", MakeLink("10Mbps", 20)).Get(0);
        m_network.Connect("c", "d", MakeLink("10Mbps", 20));
        m_direct = m_network.Connect("a", "b", MakeLink("10Mbps", 5)).Get(0);
        m_network.Connect("b", "d", Failing(5, 2, 6));
        MulticastHelper().Install(m_network.GetNodes());
    }

    /** 100 packets a second. */
    Flow Send(const std::string& protocol, const std::string& from, const std::string& to) const
    {
        FlowHelper helper(protocol);
        helper.SetAttribute(protocol == "cbr" ? "Rate" : "Layers",
                            StringValue(protocol == "cbr" ? "409600bps" : "equal:1:409600bps"));
        return helper.Install(protocol, m_network.GetNode(from), m_network.GetNode(to));
    }

    Topology m_network{GetParam()};
    Ptr<NetDevice> m_direct;
    Ptr<NetDevice> m_detour;
};

TEST_P(FailureTest, DataIsLostUntilRoutesMoveAndTakesTheDetourUntilTheyMoveBack)
{
    BuildSquare();
    m_network.SetRerouteDelay(MilliSeconds(500));
    Recorder recorder({{Seconds(1), Seconds(2)},
                       {Seconds(2), Seconds(3)},
                       {Seconds(3), Seconds(6.5)},
                       {Seconds(7), Seconds(9)}});
    const std::array flows{Send("cbr", "a", "d"), Send("era-plus", "a", "d")};
    recorder.Add(flows[0]);
    recorder.Add(flows[1]);
    RunUntil(9);
    for (const Flow& flow : flows)
    {
        const auto& windows = recorder.Get(flow.receivers[0]).windows;
        const auto delay = [&windows](size_t i) {
            return windows[i].delaySeconds / windows[i].receivedPackets;
        };
        EXPECT_NEAR(windows[1].droppedPackets, 50, 3);
        EXPECT_NEAR(windows[2].receivedPackets, 350, 3);
        EXPECT_NEAR(windows[3].receivedPackets, 200, 3);
        EXPECT_NEAR(delay(0), 0.011, 0.001);
        EXPECT_NEAR(delay(2), 0.041, 0.001);
        EXPECT_NEAR(delay(3), 0.011, 0.001);
    }
    // Neither the dead branch nor the detour is left behind. Only PIM's Hellos remain.
    EXPECT_LT(recorder.Get(m_direct).windows[2].sentBytes, 200);
    EXPECT_LT(recorder.Get(m_detour).windows[3].sentBytes, 200);
}

TEST_P(FailureTest, AReceiverWithoutADetourLosesAllAndIsServedAtTheRepair)
{
    m_network.AddNode("a");
    m_network.AddNode("b");
    m_network.AddNode("c");
    m_network.Connect("a", "b", Failing(5, 2, 6));
    m_network.Connect("b", "c", MakeLink("10Mbps", 5));
    MulticastHelper().Install(m_network.GetNodes());
    Recorder recorder({{Seconds(2), Seconds(6)}, {Seconds(6), Seconds(8)}});
    const Flow flow = Send("era-plus", "a", "c");
    recorder.Add(flow);
    RunUntil(8);
    EXPECT_NEAR(recorder.Get(flow.receivers[0]).windows[0].droppedPackets, 400, 3);
    EXPECT_NEAR(recorder.Get(flow.receivers[0]).windows[1].receivedPackets, 200, 3);
}

TEST_P(FailureTest, JoinsAndLeavesThatAFailureSwallowsAreMadeGoodAtTheRepair)
{
    m_network.AddNode("a");
    m_network.AddNode("b");
    const Ptr<NetDevice> link = m_network.Connect("a", "b", Failing(5, 2, 6)).Get(0);
    MulticastHelper().Install(m_network.GetNodes());
    Recorder recorder({{Seconds(6.5), Seconds(8.5)}});
    const Flow leaving = Send("era-plus", "a", "b");
    const Flow joining = Send("era", "a", "b");
    leaving.receivers[0]->SetStopTime(Seconds(3));
    joining.receivers[0]->SetStartTime(Seconds(3));
    recorder.Add(joining);
    RunUntil(9);
    EXPECT_NEAR(recorder.GetThroughput(joining.receivers[0]), 409600, 40000);
    EXPECT_NEAR(recorder.Get(link).windows[0].sentBytes,
                recorder.Get(joining.receivers[0]).windows[0].receivedBytes,
                2000);
}

/** Whether the links that work join each node to node 0. */
std::vector<bool>
FindReachable(uint32_t nodes, const std::vector<std::pair<uint32_t, uint32_t>>& links)
{
    std::vector<bool> reached(nodes);
    reached[0] = true;
    for (uint32_t round = 0; round < nodes; ++round)
    {
        for (const auto& [one, other] : links)
        {
            reached[one] = reached[other] = reached[one] || reached[other];
        }
    }
    return reached;
}

TEST_P(FailureTest, OnRandomMeshesAllWhoCanBeReachedSoonGetEachPacketOnce)
{
    constexpr uint32_t nodes = 12;
    constexpr uint32_t packets = 120; // one each 100 ms
    const Ipv4Address group("232.1.1.1");
    for (uint32_t seed = 1; seed <= 25; ++seed)
    {
        Restart(seed);
        std::mt19937 random(seed);
        Topology mesh(GetParam());
        mesh.SetRouting(seed % 2 == 0 ? Routing::DELAY : Routing::HOPS);
        std::vector<std::pair<uint32_t, uint32_t>> working;
        for (uint32_t i = 0; i < nodes; ++i)
        {
            mesh.AddNode(std::to_string(i));
        }
        for (uint32_t i = 1; i < nodes + 8; ++i)
        {
            const uint32_t to = i < nodes ? i : 1 + random() % (nodes - 1);
            const uint32_t from = random() % to;
            Link link = MakeLink("10Mbps", static_cast<int>(random() % 30));
            if (random() % 4 == 0) // from between 2 and 3 s until between 7 and 8 s
            {
                link.down = {
                    {MilliSeconds(2000 + random() % 1000), MilliSeconds(7000 + random() % 1000)}};
            }
            else
            {
                working.emplace_back(from, to);
            }
            mesh.Connect(std::to_string(from), std::to_string(to), link);
        }
        MulticastHelper().Install(mesh.GetNodes());
        const auto source = EndpointFactory::Of(mesh.GetNode("0"));
        const auto sender = source->Open(9, [](const Datagram&) {});
        for (uint32_t i = 0; i < packets; ++i)
        {
            At(0.1 * i + 0.05,
               [sender, group] { sender->Send(WireWriter().PadTo(100).GetPayload(), group); });
        }
        std::vector<std::vector<int>> copies(nodes, std::vector<int>(packets));
        std::vector<Ptr<Endpoint>> members;
        for (uint32_t i = 1; i < nodes; ++i)
        {
            members.push_back(EndpointFactory::Of(mesh.GetNode(std::to_string(i)))
                                  ->Open(9, [&own = copies[i]](const Datagram& datagram) {
                                      ++own.at(datagram.departure.GetMilliSeconds() / 100);
                                  }));
            At(0, [member = members.back(), channel = SsmChannel{source->GetAddress(), group}] {
                member->Subscribe({{channel}, {}});
            });
        }
        RunUntil(13);
        const std::vector<bool> reachable = FindReachable(nodes, working);
        for (uint32_t i = 1; i < nodes; ++i)
        {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", node " + std::to_string(i));
            const auto part = [&](int from, int to) {
                return std::vector(copies[i].begin() + from, copies[i].begin() + to);
            };
            EXPECT_THAT(part(45, 65), testing::Each(reachable[i] ? 1 : 0));
            EXPECT_THAT(part(95, packets), testing::Each(1));
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Networks,
                         FailureTest,
                         testing::Values(NetworkKind::FAST, NetworkKind::STANDARD));

} // namespace
