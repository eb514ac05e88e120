// SPDX-License-Identifier: GPL-2.0-only

// Unless a test says otherwise, a round trip takes 100 ms and the path has room for any rate.

#include "support/tcp-path.h"

#include <numeric>
#include <random>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

using testing::DoubleNear;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pointwise;
using testing::SizeIs;

class LinuxTcpTest : public TcpPathTest
{
  protected:
    void LoseOnce(int64_t first, int64_t last)
    {
        m_isLost = [first, last](const LinuxSegment& segment) {
            return first <= segment.sequence && segment.sequence <= last && !segment.isRepeated;
        };
    }

    size_t CountSentInRound(int round) const
    {
        return ListTimes([round](const LinuxSegment& segment) {
                   return std::lround(segment.sentAt.GetSeconds() * 10) == round;
               })
            .size();
    }
};

TEST_F(LinuxTcpTest, BeginsWithTenSegmentsAndDoublesInEachRound)
{
    Open("reno");
    RunUntil(0.45);
    EXPECT_EQ(CountSentInRound(0), 1);
    EXPECT_EQ(CountSentInRound(1), 10);
    EXPECT_EQ(CountSentInRound(2), 20);
    EXPECT_EQ(CountSentInRound(3), 40);
    EXPECT_EQ(CountSentInRound(4), 80);
}

TEST_F(LinuxTcpTest, ASackForAllThatIsOutstandingIsProbedWithTheFirstSegment)
{
    Open("reno", 2);
    m_isLost = [](const LinuxSegment& segment) { return !segment.isRepeated; };
    At(0.15, [this] {
        LinuxAck forged{1, MilliSeconds(100)};
        forged.blocks.push_back({1, 3});
        m_tcp->OnAck(forged, Simulator::Now());
    });
    RunUntil(5);
    EXPECT_EQ(m_sent.at(3).segment.sequence, 1);
}

TEST_F(LinuxTcpTest, ATransferOfThirtyOneSegmentsTakesTheHandshakeAndThreeRounds)
{
    Open("cubic", 31);
    RunUntil(5);
    EXPECT_NEAR(m_doneAt, 0.4, 0.001);
    EXPECT_THAT(m_sent, SizeIs(32));
    EXPECT_EQ(m_tcp->GetDeadline(), Time::Max());
}

TEST_F(LinuxTcpTest, RepairsAllLossesOfAWindowInOneRoundAndReducesOnce)
{
    // Segments 31 to 70 leave at 0.3 s with a window of 40. Their ACKs come at 0.4 s.
    m_isLost = [](const LinuxSegment& s) {
        return !s.isRepeated && (s.sequence == 31 || s.sequence == 35 || s.sequence == 50);
    };
    Open("reno");
    RunUntil(0.55);
    EXPECT_THAT(ListRepeats(), Pointwise(DoubleNear(0.005), {0.4, 0.4, 0.4}));
    EXPECT_NEAR(m_tcp->GetWindow(), 20, 1);
}

TEST_F(LinuxTcpTest, FindsALostRetransmissionWithoutATimeout)
{
    m_isLost = [left = 2](const LinuxSegment& s) mutable { return s.sequence == 31 && left-- > 0; };
    Open("reno");
    RunUntil(0.65);
    EXPECT_THAT(ListRepeats(), Pointwise(DoubleNear(0.005), {0.4, 0.5}));
    EXPECT_NEAR(m_tcp->GetWindow(), 20, 1);
}

TEST_F(LinuxTcpTest, OneLaterSegmentProvesALossAfterAQuarterOfTheRtt)
{
    LoseOnce(9, 9);
    Open("reno", 10);
    RunUntil(2);
    EXPECT_THAT(ListRepeats(), ElementsAre(DoubleNear(0.225, 0.001)));
}

TEST_F(LinuxTcpTest, ProbesForALostTailAfterTwoRtts)
{
    LoseOnce(8, 10);
    Open("reno", 10);
    RunUntil(2);
    // The last ACK is at 0.2 s. The probe repeats segment 10, whose ACK shows the other two lost.
    // RFC 6937 then allows one segment for the one that has arrived.
    EXPECT_THAT(ListRepeats(), Pointwise(DoubleNear(0.001), {0.402, 0.502, 0.602}));
}

TEST_F(LinuxTcpTest, TimeoutsBeginAtTheRttAndTwoHundredMillisecondsAndDoubleUpToTwoMinutes)
{
    m_oneWay = 0.01;
    m_isLost = [](const LinuxSegment& segment) { return segment.sequence > 0; };
    Open("reno");
    RunUntil(500);
    const auto times = ListRepeats();
    std::vector<double> gaps(times.size());
    std::adjacent_difference(times.begin(), times.end(), gaps.begin());
    // The first follows the handshake (20 ms), the probe (42 ms) and a timeout (220 ms).
    EXPECT_THAT(
        gaps,
        Pointwise(DoubleNear(0.001),
                  {0.282, .44, .88, 1.76, 3.52, 7.04, 14.08, 28.16, 56.32, 112.64, 120., 120.}));
}

TEST_F(LinuxTcpTest, RepeatsItsHandshakeAfterOneTwoAndFourSeconds)
{
    m_isLost = [](const LinuxSegment& segment) { return segment.sentAt < Seconds(5); };
    Open("reno", 1);
    RunUntil(20);
    EXPECT_THAT(ListTimes([](const LinuxSegment& segment) { return segment.sequence == 0; }),
                Pointwise(DoubleNear(0.001), {0, 1, 3, 7}));
    EXPECT_NEAR(m_doneAt, 7.2, 0.001);
}

TEST_F(LinuxTcpTest, TakesBackATimeoutThatOnlyADelayHasCaused)
{
    m_detour = [](const LinuxSegment& segment) { return segment.sequence > 30 ? 1.0 : 0.0; };
    Open("reno");
    RunUntil(1.39);
    EXPECT_EQ(m_tcp->GetWindow(), 1);
    RunUntil(1.41); // the 40 segments of 0.3 s are acknowledged, and slow start goes on
    EXPECT_NEAR(m_tcp->GetWindow(), 80, 2);
}

TEST_F(LinuxTcpTest, TakesBackAFastRetransmitOfALateSegmentAndThenWaitsForTheNext)
{
    m_detour = [](const LinuxSegment& s) { return s.sequence % 50 == 31 ? 0.01 : 0.0; };
    Open("reno", 1000);
    RunUntil(5);
    EXPECT_THAT(ListRepeats(), SizeIs(1));
    EXPECT_LT(m_doneAt, 1.0); // 10 + 20 + ... + 640 segments take the handshake and 7 rounds
}

TEST_F(LinuxTcpTest, MarksHalveTheWindowOnceARoundWithoutARetransmission)
{
    m_isMarked = [](const LinuxSegment& s) { return s.sequence >= 31 && s.sequence <= 60; };
    Open("reno");
    RunUntil(0.75);
    EXPECT_THAT(ListRepeats(), IsEmpty());
    EXPECT_THAT(ListTimes([](const LinuxSegment& s) { return s.hasReduced; }), SizeIs(1));
    EXPECT_NEAR(m_tcp->GetWindow(), 22, 1); // half of 40, and two rounds of growth
}

TEST_F(LinuxTcpTest, NeitherItsCapNorAPauseLetsAnUnusedWindowGrow)
{
    Open("reno", INT64_MAX, 40);
    EXPECT_NEAR(MeasureRate(1.02, 11.02), 400, 4);
    EXPECT_LE(m_tcp->GetWindow(), 82);

    m_tcp->SetPaused(true);
    RunUntil(20);
    m_sent.clear();
    m_tcp->SetPaused(false);
    Pump();
    EXPECT_THAT(m_sent, SizeIs(10));
}

TEST_F(LinuxTcpTest, BbrKeepsADeepQueueUnderTwoProducts)
{
    m_rate = 1000; // so the product is 100 segments
    Open("bbr");
    RunUntil(3);
    EXPECT_LT(m_longestQueue, 200); // the start puts 2.89 products in flight
    m_longestQueue = 0;
    EXPECT_GT(MeasureRate(3, 33), 950);
    EXPECT_LT(m_longestQueue, 50);
}

class EachControlTest : public TcpPathTest, public testing::WithParamInterface<std::string>
{
};

TEST_P(EachControlTest, KeepsItsRateWhenSegmentsAreReorderedByAnEighthOfTheRtt)
{
    m_rate = 2000;
    m_limit = 200;
    m_detour = [random = std::mt19937(1)](const LinuxSegment&) mutable {
        return std::uniform_real_distribution(0.0, 0.1 / 8)(random);
    };
    Open(GetParam());
    EXPECT_GT(MeasureRate(5, 25), 0.8 * m_rate);
}

TEST_P(EachControlTest, RecoversFromABlackoutOfNinetySeconds)
{
    m_rate = 200;
    m_limit = 20;
    m_isLost = [](const LinuxSegment&) { return Now() > 10 && Now() < 100; };
    Open(GetParam());
    EXPECT_EQ(MeasureRate(11, 100), 0);
    // The timeout is from 0.3 to 0.45 s, so the first that finds the path is before 10 + 0.35 *
    // 511.
    EXPECT_GT(MeasureRate(200, 220), 0.9 * m_rate);
}

TEST_P(EachControlTest, DeliversEverySegmentThroughHeavyLossAndDisorderBothWays)
{
    std::mt19937 random(7);
    m_rate = 500;
    m_limit = 30;
    m_isLost = [&random](const LinuxSegment&) { return random() % 10 == 0; };
    m_isAckLost = [&random] { return random() % 10 == 0; };
    m_isMarked = [&random](const LinuxSegment&) { return random() % 50 == 0; };
    m_detour = [&random](const LinuxSegment&) { return random() % 20 == 0 ? 0.7 : 0.0; };
    Open(GetParam(), 3000);
    RunUntil(2000);
    EXPECT_EQ(m_delivered, 3000);
    EXPECT_TRUE(m_tcp->IsDone());
}

INSTANTIATE_TEST_SUITE_P(Linux, EachControlTest, testing::Values("reno", "cubic", "bbr"));

} // namespace
