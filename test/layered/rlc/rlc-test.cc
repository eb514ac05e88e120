// SPDX-License-Identifier: GPL-2.0-only

#include "support/dumbbell.h"

#include "ns3/layered-messages.h"
#include "ns3/rlc-controller.h"
#include "ns3/rlc-schedule.h"
#include "ns3/string.h"

using namespace ns3;
using namespace ns3::mcc;
using testing::ElementsAre;

namespace
{

std::vector<uint32_t>
ListSyncLevels(const LayerPlan& layers, uint32_t rounds)
{
    const RlcSchedule schedule(layers, {8});
    std::vector<uint32_t> levels;
    for (uint32_t tick = 0; tick < 8 * rounds; ++tick)
    {
        if (const uint32_t level = schedule.GetHeader(0, tick + 0.5).syncLevel; level > 0)
        {
            levels.push_back(level);
        }
    }
    return levels;
}

/** The rate at @p level in each of four ticks from @p first, in base rates. */
std::vector<double>
ListRates(const LayerPlan& layers, uint32_t level, int first)
{
    const RlcSchedule schedule(layers, {8});
    std::vector<double> rates(4);
    for (uint32_t layer = 0; layer < level; ++layer)
    {
        for (int slice = 0; slice < 400; ++slice)
        {
            const double due = schedule.GetDueTick(layer, first + (slice + 0.5) / 100);
            rates.at(static_cast<size_t>(due - first)) += layers.GetLayerRates()[layer];
        }
    }
    for (double& rate : rates)
    {
        rate /= 100 * layers.GetRateAt(1);
    }
    return rates;
}

TEST(RlcSchedule, EachDoublingLevelHasEveryOtherPointOfTheOneBelow)
{
    EXPECT_THAT(ListSyncLevels(LayerPlan::Doubling(5, DataRate("12kbps")), 9),
                ElementsAre(4, 1, 2, 1, 3, 1, 2, 1, 4));
    EXPECT_THAT(ListSyncLevels(LayerPlan::Equal(1, DataRate("12kbps")), 9), ElementsAre());
}

TEST(RlcSchedule, PointsAreAsRareAsTheLevelIsFastUnderAnyPlan)
{
    const auto levels = ListSyncLevels(LayerPlan::Equal(50, DataRate("20kbps")), 1024);
    for (uint32_t level = 1; level < 50; ++level)
    {
        const auto points =
            std::count_if(levels.begin(), levels.end(), [level](auto l) { return l >= level; });
        EXPECT_NEAR(points, 1024.0 / level, 1) << level;
    }
}

TEST(RlcSchedule, ABurstHasTheNextLevelsRateAndAPauseMakesUpForIt)
{
    const auto doubling = LayerPlan::Doubling(5, DataRate("12kbps"));
    EXPECT_THAT(ListRates(doubling, 3, 32), ElementsAre(8, 0, 4, 4));
    EXPECT_THAT(ListRates(doubling, 3, 16), ElementsAre(6, 2, 4, 4)); // that of level 2
    EXPECT_THAT(ListRates(doubling, 3, 36), ElementsAre(4, 4, 4, 4));
    EXPECT_THAT(ListRates(LayerPlan::Equal(50, DataRate("20kbps")), 10, 0),
                ElementsAre(11, 9, 10, 10));
    EXPECT_THAT(ListRates(LayerPlan::Multiplicative(5, DataRate("16kbps"), 1.5), 2, 0),
                ElementsAre(2.25, 0.75, 1.5, 1.5));
    EXPECT_THAT(ListRates(LayerPlan::Multiplicative(5, DataRate("16kbps"), 3), 2, 0),
                ElementsAre(6, 0, 3, 3)); // at most twice the rate
}

TEST(RlcSchedule, MarksThePacketsThatWouldRevealLossInABurst)
{
    const RlcSchedule schedule(LayerPlan::Doubling(5, DataRate("12kbps")), {8});
    const auto marks = [&schedule](double first) {
        std::string text;
        for (int i = 0; i < 7; ++i) // the third layer has two packets a tick
        {
            text += schedule.GetHeader(2, first + i / 2.0).followsBurst ? 'x' : '-';
        }
        return text;
    };
    EXPECT_EQ(marks(32.25), "-xxxx--");
    EXPECT_EQ(marks(8.25), "-xx----"); // beside the base layer's burst
}

class RlcControllerTest : public testing::Test
{
  protected:
    uint32_t Take(double seconds, RlcHeader header, uint32_t lost = 0)
    {
        m_rlc.OnPacket(Seconds(seconds), header, lost);
        return m_rlc.GetLevel();
    }

    uint32_t Round(double seconds, uint16_t syncLevel, uint32_t lostInBurst = 0)
    {
        Take(seconds, {0, true}, lostInBurst);
        return Take(seconds, {syncLevel});
    }

    RlcController m_rlc{4, {Seconds(2.5)}};
};

TEST_F(RlcControllerTest, RisesOneLevelAtItsOwnPointAfterABurst)
{
    EXPECT_EQ(Take(0, {3}), 1); // it has joined after the burst
    EXPECT_EQ(Round(1, 3), 2);
    EXPECT_EQ(Round(2, 1), 2);
    EXPECT_EQ(Round(3, 2), 3);
    EXPECT_EQ(Round(4, 9), 4);
    EXPECT_EQ(Round(5, 9), 4);
}

TEST_F(RlcControllerTest, LossInABurstOnlyForbidsTheNextRise)
{
    Round(0, 3);
    EXPECT_EQ(Round(1, 3, 5), 2);
    EXPECT_EQ(Round(2, 3), 3);
}

TEST_F(RlcControllerTest, OtherLossCostsOneLayerAndBeginsTheDeafPeriod)
{
    Round(0, 3);
    Round(1, 3);
    EXPECT_EQ(Take(2, {}, 1), 2);
    EXPECT_EQ(Round(3, 3), 2);
    EXPECT_EQ(Round(4, 3), 2);
    EXPECT_EQ(Take(4.4, {}, 9), 2);
    EXPECT_EQ(Take(4.5, {}, 1), 1);
    EXPECT_EQ(Take(9, {}, 1), 1);
}

class RlcSessionTest : public DumbbellTest
{
  protected:
    Flow AddRlc(const std::string& layers, uint32_t receivers = 1)
    {
        FlowHelper rlc("rlc");
        rlc.SetAttribute("Layers", StringValue(layers));
        return Add(rlc, 0, receivers);
    }

    uint32_t FindHighestLevel(const Flow& flow, size_t receiver) const
    {
        uint32_t level = 0;
        for (const RateChange& change : Changes(flow, receiver))
        {
            level = std::max(level, change.level);
        }
        return level;
    }

    /** Give @p listener the base layer's packets as they reach the node of @p flow's @p receiver.
     */
    static void Tap(const Flow& flow, size_t receiver, std::function<void(RlcHeader)> listener)
    {
        const auto ear = EndpointFactory::Of(flow.receivers[receiver]->GetNode())
                             ->Open(flow.sender->GetPort(), [listener](const Datagram& heard) {
                                 WireReader wire(heard.payload);
                                 wire.Skip(LayeredHeader::SIZE);
                                 listener(RlcHeader::Read(wire).value());
                             });
        const SsmChannel base{EndpointFactory::Of(flow.sender->GetNode())->GetAddress(),
                              GetChannelGroup(flow.sender->GetDestination(), 0)};
        At(0, [ear, base] { ear->Subscribe({{base}, {}}); });
    }
};

TEST_F(RlcSessionTest, ReceiversBehindOneBottleneckRiseOnlyAtSynchronisationPoints)
{
    for (const auto& [layers, fittingLevel, kind, seconds] :
         {std::tuple("doubling:7:32kbps", 3U, NetworkKind::FAST, 150),
          std::tuple("equal:50:32kbps", 6U, NetworkKind::FAST, 150),
          std::tuple("doubling:7:32kbps", 3U, NetworkKind::STANDARD, 40)})
    {
        SCOPED_TRACE(layers);
        Restart(1);
        m_kind = kind;
        Build(MakeLink("200kbps", 20, 10));
        const Flow flow = AddRlc(layers, 4);
        std::vector<std::map<Time, uint32_t>> syncLevels(4);
        for (size_t i = 0; i < 4; ++i)
        {
            flow.receivers[i]->SetStartTime(Seconds(5.3 * static_cast<double>(i)));
            Tap(flow, i, [&heard = syncLevels[i]](RlcHeader header) {
                heard[Simulator::Now()] = header.syncLevel;
            });
        }
        Measure(0, seconds);
        for (size_t i = 0; i < 4; ++i)
        {
            const auto& changes = Changes(flow, i);
            int rises = 0;
            for (size_t j = 1; j < changes.size(); ++j)
            {
                if (const uint32_t before = changes[j - 1].level; changes[j].level > before)
                {
                    ++rises;
                    EXPECT_EQ(changes[j].level, before + 1);
                    EXPECT_GE(syncLevels[i][changes[j].at], before) << changes[j].at;
                }
            }
            EXPECT_GE(rises, seconds / 15);
            EXPECT_GE(FindHighestLevel(flow, i), fittingLevel);
        }
    }
}

TEST_F(RlcSessionTest, TheBaseLayerBurstsPausesAndThenHasThePoint)
{
    Build(MakeLink("10Mbps", 20));
    const Flow flow = AddRlc("doubling:2:4096bps"); // a tick is a second
    std::vector<double> times;
    std::vector<size_t> points;
    Tap(flow, 0, [&](RlcHeader header) {
        if (header.syncLevel > 0 && times.size() > 8)
        {
            points.push_back(times.size());
        }
        times.push_back(Now());
    });
    RunUntil(40);
    ASSERT_GE(points.size(), 2);
    const size_t point = points[0];
    EXPECT_EQ(points[1], point + 8);
    EXPECT_NEAR(times[point + 8] - times[point], 8, 0.01);
    EXPECT_NEAR(times[point] - times[point - 1], 1, 0.01);
    EXPECT_NEAR(times[point - 1] - times[point - 2], 1.75, 0.26); // by the layer's phase
    EXPECT_NEAR(times[point - 2] - times[point - 3], 0.5, 0.01);
}

TEST_F(RlcSessionTest, ABurstThatOverflowsTheQueueKeepsAReceiverFromALevelThatDoesNotFit)
{
    // At 512 kb/s a burst is 32 packets, of which 600 kb/s carries 19 meanwhile.
    for (const auto& [limit, highest] : {std::pair(6U, 5U), std::pair(20U, 6U)})
    {
        Restart(1);
        Build(MakeLink("600kbps", 20, limit));
        const Flow flow = AddRlc("doubling:7:32kbps");
        Measure(0, 70);
        EXPECT_EQ(FindHighestLevel(flow, 0), highest);
    }
}

} // namespace
