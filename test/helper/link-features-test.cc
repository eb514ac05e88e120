// SPDX-License-Identifier: GPL-2.0-only

#include "support/dumbbell.h"
#include "support/rough-links.h"

#include "ns3/loss-process.h"
#include "ns3/string.h"

using namespace ns3;
using namespace ns3::mcc;

namespace
{

using testing::ElementsAre;

TEST(LossProcessTest, BurstsHaveTheirMeanAndTheirLength)
{
    for (const auto& [mean, burst] : {std::pair(0.02, 4.0), {0.1, 1.0}, {0.3, 10.0}, {0.2, 0.0}})
    {
        constexpr int packets = 1000000;
        LossProcess process({{Time(), mean}}, burst, 1);
        double losses = 0;
        double runs = 0;
        for (int i = 0, last = -2; i < packets; ++i)
        {
            if (process.Loses(Time()))
            {
                ++losses;
                runs += std::exchange(last, i) == i - 1 ? 0 : 1;
            }
        }
        EXPECT_NEAR(losses / packets / mean, 1, 0.05);
        // Independent losses have geometric runs.
        EXPECT_NEAR(losses / runs / (burst > 0 ? burst : 1 / (1 - mean)), 1, 0.05);
    }
}

class LinkFeaturesTest : public SimulationTest, public testing::WithParamInterface<NetworkKind>
{
  protected:
    struct Arrivals
    {
        std::vector<uint32_t> packets;
        std::vector<int64_t> times;
    };

    /** Both ends send packets of 6,000 bits at @p departures. Times are microseconds. */
    static std::array<Arrivals, 2> Carry(const Link& link, const std::vector<int>& departures)
    {
        Restart(1);
        Topology pair(GetParam());
        const std::array nodes{pair.AddNode("one"), pair.AddNode("other")};
        pair.Connect("one", "other", link);
        MulticastHelper().Install(pair.GetNodes());
        std::array<Arrivals, 2> ways;
        for (const size_t end : {0, 1})
        {
            const auto endpoint =
                EndpointFactory::Of(nodes[end])
                    ->Open(9, [&way = ways[1 - end]](const Datagram& datagram) {
                        way.packets.push_back(datagram.departure.GetMicroSeconds());
                        way.times.push_back((Simulator::Now().GetNanoSeconds() + 500) / 1000);
                    });
            const Ipv4Address peer = EndpointFactory::Of(nodes[1 - end])->GetAddress();
            for (const int departure : departures)
            {
                Simulator::Schedule(MicroSeconds(departure), [endpoint, peer] {
                    endpoint->Send(WireWriter().PadTo(750).GetPayload(), peer);
                });
            }
        }
        RunUntil(100);
        return ways;
    }

    static std::vector<int> Every(int gap, int count)
    {
        std::vector<int> times;
        while (static_cast<int>(times.size()) < count)
        {
            times.push_back(gap * static_cast<int>(times.size()));
        }
        return times;
    }

    static Link Follow(const std::string& text, uint64_t unit = 0)
    {
        Link link = MakeLink("0bps", 5);
        link.trace = std::make_shared<const RateTrace>(ParseRateTrace(text, DataRate(unit)));
        return link;
    }
};

TEST_P(LinkFeaturesTest, PacketsWaitForATracesOpportunitiesAndUnusedOnesAreGone)
{
    // Two packets fit each of the milliseconds that begin at 0, 10, 40, 50 and so on.
    Link link = Follow("30\n40\n");
    EXPECT_THAT(Carry(link, {0, 0, 0, 45000})[0].times, ElementsAre(5500, 6000, 15500, 55500));
    link.traceOffset = MilliSeconds(4000 + 12);
    EXPECT_THAT(Carry(link, {0})[1].times, ElementsAre(33500));
}

TEST_P(LinkFeaturesTest, AnIdleTraceCostsNoEvents)
{
    Carry(MakeLink("1Mbps", 5), {0, 90000000});
    const uint64_t plain = Simulator::GetEventCount();
    Carry(Follow("1\n3\n7\n"), {0, 90000000});
    EXPECT_EQ(Simulator::GetEventCount(), plain);
}

TEST_P(LinkFeaturesTest, TheWayBackHasItsOwnRateDelayAndLimit)
{
    Link link = MakeLink("6Mbps", 5);
    Link back = MakeLink("600kbps", 20, 1);
    back.changes = {{MilliSeconds(50), {}, MilliSeconds(1)}};
    link.reverse = std::make_shared<const Link>(back);
    const auto ways = Carry(link, {0, 0, 0, 60000});
    EXPECT_THAT(ways[0].times, ElementsAre(6000, 7000, 8000, 66000));
    EXPECT_THAT(ways[1].times, ElementsAre(30000, 40000, 71000));
}

TEST_P(LinkFeaturesTest, JitterIsUniformAndReordersOnlyIfItMay)
{
    Link link = MakeLink("6Mbps", 5);
    link.jitter = MilliSeconds(10);
    const Arrivals inOrder = Carry(link, Every(2000, 2000))[0];
    EXPECT_EQ(inOrder.packets.size(), 2000);
    EXPECT_TRUE(std::is_sorted(inOrder.packets.begin(), inOrder.packets.end()));

    link.reorder = true;
    const Arrivals mixed = Carry(link, Every(2000, 2000))[0];
    EXPECT_FALSE(std::is_sorted(mixed.packets.begin(), mixed.packets.end()));
    std::array<int, 4> quarters{};
    for (size_t i = 0; i < mixed.times.size(); ++i)
    {
        ++quarters.at((mixed.times[i] - mixed.packets[i] - 6000) * 4 / 10001);
    }
    EXPECT_THAT(quarters, testing::Each(testing::AllOf(testing::Gt(440), testing::Lt(560))));
}

TEST_P(LinkFeaturesTest, AFailedLinkLosesWhatWouldArriveInBothDirections)
{
    Link link = MakeLink("6Mbps", 5);
    link.down = {{MilliSeconds(16), MilliSeconds(36)}, {MilliSeconds(50)}};
    link.reverse = std::make_shared<const Link>(MakeLink("6Mbps", 5));
    for (const Arrivals& way : Carry(link, Every(10000, 7)))
    {
        EXPECT_THAT(way.times, ElementsAre(6000, 36000, 46000));
    }
}

TEST_P(LinkFeaturesTest, AFairQueueStaysFairAfterATracesFastSpell)
{
    Link link = Follow("0 4\n10 4\n20 0\n100 0\n", 1000000);
    link.queue = Link::FAIR;
    link.limit = 20;
    Star star(MakeLink("100Mbps", 1), GetParam());
    const NodeContainer senders(star.AddSender(), star.AddSender());
    const Ptr<Node> leaf = star.AddLeaf(link);
    MulticastHelper().Install(star.GetNodes());
    Recorder recorder({{Seconds(2.5), Seconds(3)}});
    FlowHelper cbr("cbr");
    cbr.SetAttribute("Rate", StringValue("5Mbps"));
    const std::array flows{cbr.Install("early", senders.Get(0), leaf),
                           cbr.Install("late", senders.Get(1), leaf)};
    flows[1].sender->SetStartTime(Seconds(2));
    recorder.Add(flows[0]);
    RunUntil(3);
    EXPECT_NEAR(recorder.GetThroughput(flows[0].receivers[0]), 2e6, 5e4);
}

TEST_P(LinkFeaturesTest, ImpossibleLinksAreRefused)
{
    Link link = Follow("1\n");
    link.changes = {{Seconds(1), DataRate(1000)}};
    EXPECT_DEATH(Carry(link, {}), "follows a trace");
    link = MakeLink("1Mbps", 1);
    link.loss = 0.8;
    link.lossBurst = 2;
    EXPECT_DEATH(Carry(link, {}), "at least 4 long");
    link.lossBurst = 0;
    link.down = {{Seconds(2), Seconds(1)}};
    EXPECT_DEATH(Carry(link, {}), "end before it begins");
}

INSTANTIATE_TEST_SUITE_P(Networks,
                         LinkFeaturesTest,
                         testing::Values(NetworkKind::FAST, NetworkKind::STANDARD));

} // namespace
