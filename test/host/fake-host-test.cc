// SPDX-License-Identifier: GPL-2.0-only

// Protocols on a host that has none of our networks, other headers and perhaps another clock.

#include "support/fake-host-flow.h"
#include "support/protocols.h"

using namespace ns3;
using namespace ns3::mcc;

namespace
{

TEST_F(FakeHostTest, ALayeredProtocolFindsTheLevelThatFitsByThePacketsOwnArrivalTimes)
{
    Build("plm");
    m_sink->tick = MilliSeconds(50); // a pair is 10.24 ms apart, and is mostly handed over as one
    for (const Ptr<Object>& end : {Ptr<Object>(AddSender()), Ptr<Object>(m_receiver)})
    {
        end->SetAttribute("Layers", StringValue("equal:10:90kbps"));
    }
    RunUntil(30);
    EXPECT_THAT(List("BandwidthEstimate"), testing::Each(testing::DoubleNear(FakeHost::RATE, 1)));
    EXPECT_THAT(List("Level"), testing::ElementsAre(1, 4));
    EXPECT_THAT(List("Received"), testing::Each(512));
    EXPECT_NEAR(Kbps(10), 360, 18);
}

TEST_F(FakeHostTest, ASingleRateProtocolFillsTheLinkAndKeepsItsLossLow)
{
    Build("tfmcc");
    AddSender();
    RunUntil(100);
    EXPECT_THAT(List("Received"), testing::Each(512));
    EXPECT_THAT(Kbps(40), testing::AllOf(testing::Ge(360), testing::Le(400.1)));
    // The TCP equation gives 400 kb/s at an RTT of 50 to 160 ms with a loss of 0.6 to 4%.
    EXPECT_THAT(List("LossEstimate", 40), testing::Each(testing::Le(0.04)));
    EXPECT_THAT(List("Rtt", 40), testing::Each(testing::DoubleNear(0.105, 0.06)));
}

using EachProtocolTest = FakeHostTest;

TEST_P(EachProtocolTest, KeepsToItsHostsClock)
{
    std::vector<double> rates;
    // RLC's rounds follow the clock and repeat every 699.05 s. Another phase would be another seed.
    for (const double offset : {0.0, 4194.304})
    {
        Build(GetParam());
        AddSender();
        m_source->AggregateObject(CreateObject<FakeClock>(Seconds(offset), 1));
        m_sink->AggregateObject(CreateObject<FakeClock>(Seconds(offset), 1));
        RunUntil(40);
        rates.push_back(Kbps(0));
    }
    EXPECT_GT(rates[0], 20);
    // Not equal, since seconds are rounded otherwise in larger numbers.
    EXPECT_NEAR(rates[1] / rates[0], 1, 0.01);
}

INSTANTIATE_TEST_SUITE_P(FakeHost,
                         EachProtocolTest,
                         EachProtocol([](const Protocol& each) { return !each.needsSockets; }),
                         NameAfterProtocol);

using EachReturningProtocolTest = FakeHostTest;

// Each visit has a sender of its own, so that only the receiver could remember the first.
TEST_P(EachReturningProtocolTest, ASecondVisitIsThatOfANewReceiver)
{
    for (const Time& leave : {MilliSeconds(90), MilliSeconds(1700), MilliSeconds(40300)})
    {
        const Time back = leave + MilliSeconds(1);
        std::vector<Log> logs;
        for (const bool isFirstVisit : {true, false})
        {
            Build(GetParam());
            AddSender()->SetStartTime(back);
            if (isFirstVisit)
            {
                m_receiver->SetStartTime(back);
            }
            else
            {
                AddSender(3)->SetStopTime(leave);
                m_receiver->SetStopTime(leave);
                m_receiver->AddVisit(back);
            }
            Simulator::Schedule(back - TimeStep(1), [this] {
                m_source->Flush();
                m_sink->Flush();
                m_receiver->AssignStreams(4);
                m_log.clear();
            });
            RunUntil(back.GetSeconds() + 30);
            logs.push_back(m_log);
        }
        EXPECT_GT(List("Received").size(), 100);
        const auto [fresh, again] =
            std::mismatch(logs[0].begin(), logs[0].end(), logs[1].begin(), logs[1].end());
        ASSERT_TRUE(fresh == logs[0].end() && again == logs[1].end())
            << "back at " << back.As(Time::S) << ", they part at entry " << fresh - logs[0].begin()
            << ": " << (fresh == logs[0].end() ? "nothing" : testing::PrintToString(*fresh))
            << " against " << (again == logs[1].end() ? "nothing" : testing::PrintToString(*again));
    }
}

INSTANTIATE_TEST_SUITE_P(FakeHost,
                         EachReturningProtocolTest,
                         EachProtocol([](const Protocol& p) {
                             return p.kind != ProtocolKind::TCP;
                         }),
                         NameAfterProtocol);

} // namespace
