// SPDX-License-Identifier: GPL-2.0-only

#include "support/dumbbell.h"

#include "ns3/boolean.h"
#include "ns3/link-keeper.h"

#include <random>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

class RecordKeeperTest : public SimulationTest
{
  protected:
    void Receive(double seconds, double bytes)
    {
        At(seconds, [this, bytes] { m_keeper.Now().receivedBytes += bytes; });
    }

    void Hold(double seconds, uint32_t level)
    {
        At(seconds, [this, level] {
            m_keeper.SetLevel(level);
            m_keeper.SetRate(1000.0 * level);
        });
    }

    void SetUp() override
    {
        m_keeper.FollowReceiver();
        m_keeper.SetMembership({{Time(), Time::Max()}});
    }

    std::vector<Window> m_windows{{Seconds(0), Seconds(10)}, {MilliSeconds(1500), Seconds(4)}};
    RecordKeeper m_keeper{m_windows, false};
};

TEST_F(RecordKeeperTest, AWindowHasItsBeginningButNotItsEnd)
{
    Receive(1.25, 1);
    Receive(1.5, 10);
    Receive(2, 20);
    At(2.25, [this] { m_keeper.Get(); }); // a look in between changes nothing
    Receive(2.5, 30);
    Receive(3.75, 100);
    Receive(4, 1000);
    RunUntil(10);
    const Record& record = m_keeper.Get();
    EXPECT_EQ(record.windows[0].receivedBytes, 1161);
    EXPECT_EQ(record.windows[0].wholeSecondSquares, 11 * 11 + 50 * 50 + 100 * 100 + 1000 * 1000);
    EXPECT_EQ(record.windows[1].receivedBytes, 160);
    EXPECT_EQ(record.windows[1].wholeSecondBytes, 150);
    EXPECT_EQ(record.windows[1].wholeSecondSquares, 50 * 50 + 100 * 100);
}

TEST_F(RecordKeeperTest, WhatComesLateCountsInTheWindowsAndSecondOfItsOwnTime)
{
    const std::vector<Window> windows{{Seconds(0), Seconds(2)}, {Seconds(1), Seconds(3)}};
    RecordKeeper keeper(windows, true);
    LinkKeeper link(windows);
    At(2.5, [&] {
        for (const auto& [seconds, bytes] : {std::pair(2.5, 1), {0.5, 10}, {2.0, 100}, {1.0, 1000}})
        {
            keeper.Count(Seconds(seconds), &Tally::sentBytes, bytes);
            link.At(Seconds(seconds)).sentBytes += bytes;
        }
    });
    RunUntil(3);

    const Record& record = keeper.Get();
    EXPECT_EQ(record.windows[0].sentBytes, 1010);
    EXPECT_EQ(record.windows[1].sentBytes, 1101);
    EXPECT_EQ(record.seconds[0].sentBytes, 10);
    EXPECT_EQ(record.seconds[1].sentBytes, 1000);
    EXPECT_EQ(record.seconds[2].sentBytes, 101);
    EXPECT_EQ(link.Get()[0].sentBytes, 1010);
    EXPECT_EQ(link.Get()[1].sentBytes, 1101);
}

TEST_F(RecordKeeperTest, WithoutSeriesItKeepsOneStayForEachLevelHoweverOftenItReturns)
{
    for (int second = 1; second < 10; ++second)
    {
        Hold(second, 2 - second % 2);
    }
    RunUntil(12);
    const Record& record = m_keeper.Get();
    EXPECT_TRUE(record.rates.empty() && record.seconds.empty());
    std::vector<std::vector<double>> stays;
    stays.reserve(record.stays.size());
    for (const auto& [window, level, rate, first, total, late] : record.stays)
    {
        stays.push_back({static_cast<double>(window),
                         rate,
                         first.GetSeconds(),
                         total.GetSeconds(),
                         late.GetSeconds()});
    }
    using Row = std::vector<double>;
    EXPECT_THAT(stays,
                testing::UnorderedElementsAre(Row{0, 1000, 1, 5, 3},
                                              Row{0, 2000, 2, 4, 2},
                                              Row{1, 1000, 1.5, 1.5, 1},
                                              Row{1, 2000, 2, 1, 0.25}));
}

TEST_F(RecordKeeperTest, ARoleCountsInEachWindowAndSecondUntilItEnds)
{
    RecordKeeper keeper(m_windows, true);
    keeper.FollowReceiver();
    keeper.SetMembership({{Time(), MilliSeconds(4250)}, {Seconds(6), Time::Max()}});
    At(0.5, [&] { keeper.Now().receivedBytes += 1; });
    At(0.75, [&] { keeper.SetRole(true); });
    At(2.5, [&] { keeper.SetRole(false); });
    At(3.5, [&] { keeper.SetRole(true); });
    At(3.75, [&] { keeper.Get(); });
    RunUntil(10);
    const Record& record = keeper.Get();
    EXPECT_EQ(record.windows[0].representativeSeconds, 1.75 + 0.75);
    EXPECT_EQ(record.windows[1].representativeSeconds, 1 + 0.5);
    std::vector<double> seconds;
    seconds.reserve(record.seconds.size());
    for (const Tally& tally : record.seconds)
    {
        seconds.push_back(tally.representativeSeconds);
    }
    EXPECT_THAT(seconds, testing::ElementsAre(0.25, 1, 0.5, 0.5, 0.25));
    EXPECT_EQ(record.seconds[0].receivedBytes, 1);
}

TEST_F(RecordKeeperTest, AReceptionCountsTheTimeAsAMemberAlone)
{
    m_keeper.SetMembership({{MilliSeconds(2500), MilliSeconds(8500)}});
    Hold(2, 1);
    Hold(6, 2);
    Receive(2.25, 1);
    Receive(2.75, 10); // in no whole second of its membership
    Receive(5.25, 100);
    Receive(5.5, 1000);  // the middle of its membership
    Receive(7.5, 10000); // the window's last quarter
    Receive(8.5, 100000);
    RunUntil(10);
    const Record& record = m_keeper.Get();
    EXPECT_EQ(record.windows[0].receivedBytes, 111111);
    EXPECT_EQ(record.windows[0].wholeSecondBytes, 11100);
    EXPECT_EQ(record.receptions[0].memberBytes, 11110);
    EXPECT_EQ(record.receptions[0].secondHalfBytes, 11000);
    EXPECT_EQ(record.receptions[0].lastQuarterBytes, 10000);
    EXPECT_EQ(record.receptions[1].memberBytes, 10);
    EXPECT_EQ(record.stays.front().inSecondHalf, MilliSeconds(500));
    EXPECT_EQ(record.stays.back().inSecondHalf, MilliSeconds(2500));
}

TEST_F(RecordKeeperTest, EachWindowHasThe95thPercentileOfItsOwnDelays)
{
    At(1, [this] {
        for (int delay = 1800; delay > 0; --delay)
        {
            m_keeper.CountReceived(100, MilliSeconds(delay));
        }
    });
    At(2, [this] {
        for (int packet = 0; packet < 200; ++packet)
        {
            m_keeper.CountReceived(100, MicroSeconds(70));
        }
    });
    RunUntil(10);
    // The 1,900th of 2,000 is the 1,700th of the slow ones.
    EXPECT_NEAR(m_keeper.Get().metrics[0].windows[0], 1.7, 0.002);
    EXPECT_NEAR(m_keeper.Get().metrics[0].windows[1], 70e-6, 1e-10);
}

TEST(PercentileHistogramTest, APercentileIsWithinOnePercentHoweverTheDelaysLie)
{
    std::mt19937 random(1);
    for (const float spread : {0.001F, 0.1F, 3.F})
    {
        std::lognormal_distribution<float> draw(-3, spread);
        for (const size_t count : {1, 20, 1000})
        {
            std::vector<float> delays(count);
            PercentileHistogram histogram;
            for (float& delay : delays)
            {
                histogram.Add(PercentileHistogram::Batch({delay = draw(random)}));
            }
            std::sort(delays.begin(), delays.end());
            EXPECT_NEAR(histogram.FindPercentile(95) / delays[count - count / 20 - 1], 1, 0.01);
        }
    }
}

using RoleTest = DumbbellTest;

TEST_F(RoleTest, ARoleEndsWhenEitherEndStops)
{
    Build(MakeLink("200kbps", 20, 10));
    const Flow left = Add(FlowHelper("tfmcc"));
    const Flow ended = Add(FlowHelper("tfmcc"));
    left.receivers[0]->SetAttribute("AnnounceLeave", BooleanValue(false));
    left.receivers[0]->SetStopTime(Seconds(23));
    ended.sender->SetStopTime(Seconds(25));
    Measure(20, 30);
    EXPECT_EQ(m_recorder->Get(left.receivers[0]).windows[0].representativeSeconds, 3);
    EXPECT_EQ(m_recorder->Get(ended.receivers[0]).windows[0].representativeSeconds, 5);
}

using SampleTest = DumbbellTest;

TEST_F(SampleTest, SeriesAreKeptForEvenlySpacedReceivers)
{
    Build(MakeLink("1Mbps", 20));
    const Flow flow = Add(FlowHelper("era"), 0, 12);
    Recorder recorder({{Seconds(0), Seconds(3)}});
    recorder.Add(flow, 3);
    RunUntil(3);
    for (size_t i = 0; i < 12; ++i)
    {
        EXPECT_EQ(recorder.Get(flow.receivers[i]).seconds.empty(), i % 4 != 0) << i;
        EXPECT_GT(recorder.GetThroughput(flow.receivers[i]), 0);
    }
}

} // namespace
