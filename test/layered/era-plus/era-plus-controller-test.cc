// SPDX-License-Identifier: GPL-2.0-only

// Expected values are worked out by hand from the rules in docs/protocols/era-plus.md.

#include "ns3/era-plus-controller.h"

#include <gtest/gtest.h>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

/**
 * Layers of 20 kb/s on a link of 1 Mb/s, where a packet of 500 bytes takes 4 ms. Without a queue,
 * one way takes 50 ms. The receiver's clock, which differs from the sender's, begins at the
 * parameter's seconds.
 */
class EraPlusControllerTest : public testing::TestWithParam<int>
{
  protected:
    /** What each packet meets. */
    struct Path
    {
        int queueMilliseconds{0};
        /** Packets that are lost, before one packet in every so many. */
        uint32_t lost{0};
        uint32_t every{1};
    };

    static constexpr Path EMPTY{0, 0, 1};
    static constexpr Path QUEUE{20, 0, 1};
    static constexpr Path LONG_QUEUE{30, 0, 1};

    /** A pair answers the first join after 100 ms. */
    void Start(EraPlusController::Part without = EraPlusController::NOTHING, uint32_t layers = 100)
    {
        m_settings.without = without;
        m_era.emplace(LayerPlan::Equal(layers, DataRate("20kbps")), m_settings);
        m_now = Time();
        LayeredArrival pair = MakeArrival(MilliSeconds(-5), 0);
        pair.header.channel = 0;
        pair.sinceJoin = MilliSeconds(100);
        pair.bunchRate = 1e6;
        m_era->OnPacket(pair);
        m_era->Decide(Seconds(GetParam()));
    }

    /** Start, and reach 0.97 of the capacity. */
    void Fill(EraPlusController::Part without = EraPlusController::NOTHING)
    {
        Start(without);
        ASSERT_EQ(Pass(12, EMPTY), 48);
    }

    /** The level after @p seconds with a packet every 10 ms, or with none if there is no @p path.
     */
    uint32_t Pass(double seconds, const std::optional<Path>& path)
    {
        for (const Time end = m_now + Seconds(seconds); m_now < end;)
        {
            for (int packet = 0; path && packet < 25; ++packet)
            {
                LayeredArrival arrival =
                    MakeArrival(m_now + MilliSeconds(5 + 10 * packet), path->queueMilliseconds);
                arrival.lost = ++m_packets % path->every == 0 ? path->lost : 0;
                m_era->OnPacket(arrival);
            }
            m_now += MilliSeconds(250);
            m_era->Decide(m_now + Seconds(GetParam()));
        }
        return m_era->GetLevel();
    }

    bool IsCompetingAfter(double seconds, const Path& path)
    {
        Pass(seconds, path);
        return m_era->GetLossEventRate().has_value();
    }

    EraPlusController::Settings m_settings{0.04, 0.88, Seconds(2)};
    std::optional<EraPlusController> m_era;

  private:
    static LayeredArrival MakeArrival(Time time, int queueMilliseconds)
    {
        LayeredArrival arrival{{0, false, 1, 0, time - MilliSeconds(50 + queueMilliseconds)}, 500};
        arrival.time = time + Seconds(GetParam());
        return arrival;
    }

    Time m_now;
    uint32_t m_packets{0};
};

TEST_P(EraPlusControllerTest, JumpsFromTheBaseLayerToWhatIsFree)
{
    Start();
    EXPECT_EQ(m_era->GetLevel(), 1);
    EXPECT_EQ(Pass(0.25, EMPTY), 42); // (25 / 28)^1.5 = 0.844, as 3 are taken to have waited
}

TEST_P(EraPlusControllerTest, GrowsEverFasterUpToATenthOfTheCapacityASecond)
{
    Start(EraPlusController::FREE_RATE);
    EXPECT_EQ(Pass(3, EMPTY), 9);  // 20 + 1.875 * (1 + ... + 13) = 190.6 kb/s
    EXPECT_EQ(Pass(2, EMPTY), 19); // 200 more
}

TEST_P(EraPlusControllerTest, StopsShortOfTheCapacityAndAtTheTopLayer)
{
    Start();
    EXPECT_EQ(Pass(30, EMPTY), 48);
    Start(EraPlusController::NOTHING, 10);
    EXPECT_EQ(Pass(30, EMPTY), 10);
    EXPECT_EQ(Pass(0.25, QUEUE), 8); // 0.88 * 0.92 of those layers, not of the link
}

TEST_P(EraPlusControllerTest, YieldsToAQueueAgainOnceALeaveMustHaveTakenEffect)
{
    // It holds for the leave latency, two decisions and a round trip of over 0.1 s.
    for (const double latency : {2, 0})
    {
        m_settings.maxLeaveLatency = Seconds(latency);
        Fill();
        EXPECT_EQ(Pass(0.25, QUEUE), 39); // 20 ms in 0.25 s let 0.92 pass: 0.88 * 0.92 * 970 kb/s
        EXPECT_EQ(Pass(latency + 0.5, LONG_QUEUE), 39);
        EXPECT_EQ(Pass(0.25, LONG_QUEUE), 34);
    }
}

TEST_P(EraPlusControllerTest, AYieldCostsALayerUntilThePathIsCalm)
{
    m_settings.decrease = 1;
    Start(EraPlusController::FREE_RATE);
    ASSERT_EQ(Pass(1.75, EMPTY), 4); // 87.5 kb/s, of which 0.92 would still hold four layers
    EXPECT_EQ(Pass(0.25, QUEUE), 3);
    EXPECT_EQ(Pass(0.75, EMPTY), 3);
    EXPECT_EQ(Pass(0.25, EMPTY), 4);
}

TEST_P(EraPlusControllerTest, AQueueIsNoCongestionIfItIsShortOrThatPartIsLeftOut)
{
    Fill();
    EXPECT_EQ(Pass(5, Path{15}), 48); // under four packets
    Fill(EraPlusController::STANDING_QUEUE);
    EXPECT_EQ(Pass(5, QUEUE), 48);
}

TEST_P(EraPlusControllerTest, LossWithoutAQueueIsNoCongestionUnlessItIsHeavy)
{
    Fill();
    EXPECT_EQ(Pass(10, Path{0, 1, 50}), 48);
    Fill();
    EXPECT_EQ(Pass(0.25, Path{0, 2}), 12); // 50 are lost beside the 50 of the last half second
}

TEST_P(EraPlusControllerTest, CompetesAtTheLevelNearestToTcpsRate)
{
    // At a loss of 1% and 130 ms, the equation with a timeout of 260 ms gives 11.72 packets a round
    // trip, or 361 kb/s. CUBIC's gives less.
    Fill(EraPlusController::SAWTOOTH);
    EXPECT_EQ(Pass(28, Path{30, 1, 99}), 18);
    EXPECT_NEAR(m_era->GetLossEventRate().value(), 0.01, 1e-4);
}

TEST_P(EraPlusControllerTest, NeverCompetesIfThatPartIsLeftOut)
{
    for (const auto without : {EraPlusController::NOTHING, EraPlusController::COMPETING})
    {
        Fill(without);
        EXPECT_EQ(IsCompetingAfter(10, Path{0, 1, 50}), without == EraPlusController::NOTHING);
    }
}

TEST_P(EraPlusControllerTest, TheRoundTripIsTheJoinsAnswerPlusTheQueueSince)
{
    Start();
    EXPECT_NEAR(m_era->GetRtt().GetSeconds(), 0.1, 1e-6);
    Pass(30, QUEUE);
    EXPECT_NEAR(m_era->GetRtt().GetSeconds(), 0.12, 1e-4);
}

TEST_P(EraPlusControllerTest, FallsToTheBaseLayerAfterASilenceOfASecondAndTenPackets)
{
    Fill();
    EXPECT_EQ(Pass(1, std::nullopt), 48); // ten packets take 42 ms more
    EXPECT_EQ(Pass(0.25, std::nullopt), 1);
}

INSTANTIATE_TEST_SUITE_P(AnyClock, EraPlusControllerTest, testing::Values(1, 4096, -4096));

} // namespace
