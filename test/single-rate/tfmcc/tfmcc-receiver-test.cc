// SPDX-License-Identifier: GPL-2.0-only

// Section numbers are those of RFC 4654. Packets have 1,000 bytes, and times are milliseconds.

#include "support/loss-finder.h"

#include "ns3/tfmcc-receiver.h"

#include <gtest/gtest.h>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

constexpr ReceiverId SELF = 5;

/** Packet n arrives at 10n ms. The sender's clock is far behind, and the maximum RTT is 500 ms. */
class TfmccPathTest : public testing::Test
{
  protected:
    void Receive(uint32_t from, uint32_t to)
    {
        for (uint32_t sequence = from; sequence <= to; ++sequence)
        {
            Arrive(sequence, {});
        }
    }

    /** A packet that echoes our report of @p rtt ago. */
    int64_t Echo(uint32_t sequence, int rtt, bool isClr = false)
    {
        TfmccData data;
        data.receiver = SELF;
        data.isClr = isClr;
        data.echo = 10 * sequence - rtt;
        return Arrive(sequence, data);
    }

    int64_t Arrive(uint32_t sequence, TfmccData data, uint32_t lateness = 0)
    {
        data.maxRtt = MilliSeconds(500);
        data.timestamp = 10 * sequence - 123456;
        const Time now = MilliSeconds(10 * sequence + lateness);
        m_path.OnData(now, sequence, 1000, data, m_losses.OnPacket(now, sequence));
        return m_path.GetRtt().GetMilliSeconds();
    }

    TfmccReport Report() const
    {
        return m_path.MakeReport(Seconds(100)).value();
    }

    LossFinder m_losses{3};
    TfmccPath m_path{SELF, *CreateObject<TfmccReceiver>()};
};

TEST_F(TfmccPathTest, HasNoLossRateBeforeALossAndThenThatOfItsSeed)
{
    Receive(1, 99);
    EXPECT_EQ(m_path.GetLossRate(), 0);
    Receive(101, 103);
    // 49 of the 50 packets of a round trip came, and p = 1.5 / 49^2 (5.6).
    EXPECT_NEAR(m_path.GetLossRate(), 1.5 / (49 * 49), 1e-6);
}

TEST_F(TfmccPathTest, BeginsWithTheMaximumRttAndWantsTwiceWhatItReceives)
{
    EXPECT_EQ(Arrive(1, {}), 500);
    EXPECT_FALSE(m_path.MakeReport(Time()));
    Receive(2, 300);
    EXPECT_DOUBLE_EQ(Report().rate, 2 * 800e3);
    EXPECT_FALSE(Report().hasRtt || Report().hasLoss);
    EXPECT_EQ(Report().timestamp - Report().echo, 123456); // the time held is added
}

TEST_F(TfmccPathTest, TakesTheFirstRttAsItIsAndSmoothsLaterOnes)
{
    EXPECT_EQ(Echo(100, 100), 100);
    EXPECT_EQ(Echo(101, 200), 150);
    EXPECT_EQ(Echo(102, 250, true), 160);
}

TEST_F(TfmccPathTest, FollowsOneWayDelaysBetweenMeasurementsWithoutKeepingThem)
{
    Echo(100, 100);
    EXPECT_EQ(Arrive(101, {}), 100);
    EXPECT_EQ(Arrive(102, {}, 70), 170);
    EXPECT_EQ(Echo(110, 100), 100);
}

TEST_F(TfmccPathTest, SeedsItsHistoryFromTheReceiveRateAndCorrectsItWithTheFirstRtt)
{
    Receive(1, 200);
    Receive(202, 204);
    // 49 packets in 500 ms make an interval of 49^2 / 1.5. The full equation is 0.6% below that.
    EXPECT_TRUE(Report().hasLoss);
    EXPECT_NEAR(Report().rate, 784e3 * 0.9944, 100);
    Echo(205, 250);
    // A quarter of the interval at half of the RTT: 2.2% below.
    EXPECT_NEAR(Report().rate, 784e3 * 0.978, 100);
}

TEST_F(TfmccPathTest, ClearsTheLossFlagAfterTenRttsWithoutData)
{
    Receive(1, 200);
    Receive(202, 204);
    Arrive(205, {}, 4980);
    EXPECT_TRUE(Report().hasLoss);
    Arrive(206, {}, 9980);
    EXPECT_FALSE(Report().hasLoss);
}

/** The maximum RTT is 100 ms, so a round takes 600. A draw of 0.99 is x = 0.01: half a round. */
class TfmccTimerTest : public testing::Test
{
  protected:
    double Arrive(int now)
    {
        m_timer.OnData(MilliSeconds(now), m_data, m_view);
        return m_timer.GetDue() ? std::round(m_timer.GetDue()->GetSeconds() * 1000) : NONE;
    }

    /** Packets come until the report is due. */
    double FindDue(int from)
    {
        for (int now = from; now < from + 2000; now += 10)
        {
            if (const double due = Arrive(now); due != NONE)
            {
                return due;
            }
        }
        return NONE;
    }

    static constexpr double NONE = -1;
    double m_draw{0.99};
    TfmccData m_data{TfmccData::HIGHEST_RATE, MilliSeconds(100)};
    TfmccReportTimer::View m_view{MilliSeconds(50), 700e3, 1e6};
    TfmccReportTimer m_timer{Time(), SELF, {0}, [this] { return m_draw; }};
};

TEST_F(TfmccTimerTest, IsDrawnAnewForEachRoundAlsoAcrossTheWrap)
{
    m_data.round = 255;
    EXPECT_EQ(FindDue(0), 300);
    m_data.round = 0;
    m_draw = 0;
    EXPECT_EQ(FindDue(250), 850);
    m_data.round = 255; // a late packet
    EXPECT_EQ(Arrive(800), 850);
    m_timer.OnReportSent(MilliSeconds(850), m_view.rtt);
    EXPECT_EQ(FindDue(860), NONE);
}

TEST_F(TfmccTimerTest, ABiasLetsSlowReceiversReportSooner)
{
    m_timer = {Time(), SELF, {0.25}, [this] { return m_draw; }};
    m_view.desiredRate = 500e3;
    EXPECT_EQ(FindDue(0), 225);
    m_view.desiredRate = 900e3;
    ++m_data.round;
    EXPECT_EQ(FindDue(1000), 1375);
}

TEST_F(TfmccTimerTest, IsCancelledByALowerSuppressionRateUnlessTheRttIsTooLong)
{
    FindDue(0);
    m_data.suppressionRate = 701e3;
    EXPECT_EQ(Arrive(210), 300);
    m_data.suppressionRate = 699e3;
    m_view.rtt = MilliSeconds(101);
    EXPECT_EQ(Arrive(220), 300);
    m_view = {MilliSeconds(100), 100e3, 1e6}; // its rate at the round's start still counts
    EXPECT_EQ(FindDue(230), NONE);
}

TEST_F(TfmccTimerTest, StretchesWithTheMaximumRttAndWaitsOutGapsInTheData)
{
    EXPECT_EQ(Arrive(0), NONE);
    EXPECT_EQ(FindDue(1100), 1300);
    m_data.maxRtt = MilliSeconds(200);
    EXPECT_EQ(Arrive(1250), 1350);
}

TEST_F(TfmccTimerTest, TheClrReportsOnceARoundTripWhateverIsSuppressedUntilItIsReplaced)
{
    m_data = {100, MilliSeconds(100), 0, 0, SELF, true};
    int reports = 0;
    for (int now = 1000; now < 2000; now += 20)
    {
        if (Arrive(now) == now)
        {
            m_timer.OnReportSent(MilliSeconds(now), m_view.rtt);
            ++reports;
        }
    }
    EXPECT_EQ(reports, 20);
    m_data.receiver = SELF + 1;
    EXPECT_EQ(FindDue(2000), NONE);
}

} // namespace
