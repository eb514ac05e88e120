// SPDX-License-Identifier: GPL-2.0-only

#include "support/dumbbell.h"

#include "ns3/string.h"

using namespace ns3;
using namespace ns3::mcc;
using testing::ElementsAre;

namespace
{

using Place = std::pair<const char*, NetworkKind>;

/** Packets of 1,000 bits on a link with a delay of 5 ms. Times are microseconds. */
class OutageTest : public SimulationTest, public testing::WithParamInterface<Place>
{
  protected:
    /** When the packets arrive that are sent at @p departures. Both directions must agree. */
    static std::vector<int64_t> Carry(const std::map<int, int>& rates,
                                      const std::vector<int>& departures)
    {
        Restart(1);
        Link link{DataRate(rates.at(0)), MilliSeconds(5), 3, GetParam().first};
        for (auto step = std::next(rates.begin()); step != rates.end(); ++step)
        {
            link.changes.push_back({MicroSeconds(step->first), DataRate(step->second)});
        }
        Topology pair(GetParam().second);
        const std::array nodes{pair.AddNode("one"), pair.AddNode("other")};
        pair.Connect("one", "other", link);
        MulticastHelper().Install(pair.GetNodes());
        std::array<std::vector<int64_t>, 2> arrivals;
        for (const size_t end : {0, 1})
        {
            const auto endpoint =
                EndpointFactory::Of(nodes[end])->Open(9, [&arrivals, end](const Datagram&) {
                    arrivals[end].push_back((Simulator::Now().GetNanoSeconds() + 500) / 1000);
                });
            const Ipv4Address peer = EndpointFactory::Of(nodes[1 - end])->GetAddress();
            for (const int departure : departures)
            {
                At(departure / 1e6, [endpoint, peer] {
                    endpoint->Send(WireWriter().PadTo(125).GetPayload(), peer);
                });
            }
        }
        RunUntil(2000);
        EXPECT_EQ(arrivals[0], arrivals[1]);
        return arrivals[0];
    }
};

TEST_P(OutageTest, APacketGoesOnAtTheNewRate)
{
    // 400 bits at 1 Mb/s and 600 at 100 kb/s; then the second packet.
    EXPECT_THAT(Carry({{0, 1000000}, {1400, 100000}}, {1000, 1000}), ElementsAre(12400, 22400));
    // 40 bits at 100 kb/s and 960 at 1 Mb/s.
    EXPECT_THAT(Carry({{0, 100000}, {1400, 1000000}}, {1000, 1000}), ElementsAre(7360, 8360));
    // 400 bits, then one in a second, and 599.
    EXPECT_THAT(Carry({{0, 1000000}, {1400, 1}, {1001400, 1000000}}, {1000}), ElementsAre(1006999));
}

TEST_P(OutageTest, AtZeroTheQueueWaitsAndKeepsItsLimit)
{
    EXPECT_THAT(
        Carry({{0, 1000000}, {1400, 0}, {20000, 1000000}}, {1000, 2000, 3000, 4000, 5000, 30000}),
        ElementsAre(25600, 26600, 27600, 28600, 36000));
}

TEST_P(OutageTest, APacketMayMeetAnOutageAtAnyMoment)
{
    const std::map<int, int> rates{{0, 1000000}, {2000, 0}, {9000, 1000000}};
    EXPECT_THAT(Carry(rates, {1000}), ElementsAre(7000)); // its last bit just gets through
    for (const int departure : {2000, 5000, 9000})
    {
        EXPECT_THAT(Carry(rates, {departure}), ElementsAre(15000)) << departure;
    }
}

TEST_P(OutageTest, ALinkMayBeginOrEndWithAnOutage)
{
    EXPECT_THAT(Carry({{0, 0}, {9000, 1000000}}, {1000, 2000}), ElementsAre(15000, 16000));
    EXPECT_THAT(Carry({{0, 1000000}, {2500, 0}}, {1000, 2000, 3000}), ElementsAre(7000));
}

INSTANTIATE_TEST_SUITE_P(Queues,
                         OutageTest,
                         testing::Values(Place{"droptail", NetworkKind::FAST},
                                         Place{"fq", NetworkKind::FAST},
                                         Place{"droptail", NetworkKind::STANDARD},
                                         Place{"fq", NetworkKind::STANDARD},
                                         Place{"ns3::RedQueueDisc", NetworkKind::STANDARD},
                                         Place{"ns3::CoDelQueueDisc", NetworkKind::STANDARD}));

using OutageFlowTest = DumbbellTest;

TEST_F(OutageFlowTest, FairQueueingHoldsNoGrudgeForAPacketThatCrawled)
{
    // One flow alone sends in the outage. At 1 bit/s its packet is worth over an hour of the link.
    Link link{DataRate("1Mbps"), MilliSeconds(5), 10, "fq"};
    link.changes = {{Seconds(1), DataRate(1)}, {Seconds(3), link.rate}};
    Build(link);
    FlowHelper cbr("cbr");
    cbr.SetAttribute("Rate", StringValue("2Mbps"));
    const Flow early = Add(cbr, 2);
    const Flow late = Add(cbr, 3);
    Measure(4, 8);
    EXPECT_NEAR(Kbps(early), 500, 5);
    EXPECT_NEAR(Kbps(late), 500, 5);
}

TEST_F(OutageFlowTest, TfmccDoesNotTakeALongOutageForARateThatItCannotBear)
{
    // RFC 4654, 4.4 makes a receiver leave after 120 s of too low a calculated rate, not of
    // silence.
    Link link = MakeLink("200kbps", 20, 5);
    link.changes = {{Seconds(20), DataRate(0)}, {Seconds(150), link.rate}};
    Build(link);
    const Flow flow = Add(FlowHelper("tfmcc"));
    Measure(300, 400);
    EXPECT_GT(Kbps(flow), 0.5); // at least its lowest rate, a packet in 8 s
}

TEST_F(OutageFlowTest, SendJitterFollowsTheFirstRateAboveZero)
{
    Link link = MakeLink("0bps", 5);
    link.changes = {{Seconds(1), DataRate("1Mbps")}};
    Build(link);
    TimeValue jitter;
    Add(FlowHelper("tcp")).sender->GetAttribute("SendJitter", jitter);
    EXPECT_EQ(jitter.Get(), MicroSeconds(4096));
}

} // namespace
