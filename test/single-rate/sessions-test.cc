// SPDX-License-Identifier: GPL-2.0-only

#include "support/dumbbell.h"
#include "support/fake-host.h"
#include "support/star-session.h"

#include "ns3/boolean.h"
#include "ns3/mcc-content.h"
#include "ns3/single-rate-messages.h"
#include "ns3/string.h"
#include "ns3/tcp-equation.h"
#include "ns3/uinteger.h"

#include <numeric>
#include <random>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

constexpr std::array PROTOCOLS{"tfmcc", "lesbcc", "slesbcc", "pgmcc", "mdp-cc", "asmp"};

FlowHelper
MakeHelper(const std::string& protocol)
{
    FlowHelper helper(protocol);
    helper.SetAttribute("PacketSize", UintegerValue(1000));
    return helper;
}

class EachProtocol : public StarSessionTest, public testing::WithParamInterface<const char*>
{
};

INSTANTIATE_TEST_SUITE_P(SingleRate, EachProtocol, testing::ValuesIn(PROTOCOLS));

TEST_P(EachProtocol, FollowsASlowReceiverDownAndRecoversWhenItLeavesOrFallsSilent)
{
    for (const bool fallsSilent : {false, true})
    {
        Restart(1);
        Link slow = MakeLink("300kbps", 20, 15);
        if (fallsSilent)
        {
            slow.changes.push_back({Seconds(70), {}, {}, 1.0});
        }
        const Flow flow = Build(MakeHelper(GetParam()), {MakeLink("1.5Mbps", 20, 15), slow});
        flow.receivers[1]->SetStartTime(Seconds(40));
        flow.receivers[1]->SetStopTime(Seconds(fallsSilent ? 0 : 70));
        RunUntil(170);
        EXPECT_LT(TimeToReach(30, 0.55 * 1.5e6, HUGE_VAL), 10);
        EXPECT_LT(TimeToReach(40, 0, 360e3), 20);
        EXPECT_LT(TimeToReach(70, 0.55 * 1.5e6, HUGE_VAL), 100);
    }
}

TEST_P(EachProtocol, ASlowReceiverThatReturnsSlowsTheSessionAgain)
{
    for (const bool announces : {true, false})
    {
        for (const double away : {0.01, 30.0})
        {
            Restart(1);
            const Flow flow = Build(MakeHelper(GetParam()),
                                    {MakeLink("1.5Mbps", 20, 15), MakeLink("300kbps", 20, 15)});
            const auto slow = flow.receivers[1];
            if (!slow->SetAttributeFailSafe("AnnounceLeave", BooleanValue(announces)) && announces)
            {
                break;
            }
            const double back = 30 + away;
            slow->SetStopTime(Seconds(30));
            slow->AddVisit(Seconds(back));
            Recorder recorder({{Seconds(back + 20), Seconds(back + 50)}});
            recorder.Add(flow);
            RunUntil(back + 50);
            EXPECT_THAT(recorder.GetThroughput(flow.receivers[0]),
                        testing::AllOf(testing::Gt(150e3), testing::Lt(360e3)))
                << "announces " << announces << ", away for " << away << " s";
        }
    }
}

TEST_P(EachProtocol, FindsTheRateWhereverTheHostsClocksBegin)
{
    for (const int offset : {-1000, 1000})
    {
        Restart(1);
        const Flow flow = Build(MakeHelper(GetParam()), {MakeLink("300kbps", 20, 15)});
        flow.sender->GetNode()->AggregateObject(CreateObject<FakeClock>(Seconds(offset), 1));
        flow.receivers[0]->GetNode()->AggregateObject(
            CreateObject<FakeClock>(Seconds(-3 * offset), 1));
        Recorder recorder({{Seconds(20), Seconds(50)}});
        recorder.Add(flow);
        RunUntil(50);
        EXPECT_GT(recorder.GetThroughput(flow.receivers[0]), 150e3) << offset;
        EXPECT_LT(recorder.GetLossRatio(flow.receivers[0]), 0.1) << offset;
    }
}

TEST_P(EachProtocol, StaysWithinBoundsWithoutFeedback)
{
    // Those that hear only of losses rise to the limit. The others fall to a packet in 8, 3 or 1 s,
    // or to the initial rate.
    const std::map<std::string, double> expected{{"lesbcc", 200e3},
                                                 {"slesbcc", 200e3},
                                                 {"tfmcc", 8000.0 / 8},
                                                 {"pgmcc", 8000.0 / 3},
                                                 {"mdp-cc", 8000},
                                                 {"asmp", 150e3}};
    FlowHelper helper = MakeHelper(GetParam());
    helper.SetAttribute("MaxRate", StringValue("200kbps"));
    Link deaf = Lossy(0.1);
    deaf.changes.push_back({Seconds(5), {}, {}, {}, 1.0});
    for (const auto& leaves : {std::vector<Link>{}, std::vector{deaf}})
    {
        Restart(1);
        Build(helper, leaves);
        RunUntil(2000);
        EXPECT_NEAR(m_rates.back().second, expected.at(GetParam()), 1);
    }
}

TEST_P(EachProtocol, ShortAndRandomFeedbackDoesNoHarm)
{
    const Flow flow = Build(MakeHelper(GetParam()), {MakeLink("500kbps", 20, 15)});
    const auto stranger =
        EndpointFactory::Of(flow.receivers[0]->GetNode())->Open(flow.sender->GetPort(), nullptr);
    std::mt19937 random(1);
    for (int i = 0; i < 300; ++i)
    {
        WireWriter wire;
        wire.U16(SINGLE_RATE_FEEDBACK);
        for (int bytes = i % 30; bytes > 0; --bytes)
        {
            wire.U8(random());
        }
        At(1 + 0.01 * i, [&, packet = wire.GetPayload()] {
            stranger->Send(packet, EndpointFactory::Of(flow.sender->GetNode())->GetAddress());
        });
    }
    RunUntil(20);
    // PGMCC's rate is what it has sent, so the first comes with its second packet.
    EXPECT_LE(TimeToReach(0, 100, 100e6), GetParam() == std::string("pgmcc") ? 3.1 : 0);
    for (const auto& change : m_rates)
    {
        ASSERT_THAT(change.second, testing::AllOf(testing::Gt(100), testing::Le(100e6)));
    }
}

using SingleRateAgainstReno = DumbbellTest;

TEST_F(SingleRateAgainstReno, EachGetsWithinAFactorOfTwoUnderRandomLoss)
{
    for (const auto* protocol : PROTOCOLS)
    {
        Restart(1);
        Link lossy = MakeLink("10Mbps", 40);
        lossy.loss = 0.01;
        Build(lossy);
        const Flow session = Add(MakeHelper(protocol));
        const Flow reno = Add(MakeHelper("tcp"));
        Measure(30, 130);
        EXPECT_NEAR(std::log2(Kbps(session) / Kbps(reno)), 0, 1) << protocol;
    }
}

using TfmccSession = StarSessionTest;

TEST_F(TfmccSession, OneReceiverGetsTheRateOfTheEquation)
{
    for (const double loss : {0.005, 0.01, 0.03})
    {
        Restart(1);
        const Flow flow = Build(MakeHelper("tfmcc"), {Lossy(loss)});
        Recorder recorder({{Seconds(50), Seconds(250)}});
        recorder.Add(flow);
        RunUntil(250);
        const double ratio = recorder.GetThroughput(flow.receivers[0]) /
                             TcpFriendlyRate(1000, MilliSeconds(102), loss);
        EXPECT_THAT(ratio, testing::AllOf(testing::Gt(0.75), testing::Lt(1.35))) << loss;
    }
}

TEST_F(TfmccSession, AClockOffsetChangesNothing)
{
    const auto run = [this](const std::string& offset) {
        Restart(1);
        FlowHelper helper = MakeHelper("tfmcc");
        helper.SetAttribute("ClockOffset", StringValue(offset));
        Build(helper, {Lossy(0.01), Lossy(0.02), Lossy(0.02)});
        RunUntil(30);
        return m_rates;
    };
    const auto inStep = run("0s");
    EXPECT_GT(inStep.size(), 100);
    EXPECT_EQ(run("3.7s"), inStep);
    EXPECT_EQ(run("4294950.123s"), inStep); // its timestamps wrap during the run
}

TEST_F(TfmccSession, SuppressionKeepsFiveHundredReceiversQuiet)
{
    const Flow flow = Build(MakeHelper("tfmcc"), std::vector(500, Lossy(0.05)));
    std::vector<double> reports;
    Listen<uint32_t>(flow.sender, "RoundEnded", [&reports](uint32_t count) {
        reports.push_back(count);
    });
    RunUntil(40);
    ASSERT_GT(reports.size(), 10);
    EXPECT_LT(std::accumulate(reports.begin(), reports.end(), 0.0) /
                  static_cast<double>(reports.size()),
              30);
}

TEST_F(TfmccSession, ALeavingClrHandsOverWithoutTheHalvingThatSilenceBrings)
{
    for (const bool announces : {true, false})
    {
        Restart(1);
        FlowHelper helper = MakeHelper("tfmcc");
        helper.SetAttribute("AnnounceLeave", StringValue(announces ? "true" : "false"));
        const Flow flow = Build(helper, {MakeLink("1.5Mbps", 20, 15), MakeLink("300kbps", 20, 15)});
        flow.receivers[1]->SetStopTime(Seconds(60));
        RunUntil(70);
        EXPECT_EQ(TimeToReach(60, 0, 190e3) == HUGE_VAL, announces);
    }
}

TEST_F(TfmccSession, EachVisitAnnouncesItsOwnEnd)
{
    const Flow flow =
        Build(MakeHelper("tfmcc"), {MakeLink("1.5Mbps", 20, 15), MakeLink("300kbps", 20, 15)});
    flow.receivers[1]->SetStopTime(Seconds(60));
    flow.receivers[1]->AddVisit(Seconds(80), Seconds(140));
    flow.receivers[1]->AddVisit(Seconds(200));
    RunUntil(150);
    // Silence would halve the rate.
    EXPECT_GT(TimeToReach(60, 0, 190e3), 10);
    EXPECT_GT(TimeToReach(140, 0, 190e3), 10);
}

TEST_F(TfmccSession, AReceiverThatCannotBearOnePacketInEightSecondsLeaves)
{
    const Flow flow =
        Build(MakeHelper("tfmcc"),
              {MakeLink("1Mbps", 20, 15), {DataRate("20kbps"), Seconds(4), 5, "droptail", 0.4}});
    Recorder recorder({{Time(), Seconds(3000)}, {Seconds(3000), Seconds(3100)}});
    recorder.Add(flow);
    RunUntil(3100);
    EXPECT_GT(recorder.GetThroughput(flow.receivers[1], 0), 0);
    EXPECT_EQ(recorder.GetThroughput(flow.receivers[1], 1), 0);
}

using MdpCcRepairSession = StarSessionTest;

TEST_F(MdpCcRepairSession, DeliversAFileThroughLossAndThenFallsSilent)
{
    FlowHelper helper = MakeHelper("mdp-cc");
    helper.SetAttribute("Repair", BooleanValue(true));
    const Flow flow = Build(helper, {Lossy(0.05), Lossy(0.05)});
    FileContent{855'000}.Install(flow); // 1,000 packets, with 30 + 91 + 24 bytes of headers
    uint32_t sent = 0;
    Listen<uint32_t>(flow.sender, "Sent", [&sent](uint32_t) { ++sent; });
    RunUntil(200);
    EXPECT_LT(Max(flow.receivers[0]->GetFileCompletion(), flow.receivers[1]->GetFileCompletion()),
              Seconds(100));
    EXPECT_THAT(sent, testing::AllOf(testing::Gt(1040), testing::Lt(1120)));
}

using LesbccSession = StarSessionTest;

TEST_F(LesbccSession, SendsOneNakALossAndPausesAfterACut)
{
    const Flow flow = Build(MakeHelper("lesbcc"), {Lossy(0.02)});
    uint32_t lost = 0;
    uint32_t naks = 0;
    double cutAt = -1;
    double shortestSilence = HUGE_VAL;
    Listen<uint32_t>(flow.receivers[0], "Lost", [&lost](uint32_t count) { lost += count; });
    Listen<uint32_t>(flow.receivers[0], "Feedback", [&naks](uint32_t) { ++naks; });
    Listen<uint32_t>(flow.sender, "Lost", [&cutAt](uint32_t) { cutAt = Now(); });
    Listen<uint32_t>(flow.sender, "Sent", [&](uint32_t) {
        shortestSilence = std::min(shortestSilence, Now() - cutAt);
    });
    RunUntil(30);
    EXPECT_GT(lost, 20);
    EXPECT_EQ(naks, lost);
    EXPECT_GT(shortestSilence, 0.05);
}

} // namespace
