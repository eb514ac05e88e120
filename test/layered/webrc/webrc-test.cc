// SPDX-License-Identifier: GPL-2.0-only

// Expected values are worked out by hand from RFC 3738, with its defaults.

#include "support/dumbbell.h"
#include "support/hex.h"

#include "ns3/loss-detector.h"
#include "ns3/string.h"
#include "ns3/webrc-controller.h"

#include <numeric>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

using testing::AllOf;
using testing::DoubleNear;
using testing::Each;
using testing::Gt;
using testing::Lt;

/** The RFC's values, packets of 512 bytes, and a receiver that takes 1000 of them a second. */
WebrcController::Settings
MakeSettings()
{
    return {{1, Seconds(10), Seconds(300), 0.75},
            512,
            DataRate("4096kbps"),
            20,
            0.25,
            0.3,
            0.3,
            true,
            true,
            0.5};
}

/** 500 packets a second. */
LayerPlan
MakeLimit()
{
    return LayerPlan::Equal(1, DataRate("2048kbps"));
}

TEST(WebrcWaves, AreAsManyAsTheLimitHolds)
{
    // 3 ((4/3)^17 - 1) = 396.1, and with one wave more it is 529.1.
    const WebrcWaves waves(MakeLimit(), 512, MakeSettings());
    EXPECT_EQ(waves.activeWaves, 16);
    EXPECT_NEAR(waves.GetPeakRate(16), 396.1, 0.05);
    EXPECT_EQ(waves.quiescentSlots, 30);
    EXPECT_EQ(waves.basePackets, 9);
    EXPECT_EQ(waves.GetChannel(0, 7), 46);
    EXPECT_EQ(waves.GetChannel(1, 45), 45);
    EXPECT_EQ(waves.GetChannel(3, 45), 1);
}

TEST(WebrcFilters, TheEquationGivesTheRateOfTcp)
{
    EXPECT_NEAR(WebrcEquation(0.1, 0.01), 112.4, 0.05);
    EXPECT_NEAR(WebrcEquation(0.1, 0.25), 3.1603, 1e-4);
}

TEST(WebrcFilters, LossFollowsAnEventAndThenALongRunWithoutOne)
{
    WebrcLossFilter loss(0.015, 0.3, 0.01);
    loss.OnPackets(50);
    loss.OnLossEvent();
    loss.OnEpoch(); // Z = 99.691, X = 49.25, Y = 0.985, and Z1 is the greater
    EXPECT_NEAR(1 / loss.Get(), 82.746, 0.001);
    loss.OnPackets(400);
    loss.OnEpoch(); // Z = 99.388, X = 48.511, Y = 0.9702, and Z2 is the greater
    EXPECT_NEAR(1 / loss.Get(), 148.096, 0.001);
}

TEST(WebrcFilters, RttFallsByAtMostTheDecayAndWeighsByVariance)
{
    WebrcRttFilter rtt(0.25, 0.75, 0.2);
    rtt.Add(0.1); // Rho = 4/7 would give 0.143
    EXPECT_NEAR(rtt.Get(), 0.15, 1e-9);
    rtt.Add(0.3); // Omega = 0.2461, Rho = 0.4306
    EXPECT_NEAR(rtt.Get(), 0.21459, 1e-5);
    EXPECT_NEAR(rtt.GetJoinTimeout(), 2.1459, 1e-4);
}

/** A receiver that joined at 0 s, and had the first base packet of slot 45, the last, at 0.1 s. */
class WebrcControllerTest : public testing::Test
{
  protected:
    static constexpr uint16_t BASE = 46;

    WebrcControllerTest()
    {
        Packet(0.1, BASE, 0);
    }

    uint32_t Packet(double at, uint16_t channel, uint32_t sequence, uint32_t gap = 0)
    {
        const ProvenLoss loss = m_losses.OnPacket(Seconds(at), sequence, {gap, m_isLate}, channel);
        LayeredArrival arrival{{0, false, channel, sequence, Time()}, 512, loss.packets};
        arrival.gap = gap;
        arrival.isLate = m_isLate;
        arrival.time = Seconds(at);
        return m_webrc.OnPacket(arrival, {m_slot});
    }

    uint32_t LevelAfterEpoch(double at)
    {
        m_webrc.OnEpoch(Seconds(at));
        return m_webrc.GetLevel();
    }

    WebrcController m_webrc{Time(), MakeLimit(), MakeSettings()};
    LossDetector m_losses{3};
    uint16_t m_slot{45};
    bool m_isLate{false};
};

TEST_F(WebrcControllerTest, JoinsTheLowestWaveAndTakesTheMeanWaitOffItsDelay)
{
    EXPECT_EQ(m_webrc.GetRtt(), Seconds(0.1));
    EXPECT_EQ(LevelAfterEpoch(0.5), 2);
    EXPECT_EQ(m_webrc.GetChannelOf(1), 45);
    Packet(0.9, BASE, 1);
    EXPECT_EQ(LevelAfterEpoch(1), 2) << "the join is pending";
    Packet(1.2, 45, 0); // MRTT = 0.7 - 0.4315, with a weight of 4/7
    EXPECT_NEAR(m_webrc.GetRtt()->GetSeconds(), 0.1963, 1e-4);
    EXPECT_EQ(LevelAfterEpoch(1.5), 2) << "no full epoch has passed";
    Packet(1.9, BASE, 2);
    EXPECT_EQ(LevelAfterEpoch(2), 3);
    EXPECT_EQ(m_webrc.GetChannelOf(2), 0);
}

TEST_F(WebrcControllerTest, GivesUpAJoinAfterTenRoundTrips)
{
    LevelAfterEpoch(0.5);
    EXPECT_EQ(m_webrc.GetJoinDeadline(), Seconds(1.5));
    m_webrc.OnJoinTimeout();
    EXPECT_EQ(m_webrc.GetLevel(), 1);
    EXPECT_FALSE(m_webrc.GetJoinDeadline());
}

TEST_F(WebrcControllerTest, ASharpRiseOfTheJoinDelayEndsStartUp)
{
    // The limit is 2.68 packets at an ARR of 4.0, or 0.67 s.
    for (const double rise : {0.6, 0.75})
    {
        m_webrc = {Time(), MakeLimit(), MakeSettings()};
        Packet(0.1, BASE, 0);
        LevelAfterEpoch(0.5);
        Packet(0.6, 45, 0);
        LevelAfterEpoch(1);
        Packet(1.1, BASE, 1);
        ASSERT_EQ(LevelAfterEpoch(1.5), 3);
        Packet(1.6 + rise, 0, 0);
        EXPECT_EQ(m_webrc.GetLossRate().has_value(), rise > 0.67);
    }
}

TEST_F(WebrcControllerTest, ATrueRateThatLagsEndsStartUp)
{
    // Four packets a second bring four joins. An empty epoch then takes TRR from 4.0 to 2.1, and
    // the bound is 0.806 * 8.2 - 4 = 2.6.
    for (const bool lags : {false, true})
    {
        m_webrc = {Time(), MakeLimit(), MakeSettings()};
        Packet(0.1, BASE, 0);
        LevelAfterEpoch(0.5);
        for (uint32_t epoch = 1; epoch <= 8; ++epoch)
        {
            ASSERT_FALSE(m_webrc.GetLossRate());
            if (epoch < 8 || !lags)
            {
                Packet(0.5 * epoch + 0.2, m_webrc.GetChannelOf(m_webrc.GetLevel() - 1), epoch);
                Packet(0.5 * epoch + 0.3, BASE, epoch);
            }
            LevelAfterEpoch(0.5 * epoch + 0.5);
        }
        EXPECT_EQ(m_webrc.GetLevel(), lags ? 5 : 6);
        EXPECT_EQ(m_webrc.GetLossRate().has_value(), lags);
    }
}

TEST_F(WebrcControllerTest, AfterStartUpItWaitsForTheReceivedRateToFall)
{
    Packet(0.11, BASE, 2, 1);
    uint32_t sequence = 2;
    const auto receive = [&](int packets, double until) {
        for (int i = 0; i < packets; ++i)
        {
            Packet(until - 0.2, BASE, ++sequence);
        }
        return LevelAfterEpoch(until);
    };
    EXPECT_EQ(receive(2, 0.5), 1); // 8 packets a second, which is the peak
    EXPECT_EQ(receive(4, 1), 1);
    EXPECT_EQ(receive(3, 1.5), 2); // P times the peak
}

TEST_F(WebrcControllerTest, ALossEndsStartUpWithTheEquationAtTheTrueRate)
{
    Packet(0.2, BASE, 2, 1);
    Packet(0.3, BASE, 3);
    EXPECT_FALSE(m_webrc.GetLossRate());
    Packet(0.45, BASE, 4);
    EXPECT_NEAR(WebrcEquation(0.1, m_webrc.GetLossRate().value()), 1, 0.001);
    EXPECT_EQ(LevelAfterEpoch(0.5), 1);
    EXPECT_EQ(LevelAfterEpoch(1), 2) << "SSMINR allows it";
}

TEST_F(WebrcControllerTest, ALossEventForbidsJoinsForOneRoundTrip)
{
    WebrcController::Settings settings = MakeSettings();
    settings.waitsForFallingRate = false;
    m_losses = LossDetector(1);
    for (const double lossAt : {0.39, 0.41})
    {
        m_webrc = {Time(), MakeLimit(), settings};
        Packet(0.1, BASE, 0);
        Packet(lossAt, BASE, 2, 1);
        EXPECT_EQ(LevelAfterEpoch(0.5), lossAt < 0.4 ? 2 : 1);
    }
}

TEST_F(WebrcControllerTest, ALatePacketIsNoLoss)
{
    Packet(0.2, BASE, 2, 1);
    m_isLate = true;
    Packet(0.3, BASE, 1);
    m_isLate = false;
    Packet(0.4, BASE, 3);
    Packet(0.5, BASE, 4);
    EXPECT_FALSE(m_webrc.GetLossRate());
}

TEST_F(WebrcControllerTest, ANewSlotEndsTheLowestWaveAndShowsWhatItsEndLacks)
{
    LevelAfterEpoch(0.5);
    Packet(0.6, 45, UINT32_MAX - 2);
    m_slot = 44;
    EXPECT_EQ(Packet(0.7, BASE, 1), 0) << "that slot is over";
    m_slot = 0;
    EXPECT_EQ(Packet(0.8, BASE, 2), 2);
    EXPECT_EQ(m_webrc.GetLevel(), 1);
    EXPECT_TRUE(m_webrc.GetLossRate());
    m_slot = 1;
    Packet(0.9, BASE, 3);
    EXPECT_EQ(m_webrc.GetLevel(), 1) << "there was no wave to leave";
}

TEST_F(WebrcControllerTest, MayWaitForTheEndOfAWaveThatTheNextSlotHasOvertaken)
{
    WebrcController::Settings settings = MakeSettings();
    settings.packetsThatEndWave = 3;
    for (const bool arrives : {true, false})
    {
        m_webrc = {Time(), MakeLimit(), settings};
        m_slot = 45;
        Packet(0.1, BASE, 0);
        LevelAfterEpoch(0.5);
        Packet(0.6, 45, UINT32_MAX - 1);
        m_slot = 0;
        EXPECT_EQ(Packet(0.7, BASE, 1) + Packet(0.8, BASE, 2), 0);
        EXPECT_EQ(m_webrc.GetLevel(), 2);
        if (arrives)
        {
            m_slot = 45;
            Packet(0.85, 45, UINT32_MAX);
            m_slot = 0;
        }
        EXPECT_EQ(Packet(0.9, BASE, 3), arrives ? 0 : 1);
        EXPECT_EQ(m_webrc.GetLevel(), 1);
    }
}

TEST_F(WebrcControllerTest, LeavesAfterTenSecondsOfSilence)
{
    EXPECT_GT(LevelAfterEpoch(10), 0);
    EXPECT_EQ(LevelAfterEpoch(10.5), 0);
}

TEST_F(WebrcControllerTest, LeavesAfterTwentySecondsInOneSlot)
{
    Packet(19, BASE, 1);
    EXPECT_GT(LevelAfterEpoch(20), 0);
    EXPECT_EQ(LevelAfterEpoch(20.5), 0);
}

TEST_F(WebrcControllerTest, LeavesIfItLosesMostOfTheBaseChannelAlone)
{
    for (uint32_t sequence = 3; sequence <= 27; sequence += 3)
    {
        EXPECT_EQ(m_webrc.GetLevel(), 1);
        Packet(sequence, BASE, sequence, 2);
    }
    EXPECT_EQ(m_webrc.GetLevel(), 0);
}

class WebrcSessionTest : public DumbbellTest
{
  protected:
    /** The joins and the leaves from @p from to @p to. */
    std::pair<int, int> CountSteps(const Flow& flow, double from, double to) const
    {
        std::pair<int, int> steps;
        uint32_t level = 0;
        for (const RateChange& change : Changes(flow))
        {
            if (Seconds(from) <= change.at && change.at < Seconds(to) && change.level != level)
            {
                ++(change.level > level ? steps.first : steps.second);
            }
            level = change.level;
        }
        return steps;
    }

    FlowHelper m_webrc{"webrc"};
};

TEST(WebrcHeader, IsLctWithTheLongCongestionControlInformation)
{
    // RFC 5651, figure 1, with V = 1, C = 1 and S = 1; and RFC 3738, figure 2.
    const std::string rest = "0002 0005 ffffffff e8001000";
    WireWriter wire;
    WebrcHeader{2, 5, UINT32_MAX, 0xe8001000, 0x10003}.Write(wire);
    EXPECT_EQ(ToHex(wire.GetPayload()), WithoutSpaces("1480 04 00" + rest + "0001 0003"));
    const auto read = [](const std::string& hex) {
        const Payload payload = FromHex(hex);
        WireReader reader(payload);
        return WebrcHeader::Read(reader);
    };
    EXPECT_EQ(read("1481 05 00" + rest + "c0000000 0001 0003").value().symbol, 0x10003);
    EXPECT_FALSE(read("1080 04 00" + rest + "0001 0003")) << "the short format";
    EXPECT_FALSE(read("1480 04 00" + rest + "0001 00"));
}

TEST_F(WebrcSessionTest, AWaveFallsToTheBaseRateEndsOnTheHighestNumberAndRests)
{
    m_webrc.SetAttribute("Layers", StringValue("equal:2:14kbps")); // three waves
    m_webrc.SetAttribute("QuiescentDuration", StringValue("15s")); // and two that rest
    Build(MakeLink("10Mbps", 1));
    const Flow flow = Add(m_webrc);
    // For each slot in turn, its index, and the sequence numbers on channel 2 and the base channel.
    std::vector<std::tuple<uint16_t, std::vector<uint32_t>, std::vector<uint32_t>>> slots;
    const auto ear = EndpointFactory::Of(flow.receivers[0]->GetNode())
                         ->Open(flow.sender->GetPort(), [&slots](const Datagram& datagram) {
                             WireReader wire(datagram.payload);
                             const WebrcHeader header = WebrcHeader::Read(wire).value();
                             const uint16_t slot = header.slot;
                             if (slots.empty() || std::get<0>(slots.back()) != slot)
                             {
                                 std::get<0>(slots.emplace_back()) = slot;
                             }
                             auto& [index, wave, base] = slots.back();
                             (header.channel == 2 ? wave : base).push_back(header.sequence);
                         });
    const Ipv4Address source = EndpointFactory::Of(flow.sender->GetNode())->GetAddress();
    const Ipv4Address group = flow.sender->GetDestination();
    At(0, [&] {
        ear->Subscribe(
            {{{source, GetChannelGroup(group, 2)}, {source, GetChannelGroup(group, 5)}}, {}});
    });
    RunUntil(125);

    ASSERT_GE(slots.size(), 12);
    const std::vector<double> due{20.6, 15.4, 11.6, 0, 0}; // 8.69 (4/3)^k for the kth lowest wave
    for (size_t i = 1; i + 1 < slots.size(); ++i)
    {
        const auto& [slot, wave, base] = slots[i];
        EXPECT_EQ(slot, (std::get<0>(slots[i - 1]) + 1) % 5);
        EXPECT_NEAR(wave.size(), due.at(slot), slot == 0 ? 1.7 : 0.99);
        EXPECT_TRUE(slot != 2 || wave.back() == UINT32_MAX);
        EXPECT_EQ(base.size(), 9);
        EXPECT_EQ(base.front() % 9, 0);
    }
}

TEST_F(WebrcSessionTest, ChannelsThatNobodyHasJoinedCostNoEvents)
{
    Build(MakeLink("1Mbps", 20));
    Add(m_webrc).receivers[0]->SetStartTime(Seconds(2000));
    RunUntil(5);
    const uint64_t before = Simulator::GetEventCount();
    RunUntil(1005);
    EXPECT_LE(Simulator::GetEventCount() - before, 101); // one a slot, and the stop
}

TEST_F(WebrcSessionTest, JoinsAndLeavesOnceASlotAtAnyRate)
{
    for (const std::string rate : {"100kbps", "400kbps"})
    {
        Restart(1);
        Build(MakeLink(rate, 30, 20));
        const Flow flow = Add(m_webrc);
        Measure(100, 400);
        const auto [joins, leaves] = CountSteps(flow, 100, 400);
        EXPECT_NEAR(joins, 30, 1) << rate;
        EXPECT_EQ(leaves, 30) << rate;
    }
}

TEST_F(WebrcSessionTest, UnderItsOwnLimitItRidesASawtoothAndTracesWhatItGets)
{
    m_webrc.SetAttribute("MaxReceptionRate", StringValue("500kbps"));
    Build(MakeLink("10Mbps", 40));
    const Flow flow = Add(m_webrc);
    std::vector<double> rtts;
    Listen<Time>(flow.receivers[0], "Rtt", [&rtts](Time rtt) { rtts.push_back(rtt.GetSeconds()); });
    double lost = 0;
    Listen<uint32_t>(flow.receivers[0], "Lost", [&lost](uint32_t packets) { lost += packets; });
    Measure(100, 300);
    // The mean is (1 - P) / ln(1 / P) of the peak, which lies up to an epoch's fall below the
    // limit.
    EXPECT_NEAR(Kbps(flow), 0.869 * 500 * 0.993, 6);
    EXPECT_EQ(lost, 0);
    EXPECT_EQ(CountSteps(flow, 100, 300), std::pair(20, 20));
    EXPECT_NEAR(rtts.back(), 0.1, 0.015);

    double bits = 0;
    for (const Stay& stay : m_recorder->Get(flow.receivers[0]).stays)
    {
        bits += stay.rate * stay.total.GetSeconds();
        EXPECT_THAT(stay.rate, AllOf(Gt(0.72 * 500e3), Lt(1.02 * 500e3)));
    }
    EXPECT_NEAR(bits / 200e3, Kbps(flow), 5) << "the recorder must keep each rate of a level";
}

TEST_F(WebrcSessionTest, UnderRandomLossItEstimatesItAndPeaksAtTheEquationsRate)
{
    Build({DataRate("10Mbps"), MilliSeconds(40), 100, "droptail", 0.01});
    const Flow flow = Add(m_webrc);
    std::vector<double> estimates;
    Listen<double>(flow.receivers[0], "LossEstimate", [&estimates](double loss) {
        estimates.push_back(loss);
    });
    Measure(200, 700);
    const double mean = std::accumulate(estimates.end() - 1000, estimates.end(), 0.0) / 1000;
    EXPECT_NEAR(mean, 0.009, 0.002); // a tenth of the losses share an event with another
    EXPECT_NEAR(Kbps(flow) / 4.096, 0.869 * 112.4, 20);
}

TEST_F(WebrcSessionTest, ASlowLeaveCostsNothing)
{
    std::vector<double> losses;
    for (const double leaveLatency : {0, 9})
    {
        Restart(1);
        Build(MakeLink("1Mbps", 20, 30), leaveLatency);
        const Flow flow = Add(m_webrc);
        FlowHelper cbr("cbr");
        cbr.SetAttribute("Rate", StringValue("500kbps"));
        Add(cbr, 40);
        Measure(40, 100);
        losses.push_back(Loss(flow));
    }
    EXPECT_THAT(losses, Each(AllOf(Gt(0), DoubleNear(losses[0], 0.02))));
}

TEST_F(WebrcSessionTest, AReceiverThatFindsNoSenderLeavesAndTriesAgain)
{
    m_webrc.SetAttribute("Layers", StringValue("equal:10:20kbps"));
    Build(MakeLink("1Mbps", 20));
    const Flow flow = Add(m_webrc, 15);
    Measure(60, 100);
    EXPECT_EQ(CountSteps(flow, 10, 20), std::pair(0, 1));
    // All of the 8 waves that fit: 0.869 of 36.95 packets a second, less the wait for each epoch.
    EXPECT_NEAR(Kbps(flow), 0.869 * 36.95 * 4.096, 4);
}

TEST_F(WebrcSessionTest, RefusesWhatCannotWork)
{
    Build(MakeLink("1Mbps", 20));
    for (const auto& [name, value] : {std::pair("Layers", "equal:4:1kbps"),
                                      std::pair("QuiescentDuration", "12h"),
                                      std::pair("MaxReceptionRate", "4kbps")})
    {
        FlowHelper webrc("webrc");
        webrc.SetAttribute(name, StringValue(value));
        EXPECT_EQ(Add(webrc).receivers[0]->FindFault().value().attribute, name);
    }
}

} // namespace
