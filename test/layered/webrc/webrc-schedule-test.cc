// SPDX-License-Identifier: GPL-2.0-only

// Expected values are worked out by hand from RFC 3738.

#include "ns3/webrc-schedule.h"

#include <gmock/gmock.h>
#include <vector>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

using testing::ElementsAre;

/**
 * Three active waves and two that rest. Draws of a half start it at 100 s in the middle of slot 3,
 * and give each wave an offset of half a packet. A rate falls by a factor of e in T = 34.76 s, so a
 * curve's packet k is due -T ln(1 - k / T) after its origin.
 */
class WebrcScheduleTest : public testing::Test
{
  protected:
    WebrcScheduleTest()
    {
        m_schedule.BeginSlot();
    }

    /** Each run's channel, and the second at which it ends. */
    std::vector<std::pair<int, double>> ListRuns()
    {
        std::vector<std::pair<int, double>> runs;
        for (const WebrcSchedule::Run& run : m_schedule.GetRuns())
        {
            runs.emplace_back(run.channel, run.endsAt.GetSeconds());
        }
        return runs;
    }

    WebrcSchedule m_schedule{
        Seconds(100),
        {LayerPlan::Equal(1, DataRate("28kbps")), 512, {1, Seconds(10), Seconds(15), 0.75}},
        [] { return 0.5; }};
};

TEST_F(WebrcScheduleTest, EachSlotEndsTheLowestWaveAndBeginsOneAtTheTop)
{
    using testing::Pair;
    EXPECT_EQ(m_schedule.GetHeader().slot, 3);
    EXPECT_EQ(m_schedule.GetSlotEnd(), Seconds(105));
    EXPECT_THAT(ListRuns(), ElementsAre(Pair(5, 105), Pair(3, 105), Pair(4, 115), Pair(0, 125)));
    const WebrcSchedule::Run* second = &m_schedule.GetRuns()[2];
    m_schedule.BeginSlot();
    EXPECT_THAT(ListRuns(), ElementsAre(Pair(5, 115), Pair(4, 115), Pair(0, 125), Pair(1, 135)));
    EXPECT_EQ(&m_schedule.GetRuns()[1], second) << "the sender's timers refer to it";
    m_schedule.BeginSlot();
    EXPECT_EQ(m_schedule.GetHeader().slot, 0);
}

TEST_F(WebrcScheduleTest, AChannelThatWakesSkipsWhatWasDueMeanwhile)
{
    // Each slot has 9 base packets. Packet 4 was due after 4.25 s, and packet 5 is after 5.398 s.
    WebrcSchedule::Run& base = m_schedule.GetRuns()[0];
    EXPECT_NEAR(m_schedule.Resume(base, Seconds(100), Time()).value().GetSeconds(), 100.398, 1e-3);
    EXPECT_EQ(base.TakeSequence(), 3 * 9 + 5);
    EXPECT_FALSE(m_schedule.Resume(base, Seconds(104.5), Time())); // packet 8 was due at 104.09 s
}

TEST_F(WebrcScheduleTest, APacketThatItsJitterStillHoldsBackIsNotSkipped)
{
    WebrcSchedule::Run& base = m_schedule.GetRuns()[0];
    EXPECT_NEAR(m_schedule.Resume(base, Seconds(100), Seconds(0.8)).value().GetSeconds(),
                100.05,
                1e-3);
    EXPECT_EQ(base.TakeSequence(), 3 * 9 + 4);
}

TEST_F(WebrcScheduleTest, AWaveEndsOnTheHighestNumberAndWithinItsSlot)
{
    // With the offset, its last two packets are k = -1.5 and -0.5.
    WebrcSchedule::Run& wave = m_schedule.GetRuns()[1];
    EXPECT_NEAR(m_schedule.Resume(wave, Seconds(103), Time()).value().GetSeconds(), 103.531, 1e-3);
    EXPECT_EQ(wave.TakeSequence(), UINT32_MAX - 1);
    EXPECT_NEAR(m_schedule.GetDeparture(wave, Time()).value().GetSeconds(), 104.504, 1e-3);
    EXPECT_EQ(m_schedule.GetDeparture(wave, Seconds(1)), Seconds(105) - NanoSeconds(1));
    EXPECT_EQ(wave.TakeSequence(), UINT32_MAX);
    EXPECT_FALSE(m_schedule.GetDeparture(wave, Time()));
}

} // namespace
