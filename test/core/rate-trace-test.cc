// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/rate-trace-parser.h"

#include <fstream>
#include <gmock/gmock.h>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

RateTrace
Parse(const std::string& text, uint64_t unit = 0)
{
    return ParseRateTrace(text, DataRate(unit));
}

std::vector<double>
ListBits(const RateTrace& trace)
{
    std::vector<double> bits;
    for (const RateTrace::Sample& sample : trace.GetSamples())
    {
        bits.push_back(sample.bits);
    }
    return bits;
}

TEST(RateTraceTest, AMahimahiLineIs1500BytesAndTheLastIsThePeriod)
{
    // Mahimahi's own example of a link of 12 Mb/s.
    EXPECT_EQ(Parse("1\n").GetMeanRate(), DataRate("12Mbps"));
    const RateTrace trace = Parse("5\n5\n8\n20\n");
    RateTrace::Bookmark place = 0;
    EXPECT_EQ(trace.GetPeriod(), MilliSeconds(20));
    EXPECT_EQ(trace.GetMeanRate(), DataRate("2400kbps"));
    EXPECT_EQ(trace.CountBits(MilliSeconds(2), place), 24000);
    EXPECT_EQ(trace.CountBits(MilliSeconds(24), place), 48000 + 36000);
    EXPECT_EQ(trace.FindTime(24000, place), MilliSeconds(1));
    EXPECT_EQ(trace.FindTime(30000, place), MicroSeconds(3500));
    EXPECT_EQ(trace.FindTime(48000, place), MilliSeconds(16));
    EXPECT_EQ(trace.FindTime(96000 + 12000, place), MicroSeconds(40500));
}

TEST(RateTraceTest, LinesAtBothEndsOfThePeriodAllCount)
{
    EXPECT_EQ(Parse("0\n0\n4\n10\n").GetMeanRate(), DataRate("4800kbps"));
}

TEST(RateTraceTest, APieceOfALongerRecordingHasNoLongSilence)
{
    EXPECT_EQ(Parse("600010\n600020\n600030\n").GetMeanRate(), DataRate("1200kbps"));
    EXPECT_EQ(Parse("2000\n4000\n").GetMeanRate(), DataRate("6kbps"));
}

TEST(RateTraceTest, ATableBeginsAtItsFirstTimeAndItsLastRateLastsLikeTheOneBefore)
{
    const RateTrace trace = Parse("190 1\n191 0\n193 4\n", 1000);
    RateTrace::Bookmark place = 0;
    EXPECT_EQ(trace.GetPeriod(), Seconds(5));
    EXPECT_THAT(ListBits(trace), ElementsAre(0, 1000, 1000, 9000));
    EXPECT_EQ(trace.FindTime(1000, place), Seconds(1));
    EXPECT_EQ(trace.FindTime(3000, place), MilliSeconds(3500));
    EXPECT_EQ(Parse("7 3", 1000).GetMeanRate(), DataRate(3000));
}

TEST(RateTraceTest, ALookUpMayLieAnywhereFromTheLast)
{
    std::string text;
    for (int second = 0; second < 100; ++second)
    {
        text += std::to_string(second) + ' ' + std::to_string(second + 1) + '\n';
    }
    const RateTrace trace = Parse(text, 1);
    RateTrace::Bookmark place = 0;
    for (int i = 0; i < 500; ++i)
    {
        const int seconds = 1 + i * i * 37 % 101 % 100;
        const double bits = seconds * (seconds + 1) / 2.0;
        EXPECT_EQ(i % 2 == 0 ? trace.CountBits(Seconds(seconds), place) : bits, bits);
        EXPECT_EQ(trace.FindTime(bits, place), Seconds(seconds));
    }
}

TEST(RateTraceTest, TablesAreReadAsPeopleSaveThem)
{
    for (const char* text :
         {"0,1.5\n0.5,3\n",
          "\xef\xbb\xbftime_s,kbps\r\n0,1.5\r\n0.5,3\r\n\r\n",
          "A drive\n\n# at night\nTime;Rate (kbit/s);\n0;1,5;\n;;\n0,5;3; # fast",
          "  0 \t 1.5\n.5\t\t3e0\n",
          "\"0\", \"1.5\"\n\"0.5\", \"3\"\n",
          "0    1.5\n0.5  9\n0.5  3\n"})
    {
        EXPECT_THAT(ListBits(Parse(text, 1000)), ElementsAre(0, 750, 2250)) << text;
    }
}

TEST(RateTraceTest, AFaultNamesItsLine)
{
    const std::vector<std::tuple<const char*, uint64_t, const char*>> faults{
        {"# nothing\n", 0, "is empty"},
        {"1\n\n3\n2\n", 0, "line 4: its time is earlier"},
        {"0 1\n2 1\n1 1\n", 1000, "line 3: its time is earlier"},
        {"0 1\n1 -2\n", 1000, "line 2: \"-2\" is negative"},
        {"t,r\nn/a,1.5\n1,2\n", 1000, "line 2: \"n/a\" is not a number"},
        {"0 fast\n", 1000, "line 1: \"fast\" is not a number"},
        {"0,1\n1,nan\n", 1000, "line 2: \"nan\" is not a number"},
        {"0,1\n1,\n", 1000, "line 2: has another number of values"},
        {"t,r\n0,1\n", 0, "line 2: its rate has no unit"},
        {"5\n5\n", 1000, "line 1: one column is Mahimahi's format"},
        {"1\n2.5\n", 0, "line 2: one column is Mahimahi's format, which has whole"},
        {"0\n0\n", 0, "line 2: the last time"},
        {"0 1 2\n", 1000, "line 1: has 3 columns"},
        {"0 0\n1 0\n", 1000, "below 1 bit/s"},
        {"0 1e10\n", 1000, "line 1: its rate is above"},
        {"0;1,500\n1;2,250\n", 1000, "line 1: the comma"},
        {"time_ms,rate\n0,1\n", 1000, "line 1: the heading \"time_ms\""},
        {"s,Mbps\n0,1\n", 1000, "line 1: the heading \"Mbps\" names another unit"},
        {"s,kB/s\n0,1\n", 1000, "speaks of bytes"},
        {"rate,time\n1,0\n2,1\n", 1000, "the times must come first"},
        {"1700000000000 1\n", 1000, "too large to be in seconds"}};
    for (const auto& fault : faults)
    {
        EXPECT_THAT([&fault] { Parse(std::get<0>(fault), std::get<1>(fault)); },
                    ThrowsMessage<std::invalid_argument>(HasSubstr(std::get<2>(fault))));
    }
}

TEST(RateTraceTest, AProgramReadsAFile)
{
    const std::string path = testing::TempDir() + "mcc-trace-" + std::to_string(getpid());
    std::ofstream(path) << "0,1\n1,3\n";
    EXPECT_EQ(RateTrace::Read(path, DataRate("1Mbps"))->GetMeanRate(), DataRate("2Mbps"));
    EXPECT_DEATH(RateTrace::Read(path), path + ": line 1: its rate has no unit");
    std::remove(path.c_str());
    EXPECT_DEATH(RateTrace::Read(path), "cannot be read");
}

} // namespace
