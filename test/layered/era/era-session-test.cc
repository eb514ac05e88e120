// SPDX-License-Identifier: GPL-2.0-only

#include "support/dumbbell.h"
#include "support/multicast-network.h"

#include "ns3/era-messages.h"
#include "ns3/layered-messages.h"
#include "ns3/string.h"

using namespace ns3;
using namespace ns3::mcc;

namespace
{

class EraSessionTest : public DumbbellTest
{
  protected:
    void Set(const std::string& attribute, const std::string& value)
    {
        m_era.SetAttribute(attribute, StringValue(value));
    }

    double MeasureRtt(const std::string& method)
    {
        Set("RttMethod", method);
        Build(MakeLink("400kbps", 20, 12));
        const Flow flow = Add(m_era);
        Measure(9, 10);
        const Tally& tally = m_recorder->Get(flow.receivers[0]).windows[0];
        return 1000 * tally.rttSeconds / tally.rttSamples;
    }

    FlowHelper m_era{"era"};
};

TEST_F(EraSessionTest, FillsTheLinkOfExperimentIWithinFourSecondsAndLosesNothing)
{
    for (uint64_t seed = 1; seed <= 5; ++seed)
    {
        Restart(seed);
        Build(MakeLink("300kbps", 20, 9));
        const Flow flow = Add(m_era);
        Measure(5, 25);
        ASSERT_EQ(Changes(flow).size(), 2);
        EXPECT_EQ(Changes(flow)[1].level, 15);
        EXPECT_LT(Changes(flow)[1].at, Seconds(4));
        EXPECT_NEAR(Kbps(flow), 300, 1);
        EXPECT_EQ(Loss(flow), 0);
    }
}

TEST_F(EraSessionTest, WorksWithLongerBunchesAndOtherLayers)
{
    Set("BunchLength", "5");
    Set("Layers", "doubling:7:50kbps");
    Build(MakeLink("1Mbps", 20, 50));
    const Flow flow = Add(m_era);
    Measure(10, 30);
    EXPECT_NEAR(Kbps(flow), 800, 8);
}

TEST_F(EraSessionTest, ReceiversWaitForAnAnnouncementAndDecideByItsClock)
{
    Set("AdaptationInterval", "2s");
    Set("IntervalsPerAnnouncement", "5");
    Build(MakeLink("10Mbps", 20));
    const Flow flow = Add(m_era, 0, 2);
    flow.receivers[0]->SetStartTime(Seconds(3));
    flow.receivers[1]->SetStartTime(Seconds(17.3));
    Measure(0, 30);
    const Time first = Changes(flow, 0).at(0).at;
    EXPECT_GT(first, Seconds(10));
    EXPECT_EQ(Changes(flow, 0).at(1).at - first, Seconds(2));
    EXPECT_NEAR((Changes(flow, 1).at(0).at - first).GetSeconds(), 10, 0.01);
}

TEST_F(EraSessionTest, LeavesAPathThatCannotCarryTheBaseLayer)
{
    Build(MakeLink("12kbps", 20, 5));
    const Flow flow = Add(m_era);
    Measure(30, 40);
    EXPECT_EQ(Changes(flow).back().level, 0);
    EXPECT_LT(m_recorder->Get(flow.paths[0][0].from).windows[0].sentBytes, 512);
}

// One way takes 30 ms, and 512 bytes take 10.24 + 2 * 0.41 ms. The constant adds 30 ms.
TEST_F(EraSessionTest, RttIsTwiceTheLeastOneWayDelayPlusTheConstant)
{
    EXPECT_NEAR(MeasureRtt("OneWay"), 2 * 41.06 + 30, 0.01);
}

TEST_F(EraSessionTest, RttMayBeFixed)
{
    Set("FixedRtt", "77ms");
    EXPECT_DOUBLE_EQ(MeasureRtt("Fixed"), 77);
}

TEST_F(EraSessionTest, RttMayComeFromJoins)
{
    // The join's trip and the packet's, and at most one sixteenth of a layer's 410 ms of waiting,
    // a jitter and a pair ahead in the queue.
    EXPECT_THAT(MeasureRtt("JoinTime") - 30,
                testing::AllOf(testing::Gt(30 + 41.06), testing::Lt(30 + 41.06 + 26 + 11 + 21)));
}

TEST_F(EraSessionTest, ShortAndForeignPacketsAreDropped)
{
    Set("Layers", "equal:1:20kbps");
    Build(MakeLink("1Mbps", 20));
    const Flow flow = Add(m_era);
    const Ipv4Address session = flow.sender->GetDestination();
    const auto stranger =
        EndpointFactory::Of(flow.sender->GetNode())->Open(flow.sender->GetPort(), nullptr);
    const auto send = [&](const LayeredHeader& header, uint32_t bytes) {
        WireWriter wire;
        header.Write(wire);
        Payload payload = wire.GetPayload();
        payload.bytes.resize(bytes);
        stranger->Send(payload, GetChannelGroup(session, 0));
    };
    flow.sender->SetStopTime(Seconds(4));
    At(0.001, [&] { stranger->Send(Payload{{}, 40}, session); });
    At(5, [&] {
        send({session.Get(), true, 0, 1000, Seconds(5)}, LayeredHeader::SIZE - 1);
        send({session.Get() + 1, true, 0, 1000, Seconds(5)}, LayeredHeader::SIZE);
        send({session.Get(), true, 1, 1000, Seconds(5)}, LayeredHeader::SIZE);
        send({session.Get(), true, 0, 2000, Seconds(5)}, LayeredHeader::SIZE);
        send({session.Get(), true, 0, 2000, Seconds(5)}, LayeredHeader::SIZE); // a duplicate
    });
    Measure(5, 6);
    EXPECT_EQ(m_recorder->Get(flow.receivers[0]).windows[0].receivedPackets, 1);
}

TEST_F(EraSessionTest, TheLayersAreAtTheAnnouncedGroupAndPort)
{
    Build(MakeLink("1Mbps", 20));
    const Flow flow = Add(m_era);
    flow.sender->SetStartTime(Seconds(100));
    const auto host = EndpointFactory::Of(flow.sender->GetNode());
    const auto usual = host->Open(flow.sender->GetPort(), nullptr);
    const auto announced = host->Open(4242, nullptr);
    const Ipv4Address session = flow.sender->GetDestination();
    const Ipv4Address elsewhere("232.200.0.1");
    const auto send = [](Endpoint& from, Ipv4Address to, const auto& message) {
        WireWriter wire;
        message.Write(wire);
        from.Send(wire.GetPayload(), to);
    };
    const LayerPlan layers = LayerPlan::Equal(3, DataRate("20kbps"));
    At(1, [&] {
        send(*usual,
             session,
             EraAnnouncement{host->GetAddress(), elsewhere, 4242, 512, 2, 0, Seconds(1), layers});
    });
    At(2, [&] {
        send(*usual, GetChannelGroup(session, 0), LayeredHeader{session.Get(), true, 0, 1, {}});
        send(*usual, elsewhere, LayeredHeader{session.Get(), true, 0, 2, {}});
    });
    At(3, [&] { send(*announced, elsewhere, LayeredHeader{session.Get(), true, 0, 3, {}}); });
    uint32_t received = 0;
    Listen<uint32_t, Time>(flow.receivers[0], "Received", [&](uint32_t, Time) { ++received; });
    RunUntil(3);
    EXPECT_EQ(received, 0);
    RunUntil(4);
    EXPECT_EQ(received, 1);
}

TEST_F(EraSessionTest, BadAttributesStopWithAMessage)
{
    EXPECT_DEATH(Set("BunchLength", "1"), "BunchLength");
    EXPECT_DEATH(Set("Interval", "1s"), "era has no attribute Interval");
    EXPECT_DEATH(FlowHelper("ear"), "no protocol is named ear");
    Set("PacketSize", "47");
    Build(MakeLink("1Mbps", 20));
    Add(m_era);
    EXPECT_DEATH(RunUntil(1), "47 bytes is smaller than its headers, which take 48");
}

TEST_F(MulticastNetworkTest, OnAStarEachEraReceiverGetsItsLeafsRateAndNoLinkCarriesMore)
{
    const std::vector<uint32_t> layers{5, 12, 25, 50, 75}; // of 20 kb/s: 100 kb/s to 1.5 Mb/s
    Star star(MakeLink("10Mbps", 5));
    const Ptr<Node> sender = star.AddSender();
    NodeContainer leaves;
    for (const uint32_t count : layers)
    {
        leaves.Add(star.AddLeaf({DataRate(uint64_t{20000} * count), MilliSeconds(10), 25}));
    }
    InstallMulticast(star.GetNodes());
    const Flow flow = FlowHelper("era").Install("era", sender, leaves);

    std::map<Ptr<NetDevice>, uint32_t> held{{flow.paths[0][0].from, layers.back()}};
    for (size_t i = 0; i < layers.size(); ++i)
    {
        held[flow.paths[i][1].from] = layers[i];
    }
    std::vector<std::pair<const Times*, bool>> expected;
    for (const auto& [device, count] : held)
    {
        for (const uint32_t layer : {0U, count - 1, count, 99U})
        {
            expected.emplace_back(
                &WatchLink(device, GetChannelGroup(flow.sender->GetDestination(), layer)),
                layer < count);
        }
    }
    RunUntil(15);
    for (const auto& [times, isHeld] : expected)
    {
        EXPECT_NEAR(CountBetween(*times, 5, 15), isHeld ? 49 : 0, isHeld ? 2 : 0);
    }
}

} // namespace
