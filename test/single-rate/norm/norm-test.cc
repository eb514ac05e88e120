// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/norm-controller.h"
#include "ns3/norm-responder.h"

#include <gtest/gtest.h>
#include <set>

namespace ns3::mcc
{
namespace
{

/** TCP's rate in bytes a second for 1,000 bytes, 100 ms and 1%. */
constexpr double NORM_EQUATION_RATE = 112332;

class NormControllerTest : public testing::Test
{
  protected:
    /** The receiver @p id answers after @p rttMs, with a rate in slow start or else a loss rate. */
    void Report(uint32_t id, int rttMs, double rate, double lossRate = 0, uint8_t flags = 0)
    {
        m_now += MilliSeconds(rttMs);
        NormFeedback feedback;
        feedback.receiver = id;
        feedback.echo = m_now - MilliSeconds(rttMs) + Seconds(1);
        feedback.report = {++m_number, {flags}, {}, lossRate, rate};
        feedback.report->flags.Set(NormFlags::SLOW_START, lossRate == 0);
        m_controller.OnFeedback(m_now, feedback, true);
    }

    NormProbe Probe()
    {
        m_controller.OnSent(1000);
        m_now = Max(m_now, m_controller.GetProbeTime(true));
        return m_controller.TakeProbe(m_now, true).value();
    }

    Time m_now;
    uint16_t m_number{0};
    NormController m_controller{Time(), {MilliSeconds(250)}, 1000, 1e7};
};

TEST_F(NormControllerTest, BeginsWithASegmentASecondAndSendsNoTwoProbesInARow)
{
    EXPECT_EQ(m_controller.GetRate(), 1000);
    EXPECT_NEAR(m_controller.GetGreatestRtt().GetSeconds(), 1.07, 0.04) << "a packet's time";
    EXPECT_TRUE(m_controller.TakeProbe(Time(), true));
    EXPECT_FALSE(m_controller.TakeProbe(Seconds(10), true));
}

TEST_F(NormControllerTest, TakesTheRateOfSlowStartAndAfterALossAtMostDoublesUpToTheEquation)
{
    Report(1, 100, 40000);
    EXPECT_EQ(m_controller.GetRate(), 40000);
    Report(1, 100, 0, 0.01);
    EXPECT_NEAR(m_controller.GetRate(), 80000, 1);
    Report(1, 100, 0, 0.01);
    EXPECT_NEAR(m_controller.GetRate(), NORM_EQUATION_RATE, 1);
    Report(1, 100, 50000, 0.01, NormFlags::LIMITED);
    EXPECT_NEAR(m_controller.GetRate(), 50000, 1);
}

TEST_F(NormControllerTest, ALongerRoundTripDampsTheRateAtOnce)
{
    Report(1, 100, 100000);
    Report(1, 400, 0, 0.01);
    // The mean RTT is 130 ms, and the mean of the roots is 1.1 times that of 100 ms.
    EXPECT_NEAR(m_controller.GetRate(), NORM_EQUATION_RATE / 1.3 * 1.1 / 2, 1);
}

TEST_F(NormControllerTest, TheLowestRateLimitsAndWithinATenthTheLongerPath)
{
    Report(1, 100, 50000);
    Report(2, 50, 52000);
    Report(3, 200, 56000);
    const NormProbe probe = Probe();
    ASSERT_EQ(probe.nodes.size(), 3);
    EXPECT_EQ(probe.nodes[0].id, 1);
    EXPECT_TRUE(probe.nodes[0].flags.Has(NormFlags::CLR));
    EXPECT_EQ(probe.nodes[1].rtt, MilliSeconds(50));
    Report(3, 200, 54000);
    EXPECT_EQ(Probe().nodes[0].id, 3);
    EXPECT_EQ(m_controller.TakeOverheard().value().rate, 50000);
}

TEST_F(NormControllerTest, ASilentReceiverCountsForTwentyRoundsAndOneThatLeavesForNone)
{
    Report(1, 250, 64000);
    const Time heardAt = m_now;
    while (!Probe().nodes.empty())
    {
        EXPECT_EQ(m_controller.GetRate(), 64000);
    }
    EXPECT_NEAR((m_now - heardAt).GetSeconds(), 5.4, 0.4);
    EXPECT_EQ(m_controller.GetRate(), 32000);
    Report(1, 250, 64000);
    Report(1, 250, 0, 0, NormFlags::LEAVES);
    Report(2, 250, 90000);
    EXPECT_EQ(m_controller.GetRate(), 90000);
}

TEST(NormGreatestRtt, RisesByThreeQuartersAndFallsByATenthDownToItsPeak)
{
    NormGreatestRtt greatest(Time(), MilliSeconds(200));
    for (const auto& [second, expected] : {std::pair{1, 180}, {2, 170}})
    {
        greatest.AddSample(MilliSeconds(170));
        greatest.OnProbe(Seconds(second), Seconds(1));
        EXPECT_EQ(greatest.Get(), MilliSeconds(expected));
    }
    greatest.AddSample(MilliSeconds(570));
    EXPECT_EQ(greatest.Get(), MilliSeconds(470));
}

double
DrawHalf()
{
    return 0.5;
}

/** Packets of 1,000 bytes, 10 ms apart, on a path of 100 ms. Returns the loss events. */
int
Feed(NormPath& path,
     int from,
     int to,
     const std::set<int>& lost = {},
     const std::set<int>& marked = {})
{
    int events = 0;
    for (int i = from; i < to; ++i)
    {
        const NormSenderMessage message{static_cast<uint16_t>(i),
                                        0,
                                        0,
                                        {MilliSeconds(100), 4, 1000}};
        if (lost.count(i) == 0)
        {
            events +=
                path.OnMessage(MilliSeconds(int64_t{10} * i), message, 1000, marked.count(i) > 0)
                        .value()
                        .beginsEvent
                    ? 1
                    : 0;
        }
    }
    return events;
}

TEST(NormPath, WantsTwiceWhatArrivesUntilALossAndThenTheEquation)
{
    NormPath path(NormPath::STANDARD, 1, DrawHalf);
    Feed(path, 0, 50);
    EXPECT_NEAR(path.MakeReport().value().rate, 200000, 1);
    EXPECT_TRUE(path.MakeReport()->flags.Has(NormFlags::SLOW_START));
    std::set<int> lost;
    for (int i = 101; i < 2000; i += 101)
    {
        lost.insert(i);
    }
    Feed(path, 50, 2000, lost);
    EXPECT_NEAR(path.GetLossRate(), 0.01, 1e-9);
    EXPECT_NEAR(path.MakeReport()->rate, NORM_EQUATION_RATE, 1);
    Feed(path, 2000, 2920);
    EXPECT_NEAR(path.GetLossRate(), 0.001, 1e-9) << "1,000 packets have come since the last loss";
}

TEST(NormPath, TheModesDifferInWhatBeginsAnEvent)
{
    // A lone loss, two in a row, two within an RTT, and two marks that are 1.5 RTTs apart.
    for (const auto& [mode, events] :
         {std::pair{NormPath::STANDARD, 5}, {NormPath::LOSS_TOLERANT, 4}, {NormPath::ECN_ONLY, 1}})
    {
        NormPath path(mode, 1, DrawHalf);
        EXPECT_EQ(Feed(path, 0, 500, {100, 200, 201, 300, 305}, {400, 415}), events) << mode;
    }
}

TEST(NormPath, FollowsItsNumbersRoundAndOverALongOutage)
{
    NormPath path(NormPath::STANDARD, 1, DrawHalf);
    EXPECT_EQ(Feed(path, 65500, 65600), 0);
    EXPECT_EQ(Feed(path, 110000, 110100), 1);
}

class NormResponderTest : public testing::Test
{
  protected:
    NormResponderTest()
    {
        Feed(m_path, 0, 50);
    }

    void Probe(int milliseconds, std::vector<NormProbe::Node> nodes = {})
    {
        m_responder.OnProbe(MilliSeconds(milliseconds),
                            {7, Seconds(20), 100000, std::move(nodes)},
                            {MilliSeconds(100), 4, 1000});
    }

    NormPath m_path{NormPath::STANDARD, 1, DrawHalf};
    NormResponder m_responder{42, m_path, DrawHalf};
};

TEST_F(NormResponderTest, TheLimitingReceiverAnswersAtOnceAndEchoesWhatItHasHeld)
{
    Probe(500, {{42, {NormFlags::CLR | NormFlags::HAS_RTT}, MilliSeconds(80), 0}});
    EXPECT_EQ(m_responder.GetDueTime(), MilliSeconds(500));
    const NormFeedback feedback = m_responder.TakeFeedback(MilliSeconds(503));
    EXPECT_EQ(feedback.echo, MilliSeconds(20003));
    EXPECT_EQ(feedback.report.value().rtt, MilliSeconds(80));
    EXPECT_EQ(feedback.report->probe, 7);
}

TEST_F(NormResponderTest, AnotherBacksOffAndYieldsToAReportThatIsAboutAsLow)
{
    Probe(500);
    EXPECT_NEAR(m_responder.GetDueTime().GetSeconds(), 0.5 + 0.25 * 0.4 + 0.75 * 0.365, 0.001);
    m_responder.OnOverheard(MilliSeconds(600), {7, {}, {}, 0, 230000});
    m_responder.OnOverheard(MilliSeconds(600), {7, {NormFlags::HAS_RTT}, {}, 0, 1000});
    EXPECT_LT(m_responder.GetDueTime(), Seconds(1)) << "it is lower, or has yet to learn its RTT";
    m_responder.OnOverheard(MilliSeconds(600), {7, {}, {}, 0, 220000});
    Probe(999);
    EXPECT_EQ(m_responder.GetDueTime(), Time::Max());
    Probe(1000);
    EXPECT_LT(m_responder.GetDueTime(), Seconds(2));
}

} // namespace
} // namespace ns3::mcc
