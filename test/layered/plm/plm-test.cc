// SPDX-License-Identifier: GPL-2.0-only

#include "support/dumbbell.h"

#include "ns3/plm-controller.h"
#include "ns3/string.h"

using namespace ns3;
using namespace ns3::mcc;

namespace
{

class PlmControllerTest : public testing::Test
{
  protected:
    uint32_t Measure(double seconds, double rate)
    {
        m_plm.OnBunch(Seconds(seconds), rate);
        return m_plm.GetLevel();
    }

    void RiseTo49()
    {
        for (const double seconds : {0.0, 0.5, 1.0})
        {
            Measure(seconds, 1e6);
        }
    }

    /** @p packets arrive, the last of them after a gap. */
    uint32_t Lose(double seconds, int packets, uint32_t lost)
    {
        while (--packets > 0)
        {
            m_plm.OnPacket(Seconds(seconds), 0);
        }
        m_plm.OnPacket(Seconds(seconds), lost);
        return m_plm.GetLevel();
    }

    PlmController m_plm{LayerPlan::Equal(60, DataRate("20kbps")),
                        {Seconds(1), 3, 0.1, MilliSeconds(500)}};
};

TEST_F(PlmControllerTest, RisesAfterACheckPeriodToTheLevelStrictlyBelowTheSlowestPair)
{
    EXPECT_EQ(Measure(5.0, 1e6), 1);
    EXPECT_EQ(Measure(5.1, 500e3), 1);
    EXPECT_EQ(Measure(5.9, 1e6), 1);
    EXPECT_EQ(Measure(6.0, 1e6), 24);
}

TEST_F(PlmControllerTest, WaitsForThreePairs)
{
    EXPECT_EQ(Measure(0, 1e6), 1);
    EXPECT_EQ(Measure(2, 1e6), 1);
    EXPECT_EQ(Measure(4, 1e6), 49);
}

TEST_F(PlmControllerTest, OneSlowPairCutsAtOnceAndBeginsANewPeriod)
{
    RiseTo49();
    EXPECT_EQ(Measure(1.5, 210e3), 10);
    for (const double seconds : {1.6, 2.0, 2.4})
    {
        EXPECT_EQ(Measure(seconds, 1e6), 10);
    }
    EXPECT_EQ(Measure(2.5, 1e6), 49);
    EXPECT_EQ(Measure(2.6, 19e3), 0);
}

TEST_F(PlmControllerTest, LossAboveATenthOfAtLeastTenPacketsCostsOneLayer)
{
    RiseTo49();
    EXPECT_EQ(Lose(1.1, 1, 50), 49); // opens the count
    EXPECT_EQ(Lose(1.2, 9, 1), 49);  // too few packets
    EXPECT_EQ(Lose(1.3, 9, 1), 49);  // 2 of 20
    EXPECT_EQ(Lose(1.4, 1, 1), 48);  // 3 of 22
}

TEST_F(PlmControllerTest, IsBlindToLossForHalfASecond)
{
    RiseTo49();
    Lose(1.1, 1, 1);
    EXPECT_EQ(Lose(1.1, 10, 10), 48);
    Lose(1.2, 1, 1);
    EXPECT_EQ(Lose(1.5, 10, 10), 48);
    EXPECT_EQ(Lose(1.6, 10, 10), 47);
}

TEST_F(PlmControllerTest, ACheckOrFiveSecondsEndALossCount)
{
    RiseTo49();
    Lose(1.1, 1, 1);
    EXPECT_EQ(Lose(6.1, 10, 10), 49);
    for (const double seconds : {6.2, 6.3, 6.4})
    {
        Measure(seconds, 1e6);
    }
    EXPECT_EQ(Lose(6.5, 10, 10), 49);
}

using PlmSessionTest = DumbbellTest;

// The expected figures are those of the authors' code in ns-2.35.
TEST_F(PlmSessionTest, SharesALinkWithTwoRenoFlowsOnlyBehindFairQueueing)
{
    for (const auto& [queue, limit, plmKbps, renoKbps, tolerance] :
         {std::tuple("fq", 20U, 97.9, 101.1, 0.1), std::tuple("droptail", 8U, 170.9, 53.8, 0.2)})
    {
        Restart(1);
        Build({DataRate("300kbps"), MilliSeconds(20), limit, queue});
        const Flow first = Add(FlowHelper("tcp"));
        const Flow plm = Add(FlowHelper("plm"), 20);
        const Flow second = Add(FlowHelper("tcp"), 60);
        Measure(100, 300);
        EXPECT_NEAR(Kbps(plm), plmKbps, tolerance * plmKbps) << queue;
        EXPECT_NEAR((Kbps(first) + Kbps(second)) / 2, renoKbps, tolerance * renoKbps) << queue;
    }
}

TEST_F(PlmSessionTest, TriesTheBaseLayerAgainAfterThirtySeconds)
{
    Build({DataRate("10kbps"), MilliSeconds(20), 20, "fq"});
    const Flow flow = Add(FlowHelper("plm"));
    Measure(0, 40);
    const auto& changes = Changes(flow);
    ASSERT_GE(changes.size(), 3);
    EXPECT_EQ(changes[1].level, 0);
    EXPECT_EQ(changes[2].level, 1);
    EXPECT_EQ(changes[2].at - changes[1].at, Seconds(30));
}

TEST_F(PlmSessionTest, GapsBetweenPairsRangeFromHalfToOneAndAHalfOfTheirMean)
{
    Build(MakeLink("1Mbps", 20));
    FlowHelper plm("plm");
    plm.SetAttribute("Layers", StringValue("equal:1:81920bps")); // ten pairs a second
    plm.SetAttribute("SendJitter", TimeValue(Time()));
    std::vector<double> times;
    Listen<uint32_t>(Add(plm).sender, "Sent", [&times](uint32_t) { times.push_back(Now()); });
    RunUntil(100);
    std::vector<double> gaps;
    for (size_t i = 2; i < times.size(); i += 2)
    {
        EXPECT_EQ(times[i - 2], times[i - 1]);
        gaps.push_back(times[i] - times[i - 1]);
    }
    EXPECT_NEAR(*std::min_element(gaps.begin(), gaps.end()), 0.0505, 0.0005);
    EXPECT_NEAR(*std::max_element(gaps.begin(), gaps.end()), 0.1495, 0.0005);
}

} // namespace
