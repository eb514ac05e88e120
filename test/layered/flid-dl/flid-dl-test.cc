// SPDX-License-Identifier: GPL-2.0-only

#include "support/dumbbell.h"

#include "ns3/config.h"
#include "ns3/error-model.h"
#include "ns3/flid-dl-controller.h"
#include "ns3/flid-dl-signals.h"
#include "ns3/ipv4-routing-protocol.h"
#include "ns3/pointer.h"
#include "ns3/string.h"

#include <random>
#include <set>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

using testing::ElementsAre;

const FlidDlSlots::Settings SLOTS{MilliSeconds(500), Seconds(10), FlidDlSlots::DYNAMIC};

LayerPlan
ThesisLayers(uint32_t count)
{
    return LayerPlan::Multiplicative(count, DataRate("12kbps"), 1.3);
}

TEST(FlidDlSlots, ChannelsRestForTheLeaveLatencyAndOneSlotMore)
{
    EXPECT_EQ(FlidDlSlots(25, {MilliSeconds(500), Seconds(10)}).GetQuiescentSlots(), 21);
    EXPECT_EQ(FlidDlSlots(25, {MilliSeconds(500), MilliSeconds(600)}).GetQuiescentSlots(), 3);
    EXPECT_EQ(FlidDlSlots(25, {MilliSeconds(500), Time()}).GetChannelCount(), 26);
}

TEST(FlidDlSlots, KeepTheirInvariantsUnderRandomDecisions)
{
    for (const auto& [layerCount, latency] :
         {std::pair(2U, 0), std::pair(11U, 2), std::pair(26U, 10)})
    {
        const FlidDlSlots::Settings settings{MilliSeconds(500), Seconds(latency)};
        const FlidDlSlots slots(layerCount, settings);
        const LayerPlan layers = ThesisLayers(layerCount);
        std::mt19937 random(layerCount);
        FlidDlController receiver(layers, settings);
        std::set<uint16_t> held{0};
        std::map<uint16_t, uint32_t> leftIn;
        for (uint32_t slot = 0; slot < 10000; ++slot)
        {
            std::map<uint16_t, double> rates;
            double total = 0;
            for (uint32_t layer = 0; layer < layerCount; ++layer)
            {
                rates[slots.GetChannel(layer, slot)] = layers.GetLayerRates()[layer];
            }
            for (const auto& [channel, rate] : rates)
            {
                total += rate;
                ASSERT_TRUE(leftIn.count(channel) == 0 ||
                            slot - leftIn[channel] >= slots.GetQuiescentSlots());
            }
            ASSERT_NEAR(total, layers.GetRateAt(layerCount), 1e-3);

            const uint32_t before = receiver.GetLevel();
            // As likely to rise as to fall, so that it visits every level.
            const uint16_t signal = random() % 3 == 0 ? 0 : layerCount;
            receiver.OnPacket({slot, signal}, 512, random() % 5 < 2 ? 1 : 0);
            std::set<uint16_t> wanted;
            double received = 0;
            for (uint32_t layer = 0; layer < receiver.GetLevel(); ++layer)
            {
                wanted.insert(receiver.GetChannelOf(layer));
                received += rates.at(slots.GetChannel(layer, slot));
            }
            ASSERT_NEAR(received, layers.GetRateAt(receiver.GetLevel()), 1e-3);
            size_t leaves = 0;
            for (const uint16_t channel : held)
            {
                if (wanted.count(channel) == 0)
                {
                    ASSERT_EQ(rates.count(channel), 0)
                        << "a channel was left before it fell silent";
                    leftIn[channel] = slot;
                    ++leaves;
                }
            }
            ASSERT_EQ(leaves, before > 1 ? 1 : 0);
            held = wanted;
        }
    }
}

TEST(FlidDlSignals, AddOnePacketARoundTripInEachSlotOnAverage)
{
    // 512 bytes in 100 ms are 40.96 kb/s. The step above level n is 3.6 * 1.3^(n - 1) kb/s.
    const FlidDlSignals signals(ThesisLayers(27), 512, {SLOTS, MilliSeconds(100)});
    EXPECT_EQ(signals.GetProbability(10), 1);
    EXPECT_NEAR(signals.GetProbability(11), 40.96 / 49.63, 0.0005);
    EXPECT_NEAR(signals.GetProbability(21), 40.96 / 684.2, 0.0005);
}

TEST(FlidDlSignals, BalanceTheLossRateAtWhichTcpGetsEachLevelsRate)
{
    // Worked out apart from this code, for packets of 512 bytes and slots of 0.5 s.
    const std::vector<uint32_t> levels{1, 11, 15, 17, 21, 26};
    const std::map<int, std::vector<double>> byRtt{
        {60, {1, 1, 1, 1, 0.442, 0.106}},
        {100, {1, 1, 0.740, 0.435, 0.143, 0.037}},
        {250, {0.475, 0.276, 0.106, 0.063, 0.022, 0.006}}};
    for (const auto& [rtt, probabilities] : byRtt)
    {
        const FlidDlSignals signals(ThesisLayers(27),
                                    512,
                                    {SLOTS, MilliSeconds(rtt), FlidDlSignals::EQUATION});
        for (size_t i = 0; i < levels.size(); ++i)
        {
            EXPECT_NEAR(signals.GetProbability(levels[i]), probabilities[i], 0.0005)
                << rtt << " ms, level " << levels[i];
            int signalled = 0;
            for (uint32_t slot = 0; slot < 4096; ++slot)
            {
                signalled += signals.GetHighestLevel(slot) >= levels[i] ? 1 : 0;
            }
            EXPECT_NEAR(signalled / 4096.0, probabilities[i], 0.001);
        }
        EXPECT_EQ(signals.GetHighestLevel(0), 26); // never the top level
    }
}

TEST(FlidDlController, DecidesOnTheFirstPacketOfASlot)
{
    FlidDlController flid(ThesisLayers(10), SLOTS);
    std::vector<uint32_t> levels;
    // Slot, highest signalled level, and the gap before the packet.
    for (const auto& [slot, signal, lost] :
         std::vector<std::tuple<uint32_t, uint16_t, uint32_t>>{{7, 9, 0},
                                                               {8, 9, 0},
                                                               {9, 2, 0},
                                                               {8, 9, 0},
                                                               {10, 9, 0},
                                                               {10, 9, 5},
                                                               {11, 9, 0},
                                                               {12, 9, 1},
                                                               {13, 9, 1}})
    {
        flid.OnPacket({slot, signal}, 512, lost);
        levels.push_back(flid.GetLevel());
    }
    EXPECT_THAT(levels, ElementsAre(1, 2, 3, 3, 3, 3, 2, 1, 1));
}

TEST(FlidDlController, TakesSilenceForLossOnlyIfPacketsWereDue)
{
    // At level 3, a slot should bring 1500 bytes.
    for (const auto& [packetSize, level] : {std::pair(500, 2), std::pair(501, 3)})
    {
        FlidDlController flid(LayerPlan::Equal(10, DataRate("8kbps")), SLOTS);
        for (uint32_t slot = 0; slot < 3; ++slot)
        {
            flid.OnPacket({slot, 2}, packetSize, 0);
        }
        flid.OnSlotOverdue(); // this slot did bring a packet
        EXPECT_EQ(flid.GetLevel(), 3);
        flid.OnSlotOverdue();
        EXPECT_EQ(flid.GetLevel(), level);
        EXPECT_EQ(flid.GetSlot(), 4);
    }
}

class FlidDlSessionTest : public DumbbellTest
{
  protected:
    /** Throughput and loss while CBR takes half of the link. */
    std::pair<double, double> RunBesideCbr(double leaveLatency)
    {
        Restart(1);
        Build(MakeLink("1Mbps", 20, 30), leaveLatency);
        const Flow flow = Add(m_flid);
        FlowHelper cbr("cbr");
        cbr.SetAttribute("Rate", StringValue("500kbps"));
        Add(cbr, 20);
        Measure(20, 60);
        return {Kbps(flow), Loss(flow)};
    }

    FlowHelper m_flid{"flid-dl"};
};

TEST_F(FlidDlSessionTest, WithoutLossTheRateGrowsLinearly)
{
    // Levels 12, 15, 18 and 21 have 215, 472, 1,038 and 2,281 kb/s, and a second adds 81.92.
    const std::map<uint32_t, double> due{{15, 3.14}, {18, 10.05}, {21, 25.22}};
    const int seeds = 10;
    std::map<uint32_t, double> reached;
    m_flid.SetAttribute("Layers", StringValue("multiplicative:21:12kbps:1.3"));
    for (int seed = 1; seed <= seeds; ++seed)
    {
        Restart(seed);
        Build(MakeLink("10Mbps", 20));
        const Flow flow = Add(m_flid);
        Measure(0, 45);
        for (const auto& change : Changes(flow))
        {
            reached[change.level] += change.at.GetSeconds() / seeds;
        }
    }
    for (const auto& [level, seconds] : due)
    {
        EXPECT_NEAR(reached[level] - reached[12], seconds, 0.2 * seconds) << level;
    }
}

TEST_F(FlidDlSessionTest, ASlowLeaveHarmsStaticLayersAlone)
{
    const double lossAtOnce = RunBesideCbr(0).second;
    EXPECT_LT(RunBesideCbr(9).second, lossAtOnce + 0.02);
    m_flid.SetAttribute("Layering", StringValue("Static"));
    const double kbpsAtOnce = RunBesideCbr(0).first;
    EXPECT_LT(RunBesideCbr(9).first, 0.8 * kbpsAtOnce);
}

TEST_F(FlidDlSessionTest, AReceiverThatHoldsItsLevelJoinsAndLeavesInEverySlot)
{
    m_flid.SetAttribute("Layers", StringValue("equal:5:100kbps"));
    Build(MakeLink("10Mbps", 15));
    const Flow flow = Add(m_flid);
    std::set<SsmChannel> named;
    Listen<uint32_t, const SsmChannels&>(flow.receivers[0]->GetNode()->GetObject<MulticastAgent>(),
                                         "ControlSent",
                                         [&named](uint32_t, const SsmChannels& channels) {
                                             named.insert(channels.begin(), channels.end());
                                         });
    Measure(10, 30);
    EXPECT_EQ(named.size(), 1 + 4 + 21);
    // Each slot, the new top channel comes one round trip of 50 ms late, and up to a gap more.
    EXPECT_NEAR(Kbps(flow), 500 - 100 * 0.055 / 0.5, 3);
    EXPECT_EQ(Loss(flow), 0);
}

TEST_F(FlidDlSessionTest, ReceiversThatJoinTwentySecondsApartEndOnTheSameLevel)
{
    for (uint64_t seed = 1; seed <= 3; ++seed)
    {
        Restart(seed);
        Build(MakeLink("1Mbps", 20, 30));
        const Flow flow = Add(m_flid, 0, 2);
        flow.receivers[1]->SetStartTime(Seconds(20));
        Measure(70, 80);
        EXPECT_EQ(Changes(flow, 0).back().level, Changes(flow, 1).back().level);
        EXPECT_EQ(Kbps(flow, 0), Kbps(flow, 1));
    }
}

TEST_F(FlidDlSessionTest, FallsToTheBaseLayerInAnOutageAndClimbsAgain)
{
    m_kind = NetworkKind::STANDARD; // for its error model
    m_flid.SetAttribute("Layers", StringValue("equal:5:100kbps"));
    Build(MakeLink("10Mbps", 20));
    const Flow flow = Add(m_flid);
    const auto outage = CreateObject<RateErrorModel>();
    flow.paths[0][1].to->SetAttribute("ReceiveErrorModel", PointerValue(outage));
    At(10, [outage] { outage->SetRate(1); });
    At(20, [outage] { outage->SetRate(0); });
    Measure(0, 15);
    EXPECT_EQ(Changes(flow).back().level, 1);
    RunUntil(30);
    EXPECT_EQ(Changes(flow).back().level, 5);
}

TEST_F(FlidDlSessionTest, ReceiversFollowADefaultThatWasSetForTheSenderAlone)
{
    Config::SetDefault("ns3::mcc::FlidDlSender::MaxLeaveLatency", TimeValue(Seconds(3)));
    Build(MakeLink("1Mbps", 20));
    TimeValue latency;
    Add(m_flid).receivers[0]->GetAttribute("MaxLeaveLatency", latency);
    Config::Reset();
    EXPECT_EQ(latency.Get(), Seconds(3));
}

TEST_F(FlidDlSessionTest, RefusesMoreChannelsThanTheHeaderCanNumber)
{
    m_flid.SetAttribute("Layers", StringValue("equal:4075:1kbps"));
    Build(MakeLink("1Mbps", 20));
    Add(m_flid);
    EXPECT_DEATH(RunUntil(1), "need 4096 channels");
}

} // namespace
