// SPDX-License-Identifier: GPL-2.0-only

// Packets have 1,000 bytes, and times are milliseconds.

#include "support/star-session.h"

#include "ns3/mdp-cc-receiver.h"
#include "ns3/mdp-cc-sender.h"
#include "ns3/string.h"

using namespace ns3;
using namespace ns3::mcc;
using testing::ElementsAre;
using testing::IsEmpty;

namespace
{

/** The least timeout is four round trips of 100 ms, so the equation is that of RFC 4654. */
class MdpCcControllerTest : public testing::Test
{
  protected:
    static constexpr double AT_ONE_PERCENT = 898658;
    static constexpr double AT_TEN_PERCENT = 141608;

    static MdpCcController Make(double minTimeoutRtts = 4, double maxRate = 100e6)
    {
        MdpCcController::Settings settings = *CreateObject<MdpCcSender>();
        settings.minTimeout = Time();
        settings.minTimeoutRtts = minTimeoutRtts;
        return {Time(), settings, 1000, maxRate};
    }

    void Hear(ReceiverId id, double loss, int rtt = 100, bool answersProbe = false)
    {
        const auto echo = static_cast<MdpCcTimestamp>(1000 * (m_now - rtt));
        m_control.OnReport(MilliSeconds(m_now), id, {answersProbe, echo, loss});
    }

    /** Send a probe, and let 100 ms pass. Gives those whom it names. */
    std::vector<ReceiverId> Probe()
    {
        const auto probed = m_control.OnSend(MilliSeconds(m_now)).probed.value();
        m_now += 100;
        std::vector<ReceiverId> ids;
        ids.reserve(probed.size());
        for (const auto& representative : probed)
        {
            ids.push_back(representative.id);
        }
        return ids;
    }

    /** The rate after so many probes, each of which receiver 1 answers. */
    double Converse(int probes, double loss)
    {
        for (int i = 0; i < probes; ++i)
        {
            Probe();
            Hear(1, loss, 100, true);
        }
        return m_control.GetRate();
    }

    int m_now{1000};
    MdpCcController m_control{Make()};
};

TEST_F(MdpCcControllerTest, DoublesFromOnePacketASecondUpToTheGoalAndHalvesDownToIt)
{
    Hear(1, 0.01);
    EXPECT_EQ(m_control.GetRate(), 8000);
    EXPECT_EQ(Converse(6, 0.01), 512000);
    EXPECT_NEAR(Converse(1, 0.01), AT_ONE_PERCENT, 1);
    EXPECT_NEAR(Converse(1, 0.1), AT_ONE_PERCENT, 1); // a fall waits for the next probe
    EXPECT_NEAR(Converse(2, 0.1), AT_ONE_PERCENT / 4, 1);
    EXPECT_NEAR(Converse(1, 0.1), AT_TEN_PERCENT, 1);
}

TEST_F(MdpCcControllerTest, TheTimeoutFollowsTheVariationOfTheRtt)
{
    // With 10% loss a packet takes 25.82 ms and 0.076685 timeouts. The variation begins at 50 ms
    // and loses a quarter with each sample, so after five more the timeout is 147.46 ms.
    m_control = Make(0);
    Hear(1, 0.1);
    EXPECT_NEAR(Converse(5, 0.1), 215471, 2);
}

TEST_F(MdpCcControllerTest, NeverExceedsTheMaximumRate)
{
    m_control = Make(4, 50e3);
    Hear(1, 0);
    EXPECT_EQ(Converse(10, 0), 50e3);
    EXPECT_EQ(Make(4, 100).GetRate(), 100);
}

TEST_F(MdpCcControllerTest, OnlyTheWorstPathsTimelyReplyRaisesTheRateAndOnlyOnceAProbe)
{
    Hear(1, 0.01);
    Hear(2, 0.001);
    Hear(2, 0.001, 100, true);
    Hear(1, 0.01);
    Hear(1, 0.01, 201, true);
    EXPECT_EQ(m_control.GetRate(), 8000);
    EXPECT_EQ(m_control.GetRtt(), MicroSeconds(110100));
    Hear(1, 0.0001, 220, true);
    EXPECT_EQ(m_control.GetRate(), 16000);
    m_control = Make();
    Hear(1, 0.01);
    Hear(2, 0.001);
    Hear(1, 0.0001, 100, true);
    Hear(2, 0.001, 100, true); // it is the worst by now
    EXPECT_EQ(m_control.GetRate(), 16000);
}

TEST_F(MdpCcControllerTest, ProbesTheFiveWorstOnceARoundTripOfTheWorst)
{
    for (const ReceiverId id : {3, 1, 7, 5, 2, 6, 4})
    {
        Hear(id, 0.01 * static_cast<double>(id));
    }
    EXPECT_THAT(Probe(), ElementsAre(7, 6, 5, 4, 3));
    Hear(8, 0.02, 900); // little loss, but far away
    int probes = 0;
    for (int at = 3000; at < 12000; at += 70)
    {
        m_now = at;
        Hear(8, 0.02, 900);
        probes += m_control.OnSend(MilliSeconds(at)).probed ? 1 : 0;
    }
    EXPECT_EQ(probes, 11); // at 3 s, and from half a round trip later on
}

TEST_F(MdpCcControllerTest, SilenceHalvesTheRateAfterFourRoundTripsAndThenHandsOver)
{
    Hear(1, 0.1);
    Converse(10, 0.1);
    std::vector<double> shares;
    for (int probe = 0; probe < 20; ++probe)
    {
        Hear(2, 0.01);
        EXPECT_THAT(Probe(), ElementsAre(1, 2));
        shares.push_back(std::round(AT_TEN_PERCENT / m_control.GetRate()));
    }
    shares.resize(10);
    EXPECT_THAT(shares, ElementsAre(1, 1, 1, 1, 1, 2, 4, 8, 16, 18));
    EXPECT_THAT(Probe(), ElementsAre(2));
    Hear(2, 0.01, 100, true);
    EXPECT_EQ(m_control.GetRate(), 16000);
    for (int probe = 0; probe < 20; ++probe)
    {
        Probe();
    }
    EXPECT_THAT(Probe(), IsEmpty());
    EXPECT_EQ(m_control.GetRate(), 8000);
}

TEST_F(MdpCcControllerTest, AFarRepresentativeIsNotDroppedWhileItsProbesAreUnderWay)
{
    m_now = 5000;
    Hear(1, 0.1);
    Hear(2, 0, 3000);
    Converse(30, 0.1);
    EXPECT_THAT(Probe(), ElementsAre(1, 2));
}

TEST_F(MdpCcControllerTest, AnEchoFromTheFutureIsIgnored)
{
    Hear(1, 0.1, -1);
    EXPECT_THAT(Probe(), IsEmpty());
}

/** Packet n arrives at 10n ms, and a round trip holds 10. */
class MdpCcLossTest : public testing::Test
{
  protected:
    void Use(MdpCcLossEstimator::Method method, bool adaptsGain = false)
    {
        m_estimator = MdpCcLossEstimator({method, 0.125, adaptsGain});
    }

    /** The mean interval afterwards. */
    double Receive(uint32_t from, uint32_t to)
    {
        for (uint32_t sequence = from; sequence <= to; ++sequence)
        {
            m_now = Max(m_now, MilliSeconds(10) * sequence);
            m_estimator.OnPacket(m_now, sequence, MilliSeconds(100), MilliSeconds(10));
        }
        return 1 / m_estimator.GetRate();
    }

    Time m_now;
    MdpCcLossEstimator m_estimator{*CreateObject<MdpCcReceiver>()};
};

TEST_F(MdpCcLossTest, TheHistoryCountsOneEventARoundTrip)
{
    EXPECT_EQ(Receive(1, 99), HUGE_VAL);
    EXPECT_DOUBLE_EQ(Receive(101, 104), 100);
    EXPECT_DOUBLE_EQ(Receive(106, 119), 100);
    EXPECT_DOUBLE_EQ(Receive(121, 121), (100 + 20) / 2.0);
}

TEST_F(MdpCcLossTest, ALongRunOfLossesIsOneEventForEachRoundTrip)
{
    // Events begin with packets 100, 111 and 122.
    Receive(1, 99);
    EXPECT_DOUBLE_EQ(Receive(130, 130), (100 + 11 + 11) / 3.0);
    Use(MdpCcLossEstimator::EWMA);
    m_now = Time();
    Receive(1, 99);
    EXPECT_DOUBLE_EQ(Receive(130, 130), 11 + (100 - 11) * 0.875 * 0.875);
}

TEST_F(MdpCcLossTest, TheEwmaCountsFromTheLastLossAndGrowsInALongInterval)
{
    Use(MdpCcLossEstimator::EWMA);
    Receive(1, 99);
    EXPECT_DOUBLE_EQ(Receive(101, 103), 100);
    EXPECT_DOUBLE_EQ(Receive(105, 123), 100);
    EXPECT_DOUBLE_EQ(Receive(125, 215), 100 + (20 - 100) / 8.0); // and ln 1 at packet 215
    EXPECT_DOUBLE_EQ(Receive(216, 216), 90 + std::log(2) / 8);
}

TEST_F(MdpCcLossTest, TheAdaptiveGainSlowsOnlyTheRise)
{
    Use(MdpCcLossEstimator::EWMA, true);
    Receive(1, 99);
    Receive(101, 119);
    EXPECT_DOUBLE_EQ(Receive(121, 211), 90);
    EXPECT_NEAR(Receive(212, 212), 90 + 0.693147 / 8 / 3.302585, 1e-6);
}

TEST_F(MdpCcLossTest, OnceAPacketHasBeenLateAHoleMayWaitAsLong)
{
    Receive(1, 99);
    Receive(101, 102);
    Receive(100, 100); // too late
    Receive(103, 119);
    Receive(121, 122);
    Receive(120, 120);
    Receive(123, 139);
    EXPECT_DOUBLE_EQ(Receive(141, 142), 100);
    EXPECT_DOUBLE_EQ(Receive(143, 143), (100 + 40) / 2.0);
}

TEST(MdpCcNacks, OnlyANackForAsManyLossesSuppresses)
{
    MdpCcNackReflector sender{Time()};
    MdpCcNackTimer receiver({10000}, [] { return 0.5; });
    const auto send = [&](int at, uint32_t missing = 0) {
        receiver.OnData(MilliSeconds(at),
                        sender.OnSend(MilliSeconds(at), MilliSeconds(100), 6),
                        missing);
        return receiver.GetPending();
    };
    EXPECT_FALSE(send(100, 1));
    EXPECT_FALSE(send(799, 2));
    // With a steepness of ln 10,000 + 1, the median backoff is 1 - ln 2 / 10.21 of the longest.
    EXPECT_EQ(send(800).value().due.GetMilliSeconds(), 800 + 559);
    sender.OnReport({false, 0, 0, 1, 2});
    sender.OnReport({false, 0, 0, 0, 9}); // of an earlier cycle
    EXPECT_EQ(send(900).value().losses, 3);
    sender.OnReport({false, 0, 0, 1, 3});
    EXPECT_FALSE(send(1000, 1));
    EXPECT_EQ(send(1600).value().losses, 1);
}

TEST(MdpCcMessages, AProbeHasItsStatedSizeAndATinyLossIsNotNone)
{
    MdpCcData data{7, MilliSeconds(1), MilliSeconds(2), {3, Seconds(4)}, {5, Seconds(6), 300}};
    data.probed = {{8, Seconds(9)}, {10, Seconds(11)}};
    WireWriter wire;
    data.Write(wire);
    EXPECT_EQ(wire.GetPayload().GetSize(), MdpCcData::GetSize(2));
    MdpCcReport{true, 12, 1e-12}.Write(wire);
    WireReader reader(wire.GetPayload());
    const MdpCcData read = MdpCcData::Read(reader).value();
    EXPECT_EQ(read.nacks.mostLosses, 300);
    EXPECT_EQ(read.probed.value().at(1).rtt, Seconds(11));
    EXPECT_GT(MdpCcReport::Read(reader).value().lossRate, 0);
}

class MdpCcSession : public StarSessionTest
{
  protected:
    /** Reports a second from all receivers, from 20 s to 40 s. */
    double CountReports(const FlowHelper& helper, const std::vector<Link>& leaves)
    {
        Restart(1);
        const Flow flow = Build(helper, leaves);
        double reports = 0;
        for (const auto& receiver : flow.receivers)
        {
            Listen<uint32_t>(receiver, "Feedback", [&reports](uint32_t) {
                reports += Now() >= 20 ? 1 : 0;
            });
        }
        RunUntil(40);
        return reports / 20;
    }
};

TEST_F(MdpCcSession, WithoutLossFeedbackIsFiveRepliesARoundTripAndOneFromEachOtherInAPeriod)
{
    FlowHelper helper("mdp-cc");
    helper.SetAttribute("MaxRate", StringValue("100kbps"));
    // The round trip is 100.9 ms.
    EXPECT_NEAR(CountReports(helper, std::vector(105, Lossy(0))), 5 / 0.1009 + 100 / 10.0, 1);
}

TEST_F(MdpCcSession, ReflectionSuppressesMostNacks)
{
    FlowHelper helper("mdp-cc");
    helper.SetAttribute("MaxRate", StringValue("100kbps"));
    helper.SetAttribute("Decrease", StringValue("1"));
    // Probes bring 45 replies a second, and wildcards 10. A cycle of 0.82 s has 20 packets, so 88%
    // of the receivers have a loss to report: 112 NACKs a second, were none suppressed.
    const double nacks = CountReports(helper, std::vector(105, Lossy(0.1))) - 45 - 10;
    EXPECT_THAT(nacks, testing::AllOf(testing::Gt(1), testing::Lt(112 / 5)));
}

TEST_F(MdpCcSession, ANackMakesASlowNewcomerTheRepresentativeLongBeforeTheWildcardWould)
{
    FlowHelper helper("mdp-cc");
    helper.SetAttribute("Representatives", StringValue("1"));
    helper.SetAttribute("WildcardPeriod", StringValue("3600s"));
    helper.SetAttribute("InitialRtt", StringValue("20ms"));
    helper.SetAttribute("IdleGap", StringValue("20ms"));
    const Flow flow = Build(helper, {Lossy(0.01), MakeLink("100kbps", 20, 15)});
    flow.receivers[1]->SetStartTime(Seconds(30));
    Recorder recorder({{Seconds(20), Seconds(30)}, {Seconds(40), Seconds(47)}});
    recorder.Add(flow);
    RunUntil(47);
    const auto& near = recorder.Get(flow.receivers[0]).windows;
    EXPECT_EQ(near[0].representativeSeconds, 10);
    EXPECT_EQ(near[1].representativeSeconds, 0);
    EXPECT_EQ(recorder.Get(flow.receivers[1]).windows[1].representativeSeconds, 7);
}

} // namespace
