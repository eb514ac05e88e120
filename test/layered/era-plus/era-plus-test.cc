// SPDX-License-Identifier: GPL-2.0-only

#include "support/dumbbell.h"

#include "ns3/mcc-receivers.h"
#include "ns3/string.h"

using namespace ns3;
using namespace ns3::mcc;

namespace
{

/** 1 Mb/s with a round trip of 80 ms and two bandwidth-delay products, so 50 layers fill it. */
class EraPlusSession : public DumbbellTest
{
  protected:
    Flow Start(const std::string& without = "Nothing", double leaveLatency = 0)
    {
        Restart(1);
        Build(m_link, leaveLatency);
        m_helper.SetAttribute("Without", StringValue(without));
        return Add(m_helper);
    }

    void AddCbr(const std::string& rate)
    {
        FlowHelper cbr("cbr");
        cbr.SetAttribute("Rate", StringValue(rate));
        Add(cbr);
    }

    Link m_link{MakeLink("1Mbps", 30, 40)};
    FlowHelper m_helper{"era-plus"};
};

TEST_F(EraPlusSession, FillsAnEmptyLinkWithinFiveSecondsWithoutLossOrFeedback)
{
    for (const NetworkKind kind : {NetworkKind::FAST, NetworkKind::STANDARD})
    {
        m_kind = kind;
        const Flow flow = Start();
        Measure(4, 10);
        EXPECT_GT(Kbps(flow), 900);
        EXPECT_EQ(Loss(flow), 0);
        EXPECT_EQ(m_recorder->Get(flow.receivers[0]).windows[0].feedbackBytes, 0);
    }
}

TEST_F(EraPlusSession, TakesWhatCbrLeavesWithoutLossHoweverSlowALeaveIs)
{
    for (const double leaveLatency : {0.0, 2.0})
    {
        const Flow flow = Start("Nothing", leaveLatency);
        AddCbr("250kbps");
        Measure(20, 60);
        EXPECT_GT(Kbps(flow), 0.85 * 750);
        EXPECT_EQ(Loss(flow), 0);
    }
}

TEST_F(EraPlusSession, JumpsToWhatIsFreeWhenCbrStops)
{
    for (const std::string without : {"Nothing", "FreeRate"})
    {
        const Flow flow = Start(without);
        AddCbr("0s:700kbps,20s:0kbps");
        Measure(24, 28);
        // Additive increase alone gains under 4% of the link a second.
        EXPECT_EQ(Kbps(flow) > 300 + 8 * 40, without == "Nothing");
    }
}

TEST_F(EraPlusSession, ThreeShareALinkEvenly)
{
    const std::vector flows{Start(), Add(m_helper, 10), Add(m_helper, 20)};
    Measure(80, 120);
    for (const Flow& flow : flows)
    {
        EXPECT_NEAR(Kbps(flow), 1000.0 / 3, 60);
        EXPECT_LT(Loss(flow), 0.02);
    }
}

TEST_F(EraPlusSession, GetsRenosShareOnlyByCompeting)
{
    for (const std::string without : {"Nothing", "Competing"})
    {
        const Flow flow = Start(without);
        const Flow one = Add(FlowHelper("tcp"), 5);
        const Flow other = Add(FlowHelper("tcp"), 6);
        Measure(40, 120);
        const double ratio = 2 * Kbps(flow) / (Kbps(one) + Kbps(other));
        EXPECT_EQ(ratio > 0.7, without == "Nothing") << ratio;
        EXPECT_LT(ratio, 1.4);
    }
}

TEST_F(EraPlusSession, GetsCubicsShareBehindDropTailAndCodel)
{
    for (const std::string queue : {"droptail", "codel"})
    {
        m_link.queue = queue;
        const Flow flow = Start();
        const Flow cubic = Add(FlowHelper("linux-cubic"), 5);
        Measure(40, 100);
        EXPECT_NEAR(std::log2(Kbps(flow) / Kbps(cubic)), 0, 1) << queue;
    }
}

TEST_F(EraPlusSession, GetsItsShareOfAQueueThatItHasNeverSeenEmpty)
{
    for (uint64_t seed = 1; seed <= 4; ++seed)
    {
        Restart(seed);
        Build(MakeLink("1Mbps", 11, 21));
        const Flow reno = Add(FlowHelper("linux-reno"));
        const Flow flow = Add(m_helper, 5);
        Measure(60, 120);
        EXPECT_NEAR(std::log2(Kbps(flow) / Kbps(reno)), 0, 1) << seed;
    }
}

TEST_F(EraPlusSession, FillsALinkDespiteJitterAndAWrongClock)
{
    m_link.jitter = MilliSeconds(1);
    const Flow flow = Start();
    ClockErrors{Seconds(0), Seconds(5), 100, MicroSeconds(100)}.Install(flow);
    Measure(20, 60);
    EXPECT_GT(Kbps(flow), 800);
}

TEST_F(EraPlusSession, FollowsALinkThatVaries)
{
    for (int step = 1; step < 7; ++step)
    {
        m_link.changes.push_back({Seconds(10 * step), DataRate(step % 2 == 0 ? 1000000 : 500000)});
    }
    const Flow flow = Start();
    Measure(10, 70);
    EXPECT_GT(Kbps(flow), 0.65 * 750);
    EXPECT_LT(Loss(flow), 0.05);
}

TEST_F(EraPlusSession, AGroupBehindOneBottleneckTakesUnderTwiceRenosShare)
{
    Build(m_link);
    const Flow flow = Add(m_helper, 0, 10);
    for (size_t i = 0; i < flow.receivers.size(); ++i)
    {
        flow.receivers[i]->SetStartTime(Seconds(3) * static_cast<int64_t>(i));
    }
    const Flow reno = Add(FlowHelper("tcp"));
    Measure(60, 120);
    for (size_t i = 0; i < flow.receivers.size(); ++i)
    {
        EXPECT_NEAR(std::log2(Kbps(flow, i) / Kbps(reno)), 0, 1) << i;
    }
}

TEST_F(EraPlusSession, FallsToTheBaseLayerInSilenceAndRecovers)
{
    m_link.changes = {{Seconds(10), {}, {}, 1.0}, {Seconds(20), {}, {}, 0.0}};
    const Flow flow = Start();
    uint32_t level = 0;
    Listen<uint32_t>(flow.receivers[0], "Level", [&level](uint32_t now) { level = now; });
    At(12, [&level] { EXPECT_EQ(level, 1); });
    Measure(30, 40);
    EXPECT_GT(Kbps(flow), 900);
}

} // namespace
