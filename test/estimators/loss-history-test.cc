// SPDX-License-Identifier: GPL-2.0-only

#include "support/loss-finder.h"

#include "ns3/loss-events.h"
#include "ns3/loss-history.h"
#include "ns3/receive-rate.h"
#include "ns3/sequence-tracker.h"

#include <gmock/gmock.h>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

using testing::ElementsAre;
using testing::IsEmpty;

TEST(SequenceTracker, TellsGapsLatePacketsAndDuplicatesApart)
{
    SequenceTracker tracker;
    EXPECT_EQ(tracker.OnPacket(UINT32_MAX - 1).value().gap, 0);
    EXPECT_EQ(tracker.OnPacket(2).value().gap, 3);
    EXPECT_TRUE(tracker.OnPacket(0).value().isLate);
    EXPECT_FALSE(tracker.OnPacket(0));
    EXPECT_FALSE(tracker.OnPacket(2));
    EXPECT_EQ(tracker.OnPacket(1000).value().gap, 997);
    EXPECT_TRUE(tracker.OnPacket(900).value().isLate);
    EXPECT_FALSE(tracker.OnPacket(900));
    EXPECT_TRUE(tracker.IsStale(936));
    EXPECT_FALSE(tracker.IsStale(937));
}

TEST(SequenceTracker, TakesEachPacketOnceInAnyOrder)
{
    SequenceTracker tracker;
    for (uint32_t i = 0; i < 2000; ++i)
    {
        const uint32_t sequence = (i + 1) * 777 % 1000 - 500; // each number twice, and they wrap
        EXPECT_EQ(tracker.OnPacket(sequence).has_value(), i < 1000) << i;
    }
}

TEST(ReceiveRate, IsUnbiasedFromTheSecondPacketOn)
{
    ReceiveRate rate;
    rate.OnPacket(Seconds(5), 1000, Seconds(1));
    EXPECT_FALSE(rate.Get(Seconds(1)));
    rate.OnPacket(MilliSeconds(5100), 1000, Seconds(1));
    EXPECT_DOUBLE_EQ(rate.Get(Seconds(1)).value(), 80000);
    rate.OnPacket(MilliSeconds(5120), 1000, Seconds(1));
    EXPECT_DOUBLE_EQ(rate.Get(MilliSeconds(1)).value(), 400000);
    EXPECT_DOUBLE_EQ(rate.Get(Seconds(1)).value(), 16000 / 0.12);
}

class LossEventsTest : public testing::Test
{
  protected:
    /** Packet n is due at 10n ms, and the round trip takes 100 ms. */
    std::vector<uint32_t> Receive(std::initializer_list<uint32_t> sequences)
    {
        std::vector<uint32_t> events;
        for (const uint32_t sequence : sequences)
        {
            const auto found = Arrive(MilliSeconds(uint64_t{10} * sequence), sequence);
            events.insert(events.end(), found.begin(), found.end());
        }
        return events;
    }

    std::vector<uint32_t> Arrive(Time now, uint32_t sequence)
    {
        return m_events.OnLoss(m_losses.OnPacket(now, sequence), MilliSeconds(100));
    }

    LossFinder m_losses{3};
    LossEvents m_events;
};

TEST_F(LossEventsTest, APacketIsLostOnceThreeLaterOnesHaveCome)
{
    EXPECT_THAT(Receive({1, 3, 4, 2, 5, 7, 8}), IsEmpty());
    EXPECT_THAT(Receive({9}), ElementsAre(6));
}

TEST_F(LossEventsTest, LossesWithinARoundTripAreOneEvent)
{
    // The 29 lost packets were due from 20 to 300 ms.
    EXPECT_THAT(Receive({1, 31, 32, 33}), ElementsAre(2, 13, 24));
    EXPECT_THAT(Receive({35, 37, 38, 39}), ElementsAre(36));
}

TEST_F(LossEventsTest, AHoleBetweenPacketsThatChangedPlacesIsOneEvent)
{
    // By RFC 4654, 5.2, packets 3 to 5 were due at 40, 30 and 20 ms: none after the first.
    std::vector<uint32_t> events;
    for (const auto& [ms, sequence] : {std::pair{0, 1}, {10, 6}, {50, 2}, {60, 7}, {70, 8}})
    {
        events = Arrive(MilliSeconds(ms), sequence);
    }
    EXPECT_THAT(events, ElementsAre(3));
}

/** Intervals of 800 (the oldest), 700, ... 100 packets. The last event is at packet 2800. */
LossHistory
MakeHistory(bool discounts)
{
    LossHistory history(discounts);
    history.Seed(0, 800);
    for (const uint32_t event : {700, 1300, 1800, 2200, 2500, 2700, 2800})
    {
        history.Add(event);
    }
    return history;
}

TEST(LossHistory, WeighsEightIntervalsAndTheOpenOneOnlyIfItIsLong)
{
    // 100 + 200 + 300 + 400 + 0.8 * 500 + 0.6 * 600 + 0.4 * 700 + 0.2 * 800 = 2200
    EXPECT_DOUBLE_EQ(MakeHistory(false).GetRate(2810), 6 / 2200.0);
    // 2000 + 100 + 200 + 300 + 0.8 * 400 + 0.6 * 500 + 0.4 * 600 + 0.2 * 700 = 3600
    EXPECT_DOUBLE_EQ(MakeHistory(false).GetRate(4799), 6 / 3600.0);
    EXPECT_EQ(LossHistory(false).GetRate(100), 0);
}

TEST(LossHistory, DiscountsOldIntervalsBesideALongOpenOne)
{
    LossHistory history = MakeHistory(true);
    // An open interval of 1100 is three means, for a factor of 2/3. At 2000 it has reached 1/2.
    EXPECT_DOUBLE_EQ(history.GetRate(3899), (1 + 5 * 2 / 3.0) / (1100 + 1600 * 2 / 3.0));
    EXPECT_DOUBLE_EQ(history.GetRate(4799), 3.5 / 2800);
    history.Add(4800);
    EXPECT_DOUBLE_EQ(history.GetRate(4803), 3.5 / 2800);
}

TEST(LossHistory, CorrectsItsSeedOnlyWhileItLasts)
{
    LossHistory history = MakeHistory(false);
    history.ScaleSeed(0.5);
    EXPECT_DOUBLE_EQ(history.GetRate(2810), 6 / 2120.0);
    history.Add(2900);
    const double before = history.GetRate(2910);
    history.ScaleSeed(0.5);
    EXPECT_EQ(history.GetRate(2910), before);
}

} // namespace
