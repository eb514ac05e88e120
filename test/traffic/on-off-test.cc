// SPDX-License-Identifier: GPL-2.0-only

#include "support/dumbbell.h"

#include "ns3/reno-controller.h"
#include "ns3/string.h"

#include <numeric>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

using testing::ElementsAre;
using testing::IsEmpty;

class OnOffTest : public DumbbellTest
{
  protected:
    static FlowHelper OnOff(const std::string& protocol, const char* on, const char* off)
    {
        FlowHelper helper(protocol);
        helper.SetAttribute("MeanOnTime", StringValue(on));
        helper.SetAttribute("MeanOffTime", StringValue(off));
        return helper;
    }

    /** The lengths of a CBR flow's on periods and of its off periods. */
    std::array<std::vector<double>, 2> MeasurePeriods(const FlowHelper& cbr, double seconds)
    {
        Build(MakeLink("10Mbps", 1));
        const Flow flow = Add(cbr);
        Measure(0, seconds);
        const auto& changes = m_recorder->Get(flow.sender).rates;
        std::array<std::vector<double>, 2> periods;
        for (size_t i = 1; i < changes.size(); ++i)
        {
            periods[changes[i - 1].rate > 0 ? 0 : 1].push_back(
                (changes[i].at - changes[i - 1].at).GetSeconds());
        }
        return periods;
    }

    static double ShareAbove(const std::vector<double>& values, double bound)
    {
        const auto count =
            std::count_if(values.begin(), values.end(), [bound](double x) { return x > bound; });
        return static_cast<double>(count) / static_cast<double>(values.size());
    }
};

TEST_F(OnOffTest, ExponentialPeriodsHaveTheirMeans)
{
    const auto [on, off] = MeasurePeriods(OnOff("cbr", "10ms", "30ms"), 200);
    EXPECT_NEAR(ShareAbove(on, 0.01), std::exp(-1), 0.02);
    EXPECT_NEAR(ShareAbove(on, 0.03), std::exp(-3), 0.01);
    EXPECT_NEAR(ShareAbove(off, 0.03), std::exp(-1), 0.02);
}

TEST_F(OnOffTest, ParetoPeriodsBeginAtAThirdOfTheMeanAndHaveAHeavyTail)
{
    FlowHelper cbr = OnOff("cbr", "30ms", "3ms");
    cbr.SetAttribute("PeriodDistribution", StringValue("Pareto"));
    const auto [on, off] = MeasurePeriods(cbr, 200);
    EXPECT_EQ(ShareAbove(on, 0.00999), 1);
    EXPECT_NEAR(ShareAbove(on, 0.04), 1.0 / 8, 0.015);
    EXPECT_NEAR(ShareAbove(on, 0.16), 1.0 / 64, 0.005);
    EXPECT_NEAR(ShareAbove(off, 0.004), 1.0 / 8, 0.015);
}

TEST_F(OnOffTest, CbrSendsWhatItTracesEvenInPeriodsShorterThanAPacketsTime)
{
    FlowHelper cbr = OnOff("cbr", "10ms", "30ms");
    cbr.SetAttribute("Rate", StringValue("0s:0bps,100s:204800bps"));
    const auto on = MeasurePeriods(cbr, 300)[0];
    const double seconds = std::accumulate(on.begin(), on.end(), 0.0);
    EXPECT_NEAR(seconds, 50, 3);

    Restart(1);
    Build(MakeLink("10Mbps", 1));
    const Flow flow = Add(cbr);
    Measure(0, 300);
    EXPECT_NEAR(Kbps(flow) * 300, 204.8 * seconds, 0.03 * 204.8 * seconds);
}

class EachOnOffTcp : public OnOffTest, public testing::WithParamInterface<const char*>
{
};

INSTANTIATE_TEST_SUITE_P(OnOff, EachOnOffTcp, testing::Values("tcp", "tcp-cubic"));

TEST_P(EachOnOffTcp, SendsInTheSamePeriodsAsCbrOfItsName)
{
    const auto [on, off] = MeasurePeriods(OnOff("cbr", "5s", "5s"), 60);
    Restart(1);
    m_kind = NetworkKind::STANDARD;
    Build(MakeLink("200kbps", 10, 5));
    const Flow flow = Add(OnOff(GetParam(), "5s", "5s"));
    std::vector<double> sent;
    Listen<uint32_t>(flow.sender, "Sent", [&sent](uint32_t) { sent.push_back(Now()); });
    RunUntil(60);
    const auto count = [&sent](double from, double to) {
        return static_cast<double>(std::lower_bound(sent.begin(), sent.end(), to) -
                                   std::lower_bound(sent.begin(), sent.end(), from));
    };
    ASSERT_GT(ShareAbove(off, 3), 0);
    double begin = 0;
    for (size_t i = 0; i < off.size(); begin += on[i] + off[i], ++i)
    {
        const double end = begin + on[i];
        EXPECT_GT(count(begin, end), 25 * (on[i] - 2)) << begin; // the link carries 49 a second
        EXPECT_LE(count(end + 2, end + off[i]), 0) << end;
    }
}

class PausedReno : public testing::Test
{
  protected:
    /** Segments 3 to 6 are out, the window is 4, and the timeout 0.2 s. */
    PausedReno()
    {
        m_reno.Open(Time());
        for (int ack = 0; ack <= 2; ++ack)
        {
            m_reno.OnAck(ack, Time());
        }
        m_reno.Pause();
    }

    RenoController m_reno{2000};
};

TEST_F(PausedReno, RepairsWhatIsInFlightAndThenRests)
{
    EXPECT_THAT(m_reno.OnAck(2, Time()), IsEmpty());
    EXPECT_THAT(m_reno.OnAck(2, Time()), IsEmpty());
    EXPECT_THAT(m_reno.OnAck(2, Time()), ElementsAre(3));
    EXPECT_THAT(m_reno.OnTimeout(Seconds(1)), ElementsAre(3));
    EXPECT_FALSE(m_reno.IsIdle());
    for (int copy = 0; copy < 5; ++copy)
    {
        EXPECT_THAT(m_reno.OnAck(6, Seconds(1)), IsEmpty());
    }
    EXPECT_TRUE(m_reno.IsIdle());
}

TEST_F(PausedReno, KeepsItsWindowOverAShortPause)
{
    m_reno.OnAck(6, Time());
    EXPECT_THAT(m_reno.Resume(MilliSeconds(200)), ElementsAre(7, 8, 9, 10));
    EXPECT_EQ(m_reno.GetDeadline(), MilliSeconds(400));
}

TEST_F(PausedReno, SlowStartsAfterALongPause)
{
    m_reno.OnAck(6, Time());
    EXPECT_THAT(m_reno.Resume(MilliSeconds(201)), ElementsAre(7, 8));
    EXPECT_THAT(m_reno.OnAck(7, MilliSeconds(210)), ElementsAre(9, 10));
}

} // namespace
