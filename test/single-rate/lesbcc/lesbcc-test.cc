// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/lesbcc-controller.h"
#include "ns3/lesbcc-send-times.h"

#include <gtest/gtest.h>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

/** Packets of 1,000 bytes at 1 Mb/s. Times are milliseconds. */
class LesbccTest : public testing::Test
{
  protected:
    /** Says whether it cut the rate. A sample of 100 ms leaves the RTT estimate as it began. */
    bool Nak(int now, ReceiverId receiver, int rtt = 100)
    {
        m_silence = m_lesbcc.OnNak(MilliSeconds(now), receiver, MilliSeconds(now - rtt));
        return m_silence.has_value();
    }

    void Increase(int times)
    {
        while (times-- > 0)
        {
            m_lesbcc.OnIncreaseDue(m_lesbcc.GetNextIncrease());
        }
    }

    double m_draw{0};
    std::optional<Time> m_silence;
    LesbccController m_lesbcc{Time(),
                              {DataRate("1Mbps"), 1, 0.5, 0.5, MilliSeconds(100)},
                              1000,
                              2e6,
                              [this] { return m_draw; }};
};

TEST_F(LesbccTest, GainsOnePacketARoundTripEachRoundTripUpToItsMaximum)
{
    Increase(2);
    EXPECT_DOUBLE_EQ(m_lesbcc.GetRate(), 1.16e6);
    EXPECT_EQ(m_lesbcc.GetNextIncrease(), MilliSeconds(300));
    Increase(1000);
    EXPECT_EQ(m_lesbcc.GetRate(), 2e6);
}

TEST_F(LesbccTest, TheInitialRttSetsTheGainUntilTheFirstNak)
{
    m_lesbcc = {Time(), {DataRate("1Mbps"), 1, 0.5, 0.5, MilliSeconds(500)}, 1000, 2e6, [] {
                    return 0.0;
                }};
    Increase(2);
    EXPECT_DOUBLE_EQ(m_lesbcc.GetRate(), 1.032e6); // twice 8,000 bits in 0.5 s
    EXPECT_EQ(m_lesbcc.GetNextIncrease(), MilliSeconds(1500));
}

TEST_F(LesbccTest, ACutBringsASilenceAndAnEpochWithoutCutsOrGains)
{
    // A sample of 180 ms makes the estimate 110 and the deviation 10.
    EXPECT_TRUE(Nak(1000, 1, 180));
    EXPECT_EQ(m_lesbcc.GetRate(), 500e3);
    EXPECT_EQ(m_silence, MilliSeconds(75));
    EXPECT_EQ(m_lesbcc.GetNextIncrease(), MilliSeconds(1225));
    EXPECT_FALSE(Nak(1224, 2, 110));
    EXPECT_TRUE(Nak(1225, 3, 110));
}

TEST_F(LesbccTest, IgnoresRttSamplesBelowHalfOfTheEstimate)
{
    Nak(1000, 1, 49);
    EXPECT_EQ(m_lesbcc.GetSmoothedRtt(), MilliSeconds(100));
    Nak(1000, 1, 60);
    EXPECT_EQ(m_lesbcc.GetSmoothedRtt(), MilliSeconds(95));
}

TEST_F(LesbccTest, AReceiversNaksWithinARoundTripAreOneEvent)
{
    m_draw = 1;
    EXPECT_FALSE(Nak(1000, 1));
    m_draw = 0;
    EXPECT_FALSE(Nak(1100, 1));
    EXPECT_TRUE(Nak(1101, 1));
}

TEST_F(LesbccTest, PassesEventsInProportionToTheWorstReceiversShare)
{
    m_draw = 0.45;
    EXPECT_TRUE(Nak(1000, 1));  // 1 of 1
    EXPECT_TRUE(Nak(2000, 2));  // 1 of 2
    EXPECT_FALSE(Nak(3000, 3)); // 1 of 3
    EXPECT_TRUE(Nak(4000, 3));  // 2 of 4
}

TEST_F(LesbccTest, CountsDecayByATenthEveryHundredIncreases)
{
    m_draw = 1;
    for (const ReceiverId receiver : {1, 2, 3})
    {
        Nak(1000, receiver);
    }
    Increase(100);
    m_draw = 0.51; // 1.9 of 3.7 passes, where 2 of 4 would not
    EXPECT_TRUE(Nak(20000, 1));
}

TEST(LesbccSendTimes, KnowOnlyPacketsThatWereSentAlsoAcrossTheWrap)
{
    LesbccSendTimes times;
    times.OnSent(Seconds(1), UINT32_MAX);
    times.OnSent(Seconds(2), 0);
    EXPECT_EQ(times.Find(UINT32_MAX), Seconds(1));
    EXPECT_EQ(times.Find(0), Seconds(2));
    EXPECT_FALSE(times.Find(1));
    EXPECT_FALSE(times.Find(UINT32_MAX - 1));
}

} // namespace
