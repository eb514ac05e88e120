// SPDX-License-Identifier: GPL-2.0-only

// Expected values are worked out by hand from the rules in docs/protocols/era-plus.md.

#include "ns3/era-plus-rival.h"
#include "ns3/era-plus-stance.h"

#include <gtest/gtest.h>

using namespace ns3::mcc;

namespace
{

TEST(EraPlusRtt, IsTheQuickestJoinPlusTheQueueSinceWhateverTheClocks)
{
    for (const double offset : {0.0, -500.0})
    {
        EraPlusRtt rtt;
        rtt.OnJoinAnswered({1, offset + 0.05, 500}, 0.13, 0.1);
        rtt.OnJoinAnswered({2, offset + 0.05, 500}, 0.10, 0.1);
        rtt.OnJoinAnswered({3, offset + 0.05, 500}, 0.25, 0.1);
        rtt.OnPacket({4, offset + 0.08, 500});
        EXPECT_NEAR(rtt.Get(), 0.13 + 200e-6, 1e-9); // the quickest is a second old;
    }
}

TEST(EraPlusRtt, IsAssumedOnceANeighbourHasAnsweredAJoin)
{
    EraPlusRtt rtt;
    const EraPlusPacket queued{1, 0.09, 500, 0, 0.04};
    rtt.OnPacket(queued);
    rtt.OnJoinAnswered(queued, 0.01, 0.02);
    EXPECT_NEAR(rtt.Get(), 0.1 + 0.04, 1e-9);
}

TEST(EraPlusRtt, OutgrowsOneQuickAnswerButNotOneSlowOne)
{
    EraPlusRtt rtt;
    const EraPlusPacket packet{1, 0.05, 500};
    rtt.OnPacket(packet);
    rtt.OnJoinAnswered(packet, 30, 0.1);
    rtt.OnJoinAnswered(packet, 0.02, 0.1);
    rtt.OnJoinAnswered(packet, 30, 0.1);
    EXPECT_NEAR(rtt.Get(), 0.02, 1e-9);
    for (int join = 0; join < 100; ++join)
    {
        rtt.OnJoinAnswered(packet, 0.15, 0.1);
    }
    EXPECT_NEAR(rtt.Get(), 0.15 - 0.6 * 0.1, 1e-4);
}

/** Packets of 500 bytes on a link of 2.4 Mb/s, with a round trip of 0.1 s without a queue. */
class EraPlusRivalTest : public testing::Test
{
  protected:
    EraPlusRivalTest()
    {
        m_rtt.OnJoinAnswered({0, 0.05, 500}, 0.1, 0);
        m_rival.OnCapacity(2.4e6);
        Send(0, 0);
    }

    void Send(double gap, double queueing)
    {
        m_sentAt += gap;
        const EraPlusPacket packet{m_sentAt + 0.05 + queueing, 0.05 + queueing, 500};
        m_rtt.OnPacket(packet);
        m_rival.OnPacket(packet, queueing > 0, m_rtt);
    }

    /** Two flows share the 500 packets a second that ours leave. Each adds one a round trip. */
    void WatchTwoRenos()
    {
        double queueing = 0.01;
        for (int packet = 1; packet <= 600; ++packet)
        {
            queueing = packet % 200 == 0 ? 0.01 : queueing + 0.01 * 2 / (500 * (0.1 + queueing));
            Send(0.01, queueing);
        }
    }

    EraPlusRtt m_rtt;
    EraPlusRival m_rival;
    double m_sentAt{0};
};

TEST_F(EraPlusRivalTest, CountsRenosFlowsByTheQueuesGrowth)
{
    WatchTwoRenos();
    EXPECT_NEAR(m_rival.GetSawtoothRate().value_or(0), 800e3, 20e3);
}

TEST_F(EraPlusRivalTest, IgnoresTheQueueAfterAChangeOfItsOwnRate)
{
    m_rival.OnOwnChange(6);
    WatchTwoRenos();
    EXPECT_FALSE(m_rival.GetSawtoothRate());
}

TEST_F(EraPlusRivalTest, TheSawtoothStaysNearTheEquations)
{
    WatchTwoRenos();
    m_rival.AssumeRate(200e3);
    EXPECT_NEAR(m_rival.GetRate(), 1.3 * 200e3, 26e3);
}

TEST_F(EraPlusRivalTest, TakesUnevenGrowthForCubics)
{
    for (int packet = 0; packet < 1200; ++packet)
    {
        Send(0.01, 0.1 + 0.001 * std::pow(0.01 * (packet % 400) - 4, 3));
    }
    EXPECT_FALSE(m_rival.GetSawtoothRate());
    m_rival.AssumeRate(2e6);
    EXPECT_NEAR(m_rival.GetRate(), 2e6, 1e3);
}

TEST_F(EraPlusRivalTest, TakesTheMeanOfRenoAndCubicWhereNoQueueTellsThemApart)
{
    m_rival.AssumeRate(1e6);
    for (int packet = 1; packet <= 100000; ++packet)
    {
        Send(2e-5, 0);
        if (packet % 10000 == 0)
        {
            m_rival.OnLoss(m_sentAt);
        }
    }
    // At a loss of 1e-4 their windows are sqrt(1.5e4) = 122 and 1.054 * 1000^0.75 = 187.
    EXPECT_NEAR(m_rival.GetRate(), std::sqrt(122 * 187) * 4000 / 0.1, 60e3);
}

/** With a patience of 6 s and a round trip of 0.1 s. */
class EraPlusStanceTest : public testing::Test
{
  protected:
    EraPlusStanceTest()
    {
        CompetesAfter(1, false);
    }

    bool CompetesAfter(double seconds, bool isCongested, bool hasSawtooth = false)
    {
        for (const double end = m_now + seconds; m_now < end;)
        {
            m_now += 0.25;
            m_stance.Judge(m_now, {isCongested, m_isStarved, hasSawtooth, 0.1});
        }
        return m_stance.IsCompeting();
    }

    EraPlusStance m_stance{6};
    bool m_isStarved{false};
    double m_now{0};
};

TEST_F(EraPlusStanceTest, CompetesAfterNineSecondsAndYieldsAgainForSixInEveryThirty)
{
    EXPECT_FALSE(CompetesAfter(9, true));
    EXPECT_TRUE(CompetesAfter(0.25, true));
    EXPECT_TRUE(CompetesAfter(20.75, true));
    EXPECT_FALSE(CompetesAfter(0.25, true));
    EXPECT_TRUE(m_stance.ExpectsTcp());
    EXPECT_FALSE(CompetesAfter(6, true));
    EXPECT_TRUE(CompetesAfter(0.25, true));
}

TEST_F(EraPlusStanceTest, DoesNotYieldAgainToASawtooth)
{
    EXPECT_TRUE(CompetesAfter(33, true, true));
}

TEST_F(EraPlusStanceTest, AQueueThatComesAndGoesProvesTcpOnlyWithLossesThatRecur)
{
    const auto flicker = [this] {
        CompetesAfter(4, true);
        return CompetesAfter(0.5, false);
    };
    for (int i = 0; i < 3; ++i)
    {
        EXPECT_FALSE(flicker());
    }
    m_stance.OnLoss(m_now - 1, false);
    m_stance.OnLoss(m_now, false);
    EXPECT_FALSE(flicker());
    m_stance.OnLoss(m_now, false);
    EXPECT_TRUE(flicker());
}

TEST_F(EraPlusStanceTest, OneThatIsStarvedTakesNoShortLullForCalm)
{
    m_isStarved = true;
    for (int tooth = 0; tooth < 4; ++tooth)
    {
        EXPECT_FALSE(CompetesAfter(2.5, true));
        EXPECT_FALSE(CompetesAfter(2, false));
    }
    EXPECT_TRUE(CompetesAfter(0.25, true));
}

TEST_F(EraPlusStanceTest, StopsCompetingAfterTwentyFiveCalmRoundTrips)
{
    EXPECT_TRUE(CompetesAfter(10, true));
    EXPECT_TRUE(CompetesAfter(2.25, false));
    EXPECT_FALSE(CompetesAfter(0.25, false));
    EXPECT_FALSE(m_stance.ExpectsTcp());
}

TEST_F(EraPlusStanceTest, CompetesWhileTwoEarlyLossesLieWithinAMinute)
{
    m_stance.OnLoss(m_now, true);
    EXPECT_FALSE(CompetesAfter(10, false));
    m_stance.OnLoss(m_now, true);
    EXPECT_TRUE(CompetesAfter(49.75, false));
    EXPECT_FALSE(CompetesAfter(0.25, false));
}

} // namespace
