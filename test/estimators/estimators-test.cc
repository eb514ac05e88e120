// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/bunch-probe.h"
#include "ns3/loss-window.h"
#include "ns3/nack-backoff.h"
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

TEST(TcpEquation, TakesAnyTimeout)
{
    // 8000 / (0.05 * 0.258199 + 1 * 3 * 0.193649 * 0.1 * 1.32)
    EXPECT_NEAR(TcpRateWithTimeout(1000, 0.05, 1, 0.1), 89291, 1);
    EXPECT_NEAR(TcpRateWithTimeout(1000, 0.05, 0.2, 0.1), 283216, 1);
}

TEST(TcpEquation, HasNoBoundWithoutLoss)
{
    EXPECT_TRUE(std::isinf(TcpFriendlyRate(512, MilliSeconds(50), 0)));
    EXPECT_TRUE(std::isinf(TcpRateWithTimeout(512, 0.05, 1, 0)));
}

TEST(NackBackoff, HasTheDistributionOfRfc5401)
{
    // A draw u waits ln(1 + u * (e^L - 1)) / L of the longest time, where L is ln(size) + 1.
    const NackBackoff large(10000); // L = 10.21034, and e^L = 27182.8
    EXPECT_EQ(large.GetWait(Seconds(2), 0), Time());
    EXPECT_NEAR(large.GetWait(Seconds(2), 0.0001).GetSeconds(), 2 * 1.31324 / 10.21034, 1e-5);
    EXPECT_NEAR(large.GetWait(Seconds(2), 0.5).GetSeconds(), 2 * 9.51723 / 10.21034, 1e-5);
    EXPECT_EQ(large.GetWait(Seconds(2), 1), Seconds(2));
    EXPECT_NEAR(NackBackoff(1).GetWait(Seconds(1), 0.5).GetSeconds(), 0.62011, 1e-5);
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
