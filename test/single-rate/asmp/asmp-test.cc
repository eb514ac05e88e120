// SPDX-License-Identifier: GPL-2.0-only

#include "support/loss-finder.h"
#include "support/star-session.h"

#include "ns3/asmp-receiver.h"
#include "ns3/asmp-sender.h"
#include "ns3/string.h"

#include <random>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

/** 100 packets of 1000 bytes a second, which is 800 kb/s, and a round trip of 100 ms. */
class AsmpEstimatorTest : public testing::Test
{
  protected:
    void Start(uint64_t rate)
    {
        m_settings.initialRate = DataRate(rate);
        m_estimator.emplace(m_settings);
        m_sequence = 0;
        m_losses = LossFinder(3);
        m_estimator->OnPacket(Time(), 0, 1000, MilliSeconds(100), m_losses.OnPacket(Time(), 0));
    }

    /** The rate after a second in which the packets @p lost, of 1 to 100, do not come. */
    double RunSecond(const std::set<int>& lost = {}, int lastRttMs = 100, int rttMs = 100)
    {
        for (int i = 1; i <= 100; ++i)
        {
            const Time now = MilliSeconds(10) * ++m_sequence;
            if (lost.count(i) == 0)
            {
                const Time rtt = MilliSeconds(i == 100 ? lastRttMs : rttMs);
                m_estimator->OnPacket(now,
                                      m_sequence,
                                      1000,
                                      rtt,
                                      m_losses.OnPacket(now, m_sequence));
            }
        }
        m_estimator->Update();
        return m_estimator->GetRate();
    }

    AsmpEstimator::Settings m_settings = *CreateObject<AsmpReceiver>();
    std::optional<AsmpEstimator> m_estimator;
    LossFinder m_losses{3};
    uint32_t m_sequence{0};
};

TEST_F(AsmpEstimatorTest, WithoutLossGainsATenthOfWhatTcpWould)
{
    Start(500000); // a packet a round trip is 80 kb/s, and a second has ten round trips
    EXPECT_NEAR(RunSecond(), 580e3, 1);
    m_settings.increasesEachRtt = false;
    Start(500000);
    EXPECT_NEAR(RunSecond(), 508e3, 1);
}

TEST_F(AsmpEstimatorTest, NeverAimsAboveTwiceWhatArrives)
{
    Start(1500000);
    EXPECT_NEAR(RunSecond(), 0.9 * 1500e3 + 0.1 * 1600e3, 1);
}

TEST_F(AsmpEstimatorTest, AfterALossEventGoesHalfWayToTheEquation)
{
    Start(500000); // both losses lie in one round trip; at 1% the equation gives 898,658 bit/s
    EXPECT_NEAR(RunSecond({50, 55}), (500e3 + 898658) / 2, 1);
    EXPECT_DOUBLE_EQ(m_estimator->GetLossEventRate(), 0.01);
}

TEST_F(AsmpEstimatorTest, RemembersLossForEightReports)
{
    Start(500000);
    RunSecond({50});
    for (int report = 2; report <= 9; ++report)
    {
        RunSecond();
        EXPECT_DOUBLE_EQ(m_estimator->GetLossEventRate(), report < 9 ? 0.01 / report : 0);
    }
}

TEST_F(AsmpEstimatorTest, AGrowingDelayStopsTheRiseAndPullsTowardsWhatArrives)
{
    Start(500000);
    EXPECT_GT(RunSecond({}, 109), 570e3);
    Start(500000);
    EXPECT_EQ(RunSecond({}, 111), 500e3);
    Start(1000000);
    EXPECT_NEAR(RunSecond({}, 111), 900e3, 1);
}

TEST_F(AsmpEstimatorTest, SmoothsTheRttAndIgnoresAnEmptyInterval)
{
    Start(500000);
    const double rate = RunSecond({}, 200, 200);
    m_estimator->Update();
    EXPECT_EQ(m_estimator->GetRtt(), MilliSeconds(150));
    EXPECT_EQ(m_estimator->GetRate(), rate);
}

/** It starts at 150 kb/s, and keeps from 4 kb/s to 1 Mb/s. */
class AsmpControllerTest : public testing::Test
{
  protected:
    /** The rate after a report that arrives at 1 s. */
    double Hear(ReceiverId receiver, const AsmpReport& report)
    {
        m_asmp.OnReport(Seconds(1), receiver, report);
        return m_asmp.GetRate();
    }

    static AsmpReport Wants(double rate, uint32_t timestamp = 0)
    {
        return {false, timestamp, rate};
    }

    static constexpr AsmpReport BYE{true};
    AsmpController m_asmp{*CreateObject<AsmpSender>(), 1e6};
};

TEST_F(AsmpControllerTest, KeepsToTheLowestMemberWithinItsBoundsOrElseToTheInitialRate)
{
    EXPECT_EQ(m_asmp.GetRate(), 150e3);
    EXPECT_EQ(Hear(1, Wants(2e6)), 1e6);
    EXPECT_EQ(Hear(2, Wants(300e3)), 300e3);
    EXPECT_EQ(Hear(3, Wants(10)), 4e3);
    EXPECT_EQ(Hear(3, BYE), 300e3);
    m_asmp.CheckMembers(Seconds(26)); // five times 5 s
    EXPECT_EQ(m_asmp.GetRate(), 300e3);
    m_asmp.CheckMembers(Seconds(27));
    EXPECT_EQ(m_asmp.GetRate(), 150e3);
}

TEST_F(AsmpControllerTest, ACollapsedRateLeavesReportsTheirShareOfTheInitialRate)
{
    for (ReceiverId id = 1; id <= 45; ++id)
    {
        Hear(id, Wants(4e3));
    }
    EXPECT_EQ(m_asmp.GetReportInterval(), MilliSeconds(6400)); // 36 kb at 3.75% of 150 kb/s
}

TEST_F(AsmpControllerTest, EchoesEachReportInTurnAndRepeatsTheLast)
{
    Hear(1, Wants(1e6, 980000));
    Hear(2, Wants(1e6, 950000));
    Hear(3, BYE);
    for (const auto& [receiver, microseconds] : {std::pair{1, 20000}, {2, 50000}, {2, 50000}})
    {
        const AsmpEcho echo = m_asmp.OnSend(Seconds(2)).echo;
        EXPECT_EQ(echo.receiver, receiver);
        EXPECT_EQ(echo.microseconds, microseconds);
    }
}

TEST(AsmpRtcp, ReceiversShareThreeQuartersOfFivePercent)
{
    RtcpMembers members;
    members.OnReport(Time(), 1, 1e6, Time());
    // Two members share all 25 kb/s.
    EXPECT_EQ(members.GetGroupInterval(500e3), MilliSeconds(64));
    for (ReceiverId id = 1; id <= 750; ++id)
    {
        members.OnReport(Time(), id, 1e6, Time());
    }
    EXPECT_EQ(members.GetGroupInterval(500e3), Seconds(32)); // 600 kb at 18.75 kb/s
}

TEST(AsmpRtcp, TheLowestOfTheLatestRatesHoldsUntilItsMemberGoes)
{
    RtcpMembers members;
    members.OnReport(Time(), 1, 50, Seconds(1));
    members.OnReport(Time(), 1, 100, Seconds(1));
    members.OnReport(Time(), 2, 100, Seconds(1));
    members.OnReport(Time(), 3, 300, Seconds(20));
    members.Remove(2);
    members.Remove(9);
    members.TimeOut(Seconds(25), Seconds(1));
    members.TimeOut(Seconds(50), Seconds(10));
    EXPECT_EQ(members.GetLowestRate(), 100);
    members.TimeOut(Seconds(26), Seconds(1));
    members.TimeOut(Seconds(100), Seconds(1));
    EXPECT_EQ(members.GetLowestRate(), 300);
    members.TimeOut(Seconds(101), Seconds(1));
    EXPECT_EQ(members.GetLowestRate(), std::nullopt);
}

TEST(AsmpRtcp, ReconsiderationAndItsDivisorLeaveTheMeanIntervalAsCalculated)
{
    std::mt19937 random(1);
    RtcpTimer timer(Time(), Seconds(5), Time(), [&random] {
        return std::uniform_real_distribution()(random);
    });
    int reports = 0;
    while (timer.GetDue() < Seconds(10000))
    {
        reports += timer.OnDue(timer.GetDue()) ? 1 : 0;
    }
    EXPECT_NEAR(reports, 2000, 30);
}

TEST(AsmpRtcp, TheTimerFollowsAGroupThatGrowsOrShrinks)
{
    // This draw cancels the divisor.
    RtcpTimer timer(Time(), Seconds(5), Time(), [] { return 0.71828; });
    EXPECT_NEAR(timer.GetDue().GetSeconds(), 2.5, 1e-6);
    timer.SetGroupInterval(Seconds(1), Seconds(40));
    EXPECT_FALSE(timer.OnDue(timer.GetDue()));
    EXPECT_NEAR(timer.GetDue().GetSeconds(), 40, 1e-6);
    timer.SetGroupInterval(Seconds(20), Seconds(10));
    EXPECT_NEAR(timer.GetDue().GetSeconds(), 25, 1e-6);
    EXPECT_TRUE(timer.OnDue(Seconds(25.001)));
}

using AsmpSession = StarSessionTest;

TEST_F(AsmpSession, AReceiverMeasuresItsPathAndTheSenderKeepsToMaxRate)
{
    FlowHelper helper("asmp");
    helper.SetAttribute("MaxRate", StringValue("200kbps"));
    helper.SetAttribute("LossIntervals", StringValue("100"));
    const Flow flow = Build(helper, {Lossy(0.01)});
    Time rtt;
    double loss = 0;
    Listen<Time>(flow.receivers[0], "Rtt", [&rtt](Time value) { rtt = value; });
    Listen<double>(flow.receivers[0], "LossEstimate", [&loss](double value) { loss = value; });
    RunUntil(100);
    // 100 ms, and 512 and 100 bytes twice each at 10 Mb/s.
    EXPECT_NEAR(rtt.GetSeconds(), 0.10098, 1e-5);
    EXPECT_NEAR(loss, 0.01, 0.004);
    EXPECT_LT(TimeToReach(0, 200e3, 200e3), 10);
    EXPECT_EQ(TimeToReach(0, 200001, HUGE_VAL), HUGE_VAL);
}

TEST_F(AsmpSession, ANegativeRoundTripIsNoSample)
{
    const Flow flow = Build(FlowHelper("asmp"), {Lossy(0)});
    flow.sender->SetStopTime(Seconds(10));
    Time longest;
    uint32_t sent = 0;
    Listen<Time>(flow.receivers[0], "Rtt", [&longest](Time rtt) { longest = Max(longest, rtt); });
    Listen<uint32_t>(flow.sender, "Sent", [&sent](uint32_t) { ++sent; });
    // The stream goes on with a clock that has jumped a second ahead, and echoes nobody.
    const auto endpoint =
        EndpointFactory::Of(flow.sender->GetNode())->Open(flow.sender->GetPort(), nullptr);
    for (int second = 10; second < 20; ++second)
    {
        At(second + 0.5, [&, second] {
            WireWriter wire;
            wire.U16(SINGLE_RATE_DATA).U32(sent++).U32(second * 1000000 + 1500000).U32(0);
            endpoint->Send(wire.PadTo(512).GetPayload(), flow.sender->GetDestination());
        });
    }
    RunUntil(20);
    EXPECT_NEAR(longest.GetSeconds(), 0.101, 0.001); // wrapped, a sample would be 4,294 s
}

TEST_F(AsmpSession, ByeReleasesTheRateAtOnceAndSilenceAfter25Seconds)
{
    for (const std::string end : {"bye", "mute", "deaf"})
    {
        Restart(1);
        FlowHelper helper("asmp");
        helper.SetAttribute("AnnounceLeave", StringValue(end == "bye" ? "true" : "false"));
        Link slow = MakeLink("100kbps", 20, 15);
        slow.changes.push_back({Seconds(40), {}, {}, end == "deaf" ? 1.0 : 0.0});
        const Flow flow = Build(helper, {MakeLink("1.5Mbps", 20, 15), slow});
        flow.receivers[1]->SetStopTime(Seconds(end == "deaf" ? 0 : 40));
        RunUntil(70);
        EXPECT_NEAR(TimeToReach(40, 160e3, HUGE_VAL), end == "bye" ? 0 : 25.5, 2) << end;
    }
}

TEST_F(AsmpSession, ALargeGroupKeepsToItsShareOfTheBandwidth)
{
    FlowHelper helper("asmp");
    helper.SetAttribute("InitialRate", StringValue("30kbps"));
    helper.SetAttribute("MaxRate", StringValue("30kbps"));
    helper.SetAttribute("PacketSize", StringValue("1500"));
    const Flow flow = Build(helper, std::vector(20, Lossy(0)));
    double bits = 0;
    for (const auto& receiver : flow.receivers)
    {
        Listen<uint32_t>(receiver, "Feedback", [&bits](uint32_t bytes) {
            bits += Now() > 50 ? 8 * bytes : 0;
        });
    }
    RunUntil(250);
    EXPECT_NEAR(bits / 200 / 30e3, 0.0375, 0.002);
}

TEST_F(AsmpSession, NonsenseAttributesAreNamed)
{
    for (const auto& [name, value] :
         {std::pair{"InitialRate", "0bps"}, {"MinRate", "0bps"}, {"MinInterval", "0s"}})
    {
        const Flow flow = Build(FlowHelper("asmp"), {Lossy(0)});
        flow.sender->SetAttribute(name, StringValue(value));
        EXPECT_EQ(flow.sender->FindFault().value_or(AttributeFault{}).attribute, name);
        Restart(1);
    }
}

} // namespace
