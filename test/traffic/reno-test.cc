// SPDX-License-Identifier: GPL-2.0-only

#include "support/dumbbell.h"

#include "ns3/reno-controller.h"

using namespace ns3;
using namespace ns3::mcc;

namespace
{

using testing::ElementsAre;
using testing::IsEmpty;

class RenoControllerTest : public testing::Test
{
  protected:
    /** After this, segments 7 to 14 are out and the window is 8. */
    void SlowStart()
    {
        m_reno.Open(Time());
        for (int ack = 0; ack <= 6; ++ack)
        {
            Ack(ack);
        }
    }

    RenoController::Segments Ack(int64_t ack)
    {
        return m_reno.OnAck(ack, MilliSeconds(100));
    }

    RenoController m_reno{2000};
};

TEST_F(RenoControllerTest, OpensWithAHandshakeAndThenDoubles)
{
    EXPECT_THAT(m_reno.Open(Time()), ElementsAre(0));
    EXPECT_EQ(m_reno.GetDeadline(), Seconds(3));
    EXPECT_THAT(Ack(0), ElementsAre(1, 2));
    EXPECT_THAT(Ack(1), ElementsAre(3, 4));
    EXPECT_THAT(Ack(2), ElementsAre(5, 6));
    EXPECT_THAT(Ack(99), IsEmpty());
}

TEST_F(RenoControllerTest, RetransmitsOnTheThirdDuplicateAndHalves)
{
    SlowStart();
    EXPECT_THAT(Ack(6), ElementsAre(15));
    EXPECT_THAT(Ack(6), ElementsAre(16));
    EXPECT_THAT(Ack(6), ElementsAre(7));
    EXPECT_EQ(m_reno.GetCongestionWindow(), 4);
    for (int duplicate = 4; duplicate <= 6; ++duplicate)
    {
        EXPECT_THAT(Ack(6), IsEmpty());
    }
    EXPECT_THAT(Ack(6), ElementsAre(17)); // 4 + 7 segments may be out
    EXPECT_THAT(Ack(16), ElementsAre(18, 19, 20));
    EXPECT_EQ(m_reno.GetCongestionWindow(), 4.25);
}

TEST_F(RenoControllerTest, WaitsForATimeoutAfterASecondLossInAWindow)
{
    SlowStart();
    for (int duplicate = 1; duplicate <= 3; ++duplicate)
    {
        Ack(6);
    }
    Ack(9);
    for (int duplicate = 1; duplicate <= 4; ++duplicate)
    {
        EXPECT_THAT(Ack(9), IsEmpty());
    }
    EXPECT_THAT(m_reno.OnTimeout(Seconds(1)), ElementsAre(10));
    EXPECT_EQ(m_reno.GetCongestionWindow(), 1);
}

TEST_F(RenoControllerTest, TheEarlyVintageRetransmitsEachLossOfAWindowAndHalvesToWholePackets)
{
    m_reno = RenoController(2000, RenoController::EARLY);
    SlowStart();
    Ack(7); // segments 8 to 16 are out, and the window is 9
    for (const auto& [ack, window] : {std::pair(7, 4), std::pair(9, 2)})
    {
        EXPECT_THAT(Ack(ack), IsEmpty());
        EXPECT_THAT(Ack(ack), IsEmpty());
        EXPECT_THAT(Ack(ack), ElementsAre(ack + 1));
        EXPECT_EQ(m_reno.GetCongestionWindow(), window);
        Ack(9);
    }
}

TEST(RenoTimeout, ACoarseClockRoundsEachSampleToItsTicks)
{
    RenoTimeout timeout(MilliSeconds(100));
    timeout.AddSample(MilliSeconds(90), MilliSeconds(210));
    EXPECT_EQ(timeout.Get(), MilliSeconds(200 + 4 * 100));
}

TEST(RenoTimeout, FollowsJacobsonAndBacksOff)
{
    RenoTimeout timeout;
    timeout.AddSample(Time(), MilliSeconds(100));
    EXPECT_EQ(timeout.Get(), MilliSeconds(100 + 4 * 50));
    timeout.AddSample(Time(), MilliSeconds(180));
    EXPECT_EQ(timeout.GetSmoothedRtt(), MilliSeconds(110));
    EXPECT_EQ(timeout.Get(), MilliSeconds(110 + 230)); // 4 * (50 + (80 - 50) / 4)
    timeout.BackOff();
    EXPECT_EQ(timeout.Get(), MilliSeconds(680));
    for (int i = 0; i < 100; ++i)
    {
        timeout.BackOff();
    }
    EXPECT_EQ(timeout.Get(), Seconds(60));
}

// The expected figures are ns-2.35's. Its limit of L lets L - 1 packets wait.
using RenoAgainstNs2 = DumbbellTest;

TEST_F(RenoAgainstNs2, TwoFlowsShareALink)
{
    for (const auto& [limit, kbps, loss] :
         {std::tuple(11, 200.0, 0.0179), std::tuple(3, 193.1, 0.04)})
    {
        Restart(1);
        Build(MakeLink("400kbps", 20, limit));
        const Flow first = Add(FlowHelper("tcp"), 0.5);
        const Flow second = Add(FlowHelper("tcp"), 20.5);
        Measure(100, 300);
        EXPECT_NEAR(Kbps(first), kbps, 0.1 * kbps);
        EXPECT_NEAR(Kbps(second), kbps, 0.1 * kbps);
        EXPECT_NEAR(Loss(first), loss, 0.25 * loss);
    }
}

TEST_F(RenoAgainstNs2, OneFlowUnderRandomLoss)
{
    // The more loss, the longer the timeouts, and the longer a run must be for a steady mean.
    for (const auto& [loss, kbps, seconds] :
         {std::tuple(0.01, 672.0, 200), std::tuple(0.03, 324.0, 300), std::tuple(0.1, 110.0, 2000)})
    {
        Restart(1);
        Link lossy = MakeLink("2Mbps", 20, 99);
        lossy.loss = loss;
        Build(lossy);
        const Flow flow = Add(FlowHelper("tcp"));
        Measure(0, seconds);
        EXPECT_NEAR(Kbps(flow), kbps, 0.15 * kbps);
    }
}

} // namespace
