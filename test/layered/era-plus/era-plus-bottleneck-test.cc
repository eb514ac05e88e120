// SPDX-License-Identifier: GPL-2.0-only

// Expected values are worked out by hand from the rules in docs/protocols/era-plus.md.

#include "ns3/era-plus-bottleneck.h"

#include <gtest/gtest.h>

using namespace ns3::mcc;

namespace
{

/** From pairs that come a second apart. */
EraPlusCapacity::Estimate
EstimateCapacity(const std::vector<double>& rates)
{
    EraPlusCapacity capacity;
    double now = 0;
    for (const double rate : rates)
    {
        capacity.OnPair(++now, rate);
    }
    return capacity.Get();
}

TEST(EraPlusCapacity, FollowsAChangeOnceThreePairsAgree)
{
    const auto [least, mean, most] = EstimateCapacity({1e6, 1e6, 1e6, 2e6, 2e6, 2e6});
    EXPECT_NEAR(least, 2e6, 1);
    EXPECT_NEAR(mean, 2e6, 1);
    EXPECT_NEAR(most, 2e6, 1);
}

TEST(EraPlusCapacity, AveragesGapsThatJitter)
{
    std::vector<double> rates(40, 1e6 / 0.75);
    for (size_t i = 0; i < rates.size(); i += 2)
    {
        rates[i] = 1e6 / 1.25;
    }
    // Two standard errors are 0.5 / sqrt(n) of the mean, which is under 0.01 n from 14 pairs on.
    EXPECT_NEAR(EstimateCapacity(rates).mean, 1e6, 1);
    EXPECT_NEAR(EstimateCapacity(rates).most, 1e6 * (1 + 0.5 / std::sqrt(14)), 1);
}

TEST(EraPlusCapacity, DoesNotBelieveThreePairsThatWerePushedTogether)
{
    std::vector<double> rates(30, 1e6);
    rates.insert(rates.end(), 3, 1e12);
    EXPECT_NEAR(EstimateCapacity(rates).mean, 1e6 * 20 / 17, 1e3);
}

TEST(EraPlusFreeShare, IsThatOfTheLastQueueIfAllWaitAndTheSessionWasAlone)
{
    for (const auto& [share, free] : {std::pair{1.0, 0.85}, {0.5, 0.0}})
    {
        EraPlusFreeShare link;
        link.OnQueue(share, share);
        link.OnWitness(true);
        EXPECT_EQ(link.Get(), free);
    }
}

/** A link of 1 Mb/s, on which a packet of 500 bytes takes 4 ms, and one without a queue 50 ms. */
class EraPlusBottleneckTest : public testing::Test
{
  protected:
    EraPlusBottleneckTest()
    {
        Arrive(0, 0);
        m_link.OnPair(1e6);
        m_link.TakeLoad(0);
    }

    void Arrive(double gap, double queueing, uint32_t lost = 0)
    {
        m_now += gap;
        m_link.OnPacket({m_now, 0.05 + queueing, 500, lost});
    }

    /** Whether a queue stands after a span in which all have waited so long. */
    bool HasQueueAt(double queueing)
    {
        for (int packet = 0; packet < 26; ++packet)
        {
            Arrive(0.01, queueing);
        }
        return m_link.TakeLoad(m_now).hasQueue;
    }

    EraPlusBottleneck m_link{0.25};
    double m_now{0};
};

TEST_F(EraPlusBottleneckTest, WhatIsFreeFollowsFromThePacketsThatDidNotWait)
{
    for (int packet = 0; packet < 100; ++packet)
    {
        Arrive(0.01, packet % 2 * 0.002);
    }
    EXPECT_DOUBLE_EQ(m_link.GetFreeShare(), 50.0 / 103);
}

TEST_F(EraPlusBottleneckTest, AWaitBehindOurOwnPacketIsNoSignOfOtherTraffic)
{
    for (int packet = 0; packet < 100; ++packet)
    {
        Arrive(0.01, 0);
        Arrive(0.004, 0.003);
    }
    EXPECT_DOUBLE_EQ(m_link.GetFreeShare(), 100.0 / 103);
}

TEST_F(EraPlusBottleneckTest, AQueueThatDrainsShowsNothingFree)
{
    for (int packet = 0; packet < 10; ++packet)
    {
        Arrive(0.01, -0.003 * packet);
    }
    EXPECT_DOUBLE_EQ(m_link.GetFreeShare(), 1.0 / 13);
}

TEST_F(EraPlusBottleneckTest, AQueueStandsOnlyIfEveryPacketOfASpanFindsIt)
{
    for (int packet = 0; packet < 30; ++packet)
    {
        Arrive(0.01, packet == 10 ? 0.003 : 0.02);
    }
    EXPECT_FALSE(m_link.TakeLoad(m_now).hasQueue);
    EXPECT_TRUE(HasQueueAt(0.02));
}

TEST_F(EraPlusBottleneckTest, AQueueCountsFromFourPacketsOrWithLossFromAFifthOfTheLongest)
{
    EXPECT_TRUE(HasQueueAt(0.017));
    EXPECT_FALSE(HasQueueAt(0.015));
    Arrive(0.01, 0.03, 2);
    EXPECT_TRUE(HasQueueAt(0.007));
    EXPECT_FALSE(HasQueueAt(0.005));
}

TEST_F(EraPlusBottleneckTest, GrowthAndLossBothCountAgainstWhatPasses)
{
    for (int packet = 1; packet <= 100; ++packet)
    {
        Arrive(0.01, 0.002 * packet, packet % 10 == 0 ? 1 : 0);
    }
    EXPECT_NEAR(m_link.TakeLoad(m_now).passes, 0.8 * 10 / 11, 0.02);
}

TEST_F(EraPlusBottleneckTest, AQueueIsFullNearItsLongest)
{
    Arrive(1, 0.024); // so it is full from 0.8 * 24 - 4 = 15.2 ms
    Arrive(1, 0.015);
    EXPECT_FALSE(m_link.WasFullSince(1.5));
    Arrive(1, 0.017);
    EXPECT_TRUE(m_link.WasFullSince(2.5));
}

TEST_F(EraPlusBottleneckTest, AClockThatDriftsIsNoQueue)
{
    while (m_now < 300)
    {
        ASSERT_FALSE(HasQueueAt(150e-6 * m_now)) << m_now;
    }
}

TEST_F(EraPlusBottleneckTest, AQueueThatAYieldDoesNotMoveIsALongerRoute)
{
    for (const double later : {0.04, 0.03})
    {
        HasQueueAt(0.03);
        m_link.WatchQueue();
        HasQueueAt(later);
        m_link.DismissQueueIfStill();
        EXPECT_EQ(HasQueueAt(later), later != 0.03);
    }
}

} // namespace
