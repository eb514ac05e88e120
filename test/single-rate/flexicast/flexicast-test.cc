// SPDX-License-Identifier: GPL-2.0-only

#include "support/hex.h"
#include "support/star-session.h"

#include "ns3/flexicast-floor.h"
#include "ns3/flexicast-messages.h"
#include "ns3/flexicast-window.h"
#include "ns3/mcc-content.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <random>

namespace ns3::mcc
{
namespace
{

TEST(FlexicastMessages, HaveTheirLayoutAndAreRefusedIfCutShort)
{
    const std::string data = "f4 01 0003 0000002a 00000064 00000007 00000009 00000000000003e8";
    const std::string ack =
        "fa c1 0003 0000002a 00000005 00000000000003e8 00000002 00000007 00000009";
    const FlexicastPacket
        packet{FlexicastPacket::OWN_DATA, MicroSeconds(1), 7, 9, 42, 3, true, 100};
    const FlexicastFeedback feedback{FlexicastFeedback::ACK,
                                     42,
                                     3,
                                     true,
                                     {5, MicroSeconds(1), {{7, 9}}, 2}};
    EXPECT_EQ(ToHex(packet.Write().GetPayload()), WithoutSpaces(data));
    EXPECT_EQ(ToHex(feedback.Write().GetPayload()), WithoutSpaces(ack));
    EXPECT_EQ(ToHex(FlexicastPacket::Read(FromHex(data)).value().Write().GetPayload()),
              WithoutSpaces(data));
    EXPECT_EQ(ToHex(FlexicastFeedback::Read(FromHex(ack)).value().Write().GetPayload()),
              WithoutSpaces(ack));
    EXPECT_FALSE(FlexicastPacket::Read(FromHex(data.substr(0, data.size() - 2))));
    EXPECT_FALSE(FlexicastFeedback::Read(FromHex(ack.substr(0, ack.size() - 2))));
}

TEST(FlexicastWindow, BeginsAtTwiceTheGroupsRateAndRunsAheadToFourTimesItsUse)
{
    FlexicastWindow window(200, 0);
    window.OnOpen(MilliSeconds(100), Time());
    EXPECT_EQ(window.GetWindow(), 40);
    AckEvent ack{Time(), 1};
    ack.mayGrow = false;
    ack.inFlightBefore = 30;
    for (int i = 0; i < 100; ++i)
    {
        window.OnAck(ack);
    }
    EXPECT_EQ(window.GetWindow(), 120);
}

TEST(FlexicastArrears, EvictsWhenTheGroupIsASecondBehindItsFloor)
{
    FlexicastArrears arrears(100);
    EXPECT_FALSE(arrears.Add(Seconds(10), 0, false)) << "nobody is to blame";
    EXPECT_FALSE(arrears.Add(Seconds(1), 5000, true)) << "and a lead is not kept";
    for (int second = 0; second < 3; ++second)
    {
        EXPECT_FALSE(arrears.Add(Seconds(1), 75, true));
    }
    EXPECT_TRUE(arrears.Add(Seconds(1), 75, true));
}

TEST(FlexicastProbation, NeedsHalfAsMuchAgainAsTheFloorAndGrowsFourfoldAtARelapse)
{
    FlexicastProbation probation;
    probation.Begin(Time());
    EXPECT_FALSE(probation.IsPassed(Seconds(3), 1000, 100));
    EXPECT_FALSE(probation.IsPassed(Seconds(4), 600, 100));
    EXPECT_TRUE(probation.IsPassed(Seconds(8), 1201, 100));
    probation.Begin(Seconds(10));
    EXPECT_FALSE(probation.IsPassed(Seconds(25), 5000, 100));
    EXPECT_TRUE(probation.IsPassed(Seconds(26), 5000, 100));
    probation.Begin(Seconds(500));
    EXPECT_TRUE(probation.IsPassed(Seconds(504), 5000, 100));
}

class FlexicastSession : public StarSessionTest
{
  protected:
    FlexicastSession()
    {
        m_helper.SetAttribute("PacketSize", UintegerValue(1000));
        m_helper.SetAttribute("MinRate", StringValue("500kbps"));
    }

    Flow BuildBeside(const Link& other)
    {
        return Build(m_helper, {MakeLink("2Mbps", 20, 25), other});
    }

    FlowHelper m_helper{"flexicast"};
};

TEST_F(FlexicastSession, EvictsASlowReceiverAndTakesItBackWhenItsLinkRecovers)
{
    Link slow = MakeLink("150kbps", 20, 10);
    slow.changes.push_back({Seconds(20), DataRate("1Mbps")});
    const Flow flow = BuildBeside(slow);
    Recorder recorder({{Seconds(10), Seconds(20)}, {Seconds(30), Seconds(40)}});
    recorder.Add(flow);
    RunUntil(40);
    EXPECT_NEAR(recorder.GetThroughput(flow.receivers[0], 0), 2e6, 1e5);
    EXPECT_NEAR(recorder.GetThroughput(flow.receivers[1], 0), 150e3, 1e4);
    EXPECT_EQ(recorder.GetMetric(flow.receivers[1], "multicast_share", 0), 0);
    EXPECT_EQ(recorder.GetMetric(flow.receivers[1], "multicast_share", 1), 1);
    EXPECT_NEAR(recorder.GetThroughput(flow.receivers[0], 1), 1e6, 1e5);
}

TEST_F(FlexicastSession, ASlowReceiverThatJoinsAFastGroupIsNotLeftInItsFlood)
{
    for (const uint32_t limit : {3, 10, 50})
    {
        Restart(1);
        const Flow flow = BuildBeside(MakeLink("150kbps", 20, limit));
        flow.receivers[1]->SetStartTime(Seconds(5));
        Recorder recorder({{Seconds(30), Seconds(40)}});
        recorder.Add(flow);
        RunUntil(40);
        EXPECT_GT(recorder.GetThroughput(flow.receivers[0]), 1.9e6) << limit;
        EXPECT_GT(recorder.GetThroughput(flow.receivers[1]), 130e3) << limit;
        EXPECT_LT(recorder.GetLossRatio(flow.receivers[1]), 0.2) << limit;
    }
}

TEST_F(FlexicastSession, AReceiverThatFallsSilentStallsTheGroupForSecondsEvenWithoutAFloor)
{
    m_helper.SetAttribute("MinRate", StringValue("0bps"));
    Link failing = MakeLink("2Mbps", 20, 25);
    failing.changes.push_back({Seconds(5), {}, {}, 1.0});
    const Flow flow = BuildBeside(failing);
    Recorder recorder({{Seconds(10), Seconds(15)}});
    recorder.Add(flow);
    RunUntil(15);
    EXPECT_GT(recorder.GetThroughput(flow.receivers[0]), 1.9e6);
    EXPECT_EQ(recorder.GetMetric(flow.receivers[1], "multicast_share"), 0);
}

TEST_F(FlexicastSession, BothGetAFileAtTheirOwnRatesAndTheSlowOneGetsNoSymbolTwice)
{
    const Flow flow = BuildBeside(MakeLink("300kbps", 20, 10));
    FileContent{942'000}.Install(flow); // 1,000 packets
    Recorder recorder({{Time(), Seconds(40)}});
    recorder.Add(flow);
    RunUntil(40);
    EXPECT_LT(flow.receivers[0]->GetFileCompletion(), Seconds(4 + 3));
    EXPECT_NEAR(flow.receivers[1]->GetFileCompletion().GetSeconds(), 8e6 / 300e3 + 1, 1);
    // But for those that were on their way when it was evicted.
    EXPECT_NEAR(recorder.Get(flow.receivers[1]).windows[0].receivedPackets, 1015, 15);
}

TEST_F(FlexicastSession, RandomFeedbackDoesNoHarm)
{
    const Flow flow = BuildBeside(MakeLink("2Mbps", 20, 25));
    const auto stranger = EndpointFactory::Of(flow.receivers[1]->GetNode())
                              ->Open(flow.sender->GetPort(), [](const Datagram&) {});
    std::mt19937 random(1);
    for (int i = 0; i < 500; ++i)
    {
        const auto small = [&random] { return static_cast<uint16_t>(random() % 4); };
        const FlexicastFeedback feedback{
            static_cast<FlexicastFeedback::Type>(FlexicastFeedback::JOIN + small()),
            small(),
            small(),
            true,
            {small(),
             MilliSeconds(random() % 4000),
             {{small(), small() * int64_t{1000}}},
             small()}};
        At(1 + 0.005 * i, [&, packet = feedback.Write().GetPayload()] {
            stranger->Send(packet, EndpointFactory::Of(flow.sender->GetNode())->GetAddress());
        });
    }
    Recorder recorder({{Seconds(10), Seconds(15)}});
    recorder.Add(flow);
    RunUntil(15);
    stranger->Close();
    EXPECT_GT(recorder.GetThroughput(flow.receivers[0]), 1.8e6);
}

} // namespace
} // namespace ns3::mcc
