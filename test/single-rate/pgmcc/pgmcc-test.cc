// SPDX-License-Identifier: GPL-2.0-only

#include "support/star-session.h"

#include "ns3/pgmcc-controller.h"
#include "ns3/pgmcc-nak-timer.h"
#include "ns3/pgmcc-pacer.h"
#include "ns3/pgmcc-rate-meter.h"
#include "ns3/pgmcc-reception.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <map>
#include <random>
#include <set>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

using testing::AllOf;
using testing::ElementsAre;
using testing::Gt;
using testing::Lt;

constexpr uint32_t ALL = UINT32_MAX;

class PgmccWindowTest : public testing::Test
{
  protected:
    /** Spend every token; returns how many there were. */
    int Fill(ReceiverId acker = 1)
    {
        int sent = 0;
        for (; m_window.GetTokens() >= 1; ++sent)
        {
            m_window.OnSent(acker);
        }
        return sent;
    }

    /** After this, packets 7 to 14 are in flight and the window is 8. */
    void Open()
    {
        Fill();
        for (uint32_t packet = 0; packet < 7; ++packet)
        {
            m_window.OnAck(1, packet, ALL);
            ASSERT_EQ(Fill(), 2);
        }
    }

    PgmccWindow m_window{8};
};

TEST_F(PgmccWindowTest, OneAckMakesUpForLostOnesAndOpensAsTheDraftSays)
{
    Open();
    m_window.OnAck(1, 10, ALL);
    EXPECT_EQ(m_window.GetSize(), 8 + 4.0 / 8);
    EXPECT_EQ(m_window.GetTokens(), 4 * (1 + 1.0 / 8));
}

TEST_F(PgmccWindowTest, ThreeAcksAfterAHoleHalveItOnceARoundTrip)
{
    Open();
    EXPECT_FALSE(m_window.OnAck(1, 9, ~0b100U, false));
    EXPECT_TRUE(m_window.OnAck(1, 10, ~0b1000U));
    EXPECT_EQ(m_window.GetSize(), 4);
    EXPECT_EQ(m_window.GetTokens(), 0);

    // 14 is lost too, which shows only when packets from after the cut are acknowledged.
    m_window.OnAck(1, 13, ALL);
    EXPECT_EQ(m_window.GetSize(), 4);
    EXPECT_EQ(Fill(), 3);
    EXPECT_FALSE(m_window.OnAck(1, 17, ~0b1000U));
    EXPECT_EQ(m_window.GetTokens(), 4 + 3); // below the threshold again
}

TEST(PgmccWindow, WaitsForAsManyAcksAsItsAckerAsks)
{
    PgmccWindow window(8);
    for (int packet = 0; packet < 6; ++packet)
    {
        window.OnSent(1);
    }
    EXPECT_FALSE(window.OnAck(1, 4, 0b1111, true, 5)); // all but packet 0
    EXPECT_TRUE(window.OnAck(1, 5, 0b11111, true, 5));
}

TEST_F(PgmccWindowTest, OnlyTheReceiverThatAPacketNamedJudgesIt)
{
    Open();
    m_window.OnAck(2, 14, ALL);
    EXPECT_EQ(Fill(2), 0);
    m_window.OnAck(1, 10, ALL);
    EXPECT_EQ(Fill(2), 4);
    EXPECT_FALSE(m_window.OnAck(2, 18, 0b1111));
    EXPECT_EQ(m_window.GetInFlight(), 0);
}

TEST(PgmccReception, KeepsTheBitmapTheLossRateAndTheEcho)
{
    PgmccReception reception({0.5});
    reception.OnData({{}, ALL, 1000, Seconds(1)}, {}, false);
    reception.OnData({{2}, 2, 1000, Seconds(2)}, {0, 5}, false);
    EXPECT_EQ(reception.GetLossRate(), 0.375);
    reception.OnData({{0, true}, 0, 1000, Seconds(3)}, {0, 6}, false);
    EXPECT_EQ(reception.GetAcker(), 5);
    reception.OnData({{}, 3, 1000, Seconds(4)}, {700}, true);

    WireWriter wire;
    reception.MakeReport(MilliSeconds(4020), PgmccReport::ACK).Write(wire);
    WireReader reader(wire.GetPayload());
    const PgmccReport report = PgmccReport::Read(reader).value_or(PgmccReport{});
    EXPECT_EQ(report.highest, 3);
    EXPECT_EQ(report.bitmap, 0b11010);
    EXPECT_EQ(report.echo, 20700);
    EXPECT_NEAR(report.lossRate, 0.6875, 1e-5);
}

TEST(PgmccPacer, SpacesWholeTokensAtTheMaximumRateAndJitterNeitherAddsUpNorReorders)
{
    PgmccPacer pacer{Time()};
    const auto plan = [&pacer](int now, int jitter) {
        return pacer.Plan(MilliSeconds(now), MilliSeconds(10), MilliSeconds(jitter))
            .GetMilliSeconds();
    };
    EXPECT_EQ(plan(100, 15), 115);
    EXPECT_EQ(plan(100, 0), 115);
    EXPECT_EQ(plan(100, 1), 121);
    EXPECT_FALSE(pacer.HasUnplanned(3.9));
    EXPECT_TRUE(pacer.HasUnplanned(4));
    pacer.OnDeparture();
    EXPECT_TRUE(pacer.HasUnplanned(3));
    EXPECT_EQ(plan(500, 0), 500); // idle time earns no burst
    EXPECT_EQ(plan(500, 0), 510);
}

TEST(PgmccPacer, HoldsBackOnlyWhileAPacketWaitsAndTheRateAllowsNoOther)
{
    PgmccPacer pacer{Time()};
    pacer.Plan(Time(), MilliSeconds(10), MilliSeconds(20));
    EXPECT_TRUE(pacer.IsHoldingBack(MilliSeconds(9)));
    EXPECT_FALSE(pacer.IsHoldingBack(MilliSeconds(10)));
    pacer.OnDeparture();
    EXPECT_FALSE(pacer.IsHoldingBack(MilliSeconds(9)));
}

TEST(PgmccRateMeter, CountsThePacketsOfEachSpanOfASecondOrMore)
{
    PgmccRateMeter meter;
    EXPECT_FALSE(meter.OnSent(MilliSeconds(5000), 1000));
    EXPECT_FALSE(meter.OnSent(MilliSeconds(5999), 1000));
    EXPECT_EQ(meter.OnSent(MilliSeconds(6000), 1000), 16000);
    EXPECT_EQ(meter.OnSent(MilliSeconds(10000), 1000), 2000);
}

/** Each wait is 20 ms. */
class PgmccNakTimerTest : public testing::Test
{
  protected:
    /** When the NAK is due after this packet. */
    int64_t Arrive(int now, ReceiverId acker, bool showsLoss = false)
    {
        m_naks.OnData(MilliSeconds(now), acker, showsLoss);
        return m_naks.GetDue() ? m_naks.GetDue()->GetMilliSeconds() : NONE;
    }

    static constexpr int64_t NONE = -1;
    PgmccNakTimer m_naks{{MilliSeconds(50)}, [] { return 0.4; }};
};

TEST_F(PgmccNakTimerTest, OneNakCoversAllLossesUntilItIsSent)
{
    EXPECT_EQ(Arrive(90, 1), NONE);
    EXPECT_EQ(Arrive(100, 1, true), 120);
    EXPECT_EQ(Arrive(110, 1, true), 120);
    EXPECT_EQ(Arrive(115, 2), 120);
    m_naks.OnSent();
    EXPECT_EQ(Arrive(130, 2), NONE);
}

TEST_F(PgmccNakTimerTest, AnElectionAsksForANakUntilSomeoneHasWon)
{
    EXPECT_EQ(Arrive(100, PgmccData::NO_ACKER), 120);
    EXPECT_EQ(Arrive(110, 1), NONE);
}

class PgmccControllerTest : public testing::Test
{
  protected:
    /** Returns the acker after it. */
    ReceiverId Hear(ReceiverId receiver,
                    int rttMs,
                    double loss,
                    PgmccReport::Type type = PgmccReport::NAK)
    {
        m_pgmcc.OnReport(m_now,
                         receiver,
                         {type, ToPgmccTimestamp(m_now - MilliSeconds(rttMs)), loss});
        return m_pgmcc.GetAcker();
    }

    /** Send a packet, and return how long its timeout takes. */
    double Stall()
    {
        m_pgmcc.OnSent(m_now);
        const Time wait = m_pgmcc.GetDeadline().value_or(m_now) - m_now;
        m_now += wait;
        m_pgmcc.OnTimeout();
        return wait.GetSeconds();
    }

    Time m_now{Seconds(4295)}; // the timestamps have just wrapped
    PgmccController m_pgmcc{Time(), {4, 0.75, 2}};
};

TEST_F(PgmccControllerTest, TheSmoothedRttIsFinerThanTheTimeoutsTick)
{
    Hear(1, 2, 0);
    EXPECT_EQ(m_pgmcc.GetSmoothedRtt(), MilliSeconds(2));
    m_now += Seconds(1);
    Hear(1, 6, 0);
    EXPECT_EQ(m_pgmcc.GetSmoothedRtt(), MicroSeconds(2500)); // 7/8 of 2 ms and 1/8 of 6 ms
}

TEST_F(PgmccControllerTest, TheFirstNakWinsAndThenOnlyAClearlySlowerReceiver)
{
    m_pgmcc.OnSent(m_now);
    EXPECT_EQ(Hear(1, 100, 0), 1);
    EXPECT_EQ(m_pgmcc.GetWindow().GetTokens(), 1);
    EXPECT_EQ(Hear(2, 900, 0), 1);
    EXPECT_EQ(Hear(2, 300, 0.01), 2);
    EXPECT_EQ(Hear(3, 399, 0.01), 2);
    EXPECT_EQ(Hear(3, 401, 0.01), 3);
    // M is 0.0437 s for the acker, so the bar is 0.0583 s. With 10% loss M is 0.692 RTTs.
    EXPECT_EQ(Hear(4, 84, 0.1), 3);
    EXPECT_EQ(Hear(4, 85, 0.1), 4);
}

TEST_F(PgmccControllerTest, TwoTimeoutsInARowForceAnElectionWhateverOthersSay)
{
    EXPECT_EQ(Stall(), 3);
    EXPECT_EQ(Stall(), 3);
    Hear(1, 500, 0.1);
    EXPECT_EQ(Stall(), 1.5);
    EXPECT_EQ(Hear(2, 100, 0.01), 1);
    EXPECT_EQ(Stall(), 3);
    EXPECT_EQ(m_pgmcc.GetAcker(), PgmccData::NO_ACKER);
}

TEST_F(PgmccControllerTest, OnlyTheAckersLeavingForcesAnElection)
{
    Hear(1, 100, 0.01);
    EXPECT_EQ(Hear(2, 900, 0.5, PgmccReport::LEAVING_ACK), 1);
    EXPECT_EQ(Hear(1, 100, 0.01, PgmccReport::LEAVING_ACK), PgmccData::NO_ACKER);
}

/** Three receivers that lose data and ACKs. The draft's own rules for T run beside the window. */
TEST(PgmccTokens, AndPacketsInFlightTrackTheWindowThroughLossesAndAckerChanges)
{
    for (uint32_t seed = 1; seed <= 20; ++seed)
    {
        std::mt19937 random(seed);
        PgmccWindow window(4);
        std::vector<ReceiverId> named;
        std::array<uint32_t, 4> bitmaps{};
        std::multimap<int, std::pair<uint32_t, uint32_t>> acks; // by arrival: highest, bitmap
        std::set<uint32_t> inFlight;
        std::set<uint32_t> acknowledged;
        ReceiverId acker = 1;
        double tokens = 1;
        int cuts = 0;
        int stalls = 0;
        for (int tick = 0; tick < 1000; ++tick)
        {
            acker = random() % 20 == 0 ? 1 + random() % 3 : acker;
            for (; window.GetTokens() >= 1; --tokens)
            {
                for (uint32_t& bitmap : bitmaps)
                {
                    bitmap = bitmap << 1 | (random() % 50 == 0 ? 0 : 1);
                }
                if ((bitmaps[acker] & 1) != 0 && random() % 50 != 0)
                {
                    acks.insert(
                        {tick + 3 * static_cast<int>(acker), {named.size(), bitmaps[acker]}});
                }
                inFlight.insert(named.size());
                named.push_back(acker);
                window.OnSent(acker);
            }
            if (acks.empty())
            {
                ++stalls;
                window.Restart();
                inFlight.clear();
                tokens = 1;
            }
            for (; !acks.empty() && acks.begin()->first == tick; acks.erase(acks.begin()))
            {
                const auto [highest, bitmap] = acks.begin()->second;
                const double before = window.GetSize();
                const bool isCut = window.OnAck(named[highest], highest, bitmap);
                cuts += isCut ? 1 : 0;
                ASSERT_TRUE(isCut ? window.GetSize() == std::max(before / 2, 1.0)
                                  : window.GetSize() >= before);
                tokens += window.GetSize() - before;
                for (const uint32_t packet :
                     std::vector(inFlight.begin(), inFlight.upper_bound(highest)))
                {
                    if (named[packet] == named[highest] && highest - packet < 32 &&
                        (bitmap >> (highest - packet) & 1) != 0)
                    {
                        acknowledged.insert(packet);
                    }
                }
                for (const uint32_t packet :
                     std::vector(inFlight.begin(), inFlight.upper_bound(highest)))
                {
                    if (acknowledged.count(packet) > 0 || named[packet] != named[highest] ||
                        std::distance(acknowledged.upper_bound(packet),
                                      acknowledged.upper_bound(highest)) >= 3)
                    {
                        inFlight.erase(packet);
                        ++tokens;
                    }
                }
                ASSERT_NEAR(window.GetTokens(), tokens, 1e-6) << seed;
                ASSERT_NEAR(window.GetTokens() + inFlight.size(), window.GetSize(), 1e-6) << seed;
            }
        }
        EXPECT_GT(cuts, 8) << seed;
        EXPECT_LT(stalls, 5) << seed;
    }
}

class PgmccSession : public StarSessionTest
{
  protected:
    PgmccSession()
    {
        m_helper.SetAttribute("PacketSize", UintegerValue(1000));
    }

    FlowHelper m_helper{"pgmcc"};
};

TEST_F(PgmccSession, TheSlowestReceiverIsTheAckerUntilItLeaves)
{
    const Flow flow = Build(m_helper, {MakeLink("1.5Mbps", 20, 15), MakeLink("300kbps", 20, 15)});
    flow.sender->SetStartTime(Seconds(1));
    flow.receivers[1]->SetStartTime(Seconds(4));
    flow.receivers[1]->SetStopTime(Seconds(10));
    std::array<std::vector<std::pair<double, bool>>, 2> roles;
    for (const size_t i : {0, 1})
    {
        Listen<bool>(flow.receivers[i], "Representative", [&roles, i](bool isAcker) {
            roles[i].emplace_back(Now(), isAcker);
        });
    }
    RunUntil(13);
    const auto between = [](double from, double to, bool isAcker) {
        return testing::Pair(AllOf(Gt(from), Lt(to)), isAcker);
    };
    EXPECT_THAT(roles[0],
                ElementsAre(between(1, 1.2, true), between(4, 6, false), between(10, 10.2, true)));
    EXPECT_THAT(roles[1], ElementsAre(between(4, 6.5, true), std::pair(10, false)));
    EXPECT_LT(TimeToReach(4, 0, 360e3), 5);
    EXPECT_LT(TimeToReach(10, 0.55 * 1.5e6, HUGE_VAL), 3);
}

TEST_F(PgmccSession, HoldsMaxRateAndStillYieldsAtOnce)
{
    m_helper.SetAttribute("MaxRate", StringValue("400kbps"));
    Link leaf = MakeLink("1Mbps", 20, 15);
    leaf.changes.push_back({Seconds(30), DataRate("200kbps")});
    const Flow flow = Build(m_helper, {leaf});
    uint32_t lost = 0;
    Listen<uint32_t>(flow.receivers[0], "Lost", [&lost](uint32_t count) { lost += count; });
    RunUntil(30);
    EXPECT_NEAR(m_rates.back().second, 400e3, 4e3);
    RunUntil(33);
    EXPECT_EQ(lost, 0); // a window that had grown all the while would hold 50 packets
}

TEST_F(PgmccSession, WithoutReceiversSendsOnePacketInThreeSeconds)
{
    Build(m_helper, {});
    RunUntil(100);
    EXPECT_NEAR(m_rates.back().second, 8000.0 / 3, 1);
}

TEST_F(PgmccSession, MarksHoldItBackWithoutAnyLoss)
{
    m_helper.SetAttribute("UseEcn", StringValue("true"));
    Link leaf = MakeLink("500kbps", 20);
    leaf.queue = "ns3::CoDelQueueDisc";
    leaf.queueAttributes = {{"UseEcn", "true"}};
    const Flow flow = Build(m_helper, {leaf});
    Recorder recorder({{Seconds(5), Seconds(15)}});
    recorder.Add(flow);
    Time rtt;
    Listen<Time>(flow.sender, "Rtt", [&rtt](Time smoothed) { rtt = smoothed; });
    RunUntil(15);
    EXPECT_EQ(recorder.GetLossRatio(flow.receivers[0]), 0);
    EXPECT_GT(recorder.GetThroughput(flow.receivers[0]), 400e3);
    EXPECT_THAT(rtt.GetSeconds(), AllOf(Gt(0.05), Lt(0.2))); // unchecked, it would be 0.6 s
}

TEST_F(PgmccSession, TheIndependentLossesOfManyReceiversDoNotAddUp)
{
    const Flow flow = Build(m_helper, std::vector(20, Lossy(0.01)));
    Recorder recorder({{Seconds(5), Seconds(15)}});
    recorder.Add(flow);
    RunUntil(15);
    // The TCP equation gives 880 kb/s for one such receiver.
    EXPECT_THAT(recorder.GetThroughput(flow.receivers[0]), AllOf(Gt(440e3), Lt(1760e3)));
}

} // namespace
