// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/era-controller.h"

#include <gtest/gtest.h>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

EraAnnouncement
MakeSession()
{
    EraAnnouncement session;
    session.packetSize = 512;
    session.bunchLength = 2;
    session.adaptationInterval = Seconds(1);
    session.layers = LayerPlan::Equal(100, DataRate("20kbps"));
    return session;
}

class EraControllerTest : public testing::Test
{
  protected:
    void Measure(double rate, int bunches = 3)
    {
        while (bunches-- > 0)
        {
            m_era.OnBunch(rate);
        }
    }

    void Receive(int packets, uint32_t lost = 0)
    {
        m_era.OnPacket(lost);
        while (--packets > 0)
        {
            m_era.OnPacket(0);
        }
    }

    uint32_t EndInterval(int rttMilliseconds = 100)
    {
        m_era.OnInterval(MilliSeconds(rttMilliseconds));
        return m_era.GetLevel();
    }

    // Loss is counted over two intervals, and the third hopeless one ends the session.
    EraController m_era{MakeSession(), {3, Seconds(2), 3}};
};

TEST_F(EraControllerTest, FollowsTheTraceInAppendixC)
{
    Measure(399999.99999999895, 17);
    EXPECT_EQ(EndInterval(50), 20);
    Receive(828, 4);
    Measure(400000.0000000163, 12);
    Measure(200000.00000000815, 1);
    EXPECT_EQ(EndInterval(50), 10);
}

TEST_F(EraControllerTest, CutsAtOnceButRisesOnlyAfterAWholeGoodInterval)
{
    Measure(400e3);
    EXPECT_EQ(m_era.GetLevel(), 1);
    EndInterval();
    Measure(210e3, 1);
    EXPECT_EQ(m_era.GetLevel(), 10);
    Measure(400e3);
    EXPECT_EQ(EndInterval(), 10);
    Measure(400e3);
    EXPECT_EQ(EndInterval(), 20);
}

TEST_F(EraControllerTest, WaitsForEnoughBunchesWhenNothingIsLost)
{
    Measure(300e3, 2);
    EXPECT_EQ(EndInterval(), 1);
    Measure(400e3, 1);
    EXPECT_EQ(EndInterval(), 15);
}

// With 1% loss and 100 ms the equation gives 112.33 packets a second, or 460 kb/s.
TEST_F(EraControllerTest, KeepsToTheTcpRateWhileLossIsInTheWindow)
{
    Receive(99, 1);
    Measure(1e6);
    EXPECT_EQ(EndInterval(), 23);
    Measure(1e6);
    EXPECT_EQ(EndInterval(), 23);
    Measure(1e6);
    EXPECT_EQ(EndInterval(), 50);
}

TEST_F(EraControllerTest, RoundsTheLossWindowUpToWholeIntervals)
{
    for (const auto& [window, level] : {std::pair(1000, 50), std::pair(1001, 23)})
    {
        m_era = {MakeSession(), {3, MilliSeconds(window), 3}};
        Receive(99, 1);
        EndInterval();
        Measure(1e6);
        EXPECT_EQ(EndInterval(), level);
    }
}

TEST_F(EraControllerTest, TakesTheTcpRateAloneWhenBunchesAreLost)
{
    Receive(99, 1);
    Measure(100e3, 2);
    EXPECT_EQ(EndInterval(), 23);
}

TEST_F(EraControllerTest, FallsToTheBaseLayerWhenNothingArrivesAndWaitsThere)
{
    Measure(1e6);
    EXPECT_EQ(EndInterval(), 50);
    for (int interval = 0; interval < 10; ++interval)
    {
        EXPECT_EQ(EndInterval(), 1);
    }
    Measure(1e6);
    EXPECT_EQ(EndInterval(), 50);
}

TEST_F(EraControllerTest, SilenceCountsOnlyOnceThreeBunchesWereDue)
{
    // Two layers bring 2.5 packets an interval, and three bunches are 6.
    EraAnnouncement session = MakeSession();
    session.layers = LayerPlan::Equal(2, DataRate("5120bps"));
    m_era = {session, {3, Seconds(2), 3}};
    Measure(1e6);
    for (const uint32_t level : {2, 2, 2, 1})
    {
        EXPECT_EQ(EndInterval(), level);
    }
}

TEST_F(EraControllerTest, StopsAtTheTopLayer)
{
    Measure(1e9);
    EXPECT_EQ(EndInterval(), 100);
}

TEST_F(EraControllerTest, LeavesForGoodAPathSlowerThanTheBaseLayer)
{
    for (const uint32_t level : {1, 1, 0})
    {
        Measure(16e3);
        EXPECT_EQ(EndInterval(), level);
    }
    Measure(1e6);
    EXPECT_EQ(EndInterval(), 0);
}

TEST_F(EraControllerTest, LeavesAPathThatLosesMostPackets)
{
    for (const uint32_t level : {1, 1, 0})
    {
        Receive(4, 6);
        Measure(1e6);
        EXPECT_EQ(EndInterval(), level);
    }
}

TEST_F(EraControllerTest, StaysOnTheBaseLayerOfACrowdedPath)
{
    for (int interval = 0; interval < 10; ++interval)
    {
        Receive(7, 3); // the equation allows 8 kb/s
        Measure(1e6);
        EXPECT_EQ(EndInterval(), 1);
    }
}

} // namespace
