// SPDX-License-Identifier: GPL-2.0-only

#include "support/dumbbell.h"

#include <cmath>
#include <stdexcept>

using namespace ns3;
using namespace ns3::mcc;
using testing::ElementsAre;
using testing::IsNan;

namespace
{

/** A flow whose receiver is there until 4 s and from 6 s, with windows of 0 to 8 and 4 to 6 s. */
class OwnMetricTest : public DumbbellTest
{
  protected:
    OwnMetricTest()
    {
        Build(MakeLink("1Mbps", 20));
        const Flow flow = Add(FlowHelper("cbr"));
        m_end = flow.receivers[0];
        m_end->SetStopTime(Seconds(4));
        m_end->AddVisit(Seconds(6));
        m_recorder = std::make_unique<Recorder>(
            std::vector<Window>{{Time(), Seconds(8)}, {Seconds(4), Seconds(6)}});
        m_recorder->Add(flow);
    }

    /** Gives a gauge the values 10, 40 and 100, at 1 s, 3.5 s and 7 s. */
    const MetricRecord& SetThrice(const std::string& name, MetricStatistic statistic)
    {
        const MetricGauge gauge(*m_end, name, "A number", "", statistic);
        At(1, [gauge] { gauge.Set(10); });
        At(3.5, [gauge] { gauge.Set(40); });
        At(3.75, [this] { m_recorder->Get(m_end); }); // a look in between changes nothing
        At(7, [gauge] { gauge.Set(100); });
        RunUntil(8);
        return m_recorder->Get(m_end).metrics.back();
    }

    Ptr<FlowReceiver> m_end;
};

TEST_F(OwnMetricTest, AGaugeHoldsItsValueUntilTheNextOrTheEndOfTheVisit)
{
    const MetricRecord& metric = SetThrice("held", MetricStatistic::TIME_MEAN);
    EXPECT_THAT(metric.windows, ElementsAre((2.5 * 10 + 0.5 * 40 + 1 * 100) / 4, IsNan()));
    EXPECT_THAT(metric.seconds, ElementsAre(IsNan(), 10, 10, 25, IsNan(), IsNan(), IsNan(), 100));
}

TEST_F(OwnMetricTest, EachSampleCountsOnce)
{
    const MetricRecord& metric = SetThrice("sampled", MetricStatistic::SAMPLE_MEAN);
    EXPECT_THAT(metric.windows, ElementsAre(50, IsNan()));
    EXPECT_THAT(metric.seconds,
                ElementsAre(IsNan(), 10, IsNan(), 40, IsNan(), IsNan(), IsNan(), 100));
}

TEST_F(OwnMetricTest, APercentileIsOfWindowsAlone)
{
    const MetricRecord& metric = SetThrice("ranked", MetricStatistic::P95);
    EXPECT_THAT(metric.windows, ElementsAre(testing::DoubleNear(100, 1), IsNan()));
    EXPECT_THAT(metric.seconds, testing::IsEmpty());
}

TEST_F(OwnMetricTest, ACounterIsSummedAndIsZeroIfNothingHappens)
{
    const MetricCounter idle(*m_end, "idle", "Nothing");
    for (const double seconds : {0.5, 0.75, 2.0})
    {
        At(seconds, [this, seconds] { MetricCounter(*m_end, "busy", "Work").Add(4 * seconds); });
    }
    RunUntil(8);
    EXPECT_EQ(m_end->GetMetrics().size(), 2);
    EXPECT_EQ(m_recorder->GetMetric(m_end, "busy"), 13);
    EXPECT_EQ(m_recorder->GetMetric(m_end, "busy", 1), 0);
    EXPECT_EQ(m_recorder->GetMetric(m_end, "idle"), 0);
    EXPECT_THAT(m_recorder->Get(m_end).metrics.at(1).seconds, ElementsAre(5, 0, 8));
}

TEST_F(OwnMetricTest, OnlyTheTimeAsAMemberCountsAndAVisitsEndBelongsToIt)
{
    const MetricCounter events(*m_end, "events", "Events");
    const MetricGauge charge(*m_end, "charge", "Charge");
    Listen<bool>(m_end, "Visit", [events](bool isRunning) { events.Add(isRunning ? 1 : 10); });
    At(1, [charge] { charge.Set(100); });
    At(5, [events, charge] {
        events.Add(100);
        charge.Set(50);
    });
    RunUntil(8);
    EXPECT_EQ(m_recorder->GetMetric(m_end, "charge"), (3 * 100 + 2 * 50) / 5);
    EXPECT_THAT(m_recorder->GetMetric(m_end, "charge", 1), IsNan());
    EXPECT_THAT(m_recorder->Get(m_end).metrics.at(1).seconds, ElementsAre(1, 0, 0, 10, 0, 0, 1));
}

TEST_F(OwnMetricTest, AMistakeGetsAMessage)
{
    const MetricGauge gauge(*m_end, "backlog", "Backlog", "packets");
    EXPECT_DEATH(m_recorder->GetMetric(m_end, "backlgo"), "no metric named backlgo.* backlog");
    EXPECT_DEATH(MetricCounter(*m_end, "backlog", "Backlog", "packets"), "declared twice");
    for (const char* name : {"", "Backlog", "2nd", "a,b"})
    {
        EXPECT_DEATH(MetricGauge(*m_end, name, "Bad"), "a metric cannot be named");
    }
    EXPECT_THAT([&] { gauge.Set(std::nan("")); },
                testing::ThrowsMessage<std::range_error>(testing::HasSubstr("backlog of nan")));
    EXPECT_THROW(MetricGauge(*m_end, "wait", "Wait", "s", MetricStatistic::P95).Set(-1),
                 std::range_error);
}

} // namespace
