// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/bunch-probe.h"
#include "ns3/loss-window.h"
#include "ns3/tcp-equation.h"

#include <cmath>
#include <gtest/gtest.h>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

TEST(TcpEquation, GivesTheRateInAppendixCOfPuangpronpitagsThesis)
{
    EXPECT_NEAR(TcpFriendlyRate(512, MilliSeconds(50), 4.0 / 832), 1386939.5073, 1e-4);
}

TEST(TcpEquation, MatchesValuesWorkedByHand)
{
    // 8000 / (0.05 * (0.258199 + 12 * 0.193649 * 0.1 * 1.32))
    EXPECT_NEAR(TcpFriendlyRate(1000, MilliSeconds(50), 0.1), 283216, 1);
    EXPECT_NEAR(TcpFriendlyRate(1000, MilliSeconds(100), 0.01), 898658, 1);
    EXPECT_NEAR(TcpFriendlyRate(1000, MilliSeconds(100), 0.001), 3070749, 1);
    EXPECT_NEAR(TcpFriendlyLoss(1000, MilliSeconds(100), 898658), 0.01, 1e-7);
}

TEST(TcpEquation, HasNoBoundWithoutLoss)
{
    EXPECT_TRUE(std::isinf(TcpFriendlyRate(512, MilliSeconds(50), 0)));
}

TEST(BunchProbe, MeasuresAPair)
{
    BunchProbe probe(2);
    EXPECT_FALSE(probe.OnPacket(Seconds(1), 500, true, false));
    EXPECT_DOUBLE_EQ(probe.OnPacket(MilliSeconds(1010), 500, false, false).value(), 400000);
}

TEST(BunchProbe, MeasuresALongerBunchFromItsFirstPacketToItsLast)
{
    BunchProbe probe(4);
    probe.OnPacket(MilliSeconds(0), 500, true, true);
    EXPECT_FALSE(probe.OnPacket(MilliSeconds(10), 500, false, false));
    EXPECT_FALSE(probe.OnPacket(MilliSeconds(30), 500, false, false));
    EXPECT_DOUBLE_EQ(probe.OnPacket(MilliSeconds(40), 500, false, false).value(), 300000);
}

TEST(BunchProbe, IgnoresABunchThatLacksAnyPacket)
{
    BunchProbe probe(2);
    EXPECT_FALSE(probe.OnPacket(MilliSeconds(10), 500, false, false));
    probe.OnPacket(MilliSeconds(100), 500, true, false);
    EXPECT_FALSE(probe.OnPacket(MilliSeconds(210), 500, false, true)); // of the next pair
}

TEST(LossWindow, CountsOverItsPeriodsAndThenForgets)
{
    LossWindow window(2);
    EXPECT_EQ(window.GetRatio(), 0);
    window.Add(6, 4);
    window.Advance();
    window.Add(30, 0);
    EXPECT_DOUBLE_EQ(window.GetRatio(), 0.1);
    window.Advance();
    EXPECT_EQ(window.GetRatio(), 0);
}

} // namespace
