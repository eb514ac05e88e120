// SPDX-License-Identifier: GPL-2.0-only

#include "support/star-session.h"

#include "ns3/mcc-receivers.h"

using namespace ns3;
using namespace ns3::mcc;

namespace
{

using Spans = std::vector<std::pair<double, double>>;

class ChurnTest : public StarSessionTest
{
  protected:
    Flow Make(const std::string& protocol, size_t receivers = 1)
    {
        Restart(1);
        return Build(FlowHelper(protocol), std::vector(receivers, MakeLink("1Mbps", 5)));
    }

    static Spans ListVisits(const Flow& flow, size_t receiver = 0)
    {
        Spans spans;
        for (const auto& [from, to] : flow.receivers[receiver]->GetVisits())
        {
            spans.emplace_back(from.GetSeconds(), to.GetSeconds());
        }
        return spans;
    }
};

TEST_F(ChurnTest, BeginsWithAVisitAtTheJoinAndEndsWithTheLeaveOrTheRun)
{
    const Flow flow = Make("plm", 3);
    flow.receivers[0]->SetStartTime(Seconds(2));
    flow.receivers[0]->SetStopTime(Seconds(20));
    flow.receivers[1]->SetStopTime(Seconds(8));
    Churn{Seconds(5), Seconds(3), Churn::CONSTANT}.Install(flow, Seconds(25));
    EXPECT_EQ(ListVisits(flow, 0), (Spans{{2, 7}, {10, 15}, {18, 20}}));
    EXPECT_EQ(ListVisits(flow, 1), (Spans{{0, 5}}));
    EXPECT_EQ(ListVisits(flow, 2), (Spans{{0, 5}, {8, 13}, {16, 21}, {24, 29}}));
}

TEST_F(ChurnTest, LengthsHaveTheirDistributionAndGiveThePresence)
{
    // The medians are ln 2 means, and (2.5 - 1) / 2.5 * 2^(1 / 2.5) means.
    for (const auto& [distribution, median] :
         {std::pair{Churn::EXPONENTIAL, 17.33}, {Churn::PARETO, 19.79}})
    {
        const Flow flow = Make("plm");
        Churn{Seconds(25), Seconds(10), distribution, 2.5}.Install(flow, Seconds(350000));
        const Spans visits = ListVisits(flow);
        double present = 0;
        double shorter = 0;
        for (const auto& [from, to] : visits)
        {
            present += to - from;
            shorter += to - from < median ? 1 : 0;
        }
        EXPECT_NEAR(present / 350000, 25.0 / 35, 0.01);
        EXPECT_NEAR(shorter / static_cast<double>(visits.size()), 0.5, 0.02);
    }
}

TEST_F(ChurnTest, VisitsDependNeitherOnTheProtocolNorOnOtherReceivers)
{
    const Churn churn{Seconds(5), Seconds(3)};
    const Flow first = Make("era", 2);
    churn.Install(first, Seconds(100));
    const Spans visits = ListVisits(first, 1);
    EXPECT_NE(ListVisits(first, 0), visits);

    const Flow second = Make("linux-cubic", 3);
    churn.Install(second, Seconds(100));
    EXPECT_EQ(ListVisits(second, 1), visits);
}

TEST_F(ChurnTest, RefusesWhatCannotWork)
{
    const Churn churn{Seconds(5), Seconds(3)};
    EXPECT_DEATH(churn.Install(Make("tcp"), Seconds(9)), "cannot come back");
    EXPECT_DEATH(churn.Install(Make("plm"), Time::Max()), "the time at which the run ends");
    EXPECT_DEATH((Churn{Seconds(5), Time()}.Install(Make("plm"), Seconds(9))), "1 ms or more");
    const Flow flow = Make("plm");
    RunUntil(1);
    EXPECT_DEATH(churn.Install(flow, Seconds(9)), "before its receivers run");
}

} // namespace
