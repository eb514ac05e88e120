// SPDX-License-Identifier: GPL-2.0-only

// Section numbers are those of RFC 4654. Packets have 1,000 bytes, and times are milliseconds.

#include "support/hex.h"

#include "ns3/tfmcc-echoes.h"
#include "ns3/tfmcc-rate-control.h"
#include "ns3/tfmcc-rounds.h"

#include <gmock/gmock.h>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

using testing::ElementsAre;

template <typename Message>
Message
ThroughTheWire(const Message& message)
{
    WireWriter writer;
    message.Write(writer);
    WireReader reader(writer.GetPayload());
    return Message::Read(reader).value();
}

TEST(TfmccMessages, HaveTheFieldsOfSection22)
{
    // 1,228,800 = 100 * (1 + 64/128) * 2^13, and 96 = (1 + 8/16) * 2^6.
    WireWriter data;
    TfmccData{1228800, MilliSeconds(96), 5, 0x100, 7, true, 0x200}.Write(data);
    EXPECT_EQ(ToHex(data.GetPayload()),
              WithoutSpaces("86c0 68 05 00000100 0000000000000007 00000200"));
    WireWriter report;
    TfmccReport{1228800, true, false, true, 5, 0x100, 0x200}.Write(report);
    EXPECT_EQ(ToHex(report.GetPayload()), WithoutSpaces("a6c0 05 00000100 00000200"));
}

TEST(TfmccMessages, KeepRatesWithin1PercentAndRttsWithin7)
{
    for (int step = 0; step < 1000; ++step)
    {
        const double rate = 100 * std::pow(4e9, step / 999.0); // up to 400 Gbit/s
        const Time rtt = MicroSeconds(std::llround(1000 * std::pow(63000, step / 999.0)));
        const TfmccData data = ThroughTheWire(TfmccData{rate, rtt});
        EXPECT_NEAR(data.suppressionRate / rate, 1, 0.01);
        EXPECT_GE(data.maxRtt, rtt);
        EXPECT_LE(data.maxRtt, rtt * 17 / 16);
    }
    EXPECT_EQ(ThroughTheWire(TfmccReport{0}).rate, 100);
    EXPECT_EQ(ThroughTheWire(TfmccReport{1e30}).rate, TfmccData::HIGHEST_RATE);
    EXPECT_EQ(GetRoundTrip(UINT32_MAX - 9, 10), MilliSeconds(20));
    EXPECT_EQ(GetRoundTrip(10, 10), MilliSeconds(1));
}

class TfmccRoundsTest : public testing::Test
{
  protected:
    void Hear(double rate, int rtt, uint8_t round = 0, bool isFromClr = false)
    {
        m_rounds.OnReport({rate, true, true, false, round}, MilliSeconds(rtt), isFromClr);
    }

    std::optional<uint32_t> At(int now, int packetGap = 1)
    {
        return m_rounds.Advance(MilliSeconds(now), MilliSeconds(packetGap));
    }

    int64_t MaxRtt() const
    {
        return m_rounds.GetMaxRtt().GetMilliSeconds();
    }

    TfmccRounds m_rounds{Time(), MilliSeconds(500)};
};

TEST_F(TfmccRoundsTest, TheMaximumRttRisesAtOnceAndFallsByATenthARound)
{
    Hear(1e6, 1000);
    EXPECT_EQ(MaxRtt(), 1000);
    At(6000);
    EXPECT_EQ(MaxRtt(), 1000);
    Hear(1e6, 100);
    At(12000);
    EXPECT_EQ(MaxRtt(), 900);
    Hear(1e6, 850);
    At(18000);
    EXPECT_EQ(MaxRtt(), 850);
    At(18001, 2000);
    EXPECT_EQ(MaxRtt(), 2001);
}

TEST_F(TfmccRoundsTest, ARoundLastsSixRttsOrUpToTwelveWithoutReports)
{
    Hear(1e6, 500);
    EXPECT_FALSE(At(2999));
    EXPECT_EQ(At(3000), 1);
    Hear(1e6, 500, 1, true);
    EXPECT_FALSE(At(7000));
    Hear(1e6, 500, 1);
    EXPECT_EQ(At(7001), 1);
    EXPECT_FALSE(At(13000));
    EXPECT_EQ(At(13001), 0);
    EXPECT_EQ(m_rounds.GetFields().round, 3);
}

TEST_F(TfmccRoundsTest, OnlyThisRoundsReportsOfOthersThanTheClrSuppress)
{
    Hear(1e6, 100);
    Hear(950e3, 100);
    Hear(1e3, 100, 0, true);
    Hear(1e3, 100, 255);
    EXPECT_DOUBLE_EQ(m_rounds.GetFields().suppressionRate, 900e3);
    At(3000);
    EXPECT_EQ(m_rounds.GetFields().suppressionRate, TfmccData::HIGHEST_RATE);
}

/** The maximum RTT is 100 ms, so a step is 80 kb/s and a round 600 ms. */
class TfmccRateTest : public testing::Test
{
  protected:
    double At(int now)
    {
        m_control.Advance(MilliSeconds(now), MilliSeconds(100));
        return m_control.GetRate() / 1000;
    }

    double Hear(int now, ReceiverId receiver, const TfmccReport& report)
    {
        At(now);
        m_control.OnReport(MilliSeconds(now),
                           receiver,
                           report,
                           MilliSeconds(50),
                           MilliSeconds(100));
        return m_control.GetRate() / 1000;
    }

    static TfmccReport Wants(double kbps, bool isLeaving = false)
    {
        return {kbps * 1000, true, true, isLeaving};
    }

    static TfmccReport WantsWithoutLoss(double kbps)
    {
        return {kbps * 1000};
    }

    /** By 100 ms, receiver 1 is the CLR at 1,000 kb/s and slow start is over. */
    void Settle()
    {
        Hear(0, 1, WantsWithoutLoss(1000));
        Hear(100, 1, Wants(1000));
    }

    TfmccRateControl m_control{Time(), 1000, MilliSeconds(500), 5e6};
};

TEST_F(TfmccRateTest, StartsAtOnePacketInTheMaximumRtt)
{
    EXPECT_EQ(At(0), 16);
}

TEST_F(TfmccRateTest, SlowStartReachesTheLowestReportInOneRttUntilTheFirstLoss)
{
    Hear(0, 1, WantsWithoutLoss(816));
    EXPECT_DOUBLE_EQ(At(25), 416);
    Hear(25, 2, WantsWithoutLoss(600));
    EXPECT_EQ(m_control.GetClr(), 2);
    EXPECT_EQ(At(200), 600);
    Hear(200, 2, WantsWithoutLoss(1e6));
    EXPECT_EQ(At(300), 5000); // the maximum rate
    EXPECT_EQ(Hear(300, 3, Wants(1000)), 1000);
    EXPECT_EQ(Hear(350, 3, WantsWithoutLoss(2000)), 1080);
}

TEST_F(TfmccRateTest, Case1TheFirstReportElectsAndTheRateRisesGradually)
{
    EXPECT_EQ(Hear(0, 1, Wants(200)), 16);
    EXPECT_EQ(m_control.GetClr(), 1);
    EXPECT_DOUBLE_EQ(At(100), 96);
    EXPECT_EQ(At(300), 200);
}

TEST_F(TfmccRateTest, Case2ALowerReportTakesOverUnlessItIsLeaving)
{
    Settle();
    EXPECT_EQ(Hear(110, 2, Wants(1001)), 1000);
    EXPECT_EQ(Hear(120, 2, Wants(300, true)), 1000);
    EXPECT_EQ(m_control.GetClr(), 1);
    EXPECT_EQ(Hear(130, 2, Wants(300)), 300);
    EXPECT_EQ(m_control.GetClr(), 2);
}

TEST_F(TfmccRateTest, Case3AnyoneSucceedsALeavingClrButNothingRisesForARound)
{
    Settle();
    Hear(150, 1, Wants(1000, true));
    EXPECT_EQ(Hear(200, 2, Wants(3000)), 1000);
    EXPECT_EQ(m_control.GetClr(), 2);
    EXPECT_EQ(Hear(799, 2, Wants(3000)), 1000);
    EXPECT_EQ(Hear(800, 2, Wants(3000)), 1080);
}

TEST_F(TfmccRateTest, Case4TheClrRaisesByAStepAndLowersAtOnce)
{
    Settle();
    EXPECT_EQ(Hear(150, 1, Wants(1050)), 1050);
    EXPECT_EQ(Hear(200, 1, Wants(3000)), 1130);
    EXPECT_EQ(Hear(250, 1, Wants(100)), 100);
}

TEST_F(TfmccRateTest, ARateFromTheMaximumRttIsRescaled)
{
    Settle();
    EXPECT_EQ(Hear(110, 2, {600e3, false, true}), 1000);
    EXPECT_EQ(Hear(120, 2, {400e3, false, true}), 800);
}

TEST_F(TfmccRateTest, ASilentClrHalvesTheRateOnceAndIsThenReplaced)
{
    Settle();
    EXPECT_EQ(At(900), 1000); // it is too new to blame
    Hear(950, 1, Wants(1000));
    Hear(1000, 1, Wants(1000));
    EXPECT_EQ(At(1399), 1000);
    EXPECT_EQ(At(1400), 500);
    EXPECT_EQ(Hear(1999, 2, Wants(3000)), 500);
    EXPECT_EQ(m_control.GetClr(), 1);
    Hear(2000, 2, Wants(3000));
    EXPECT_EQ(m_control.GetClr(), 2);
    EXPECT_EQ(Hear(2300, 2, Wants(3000)), 500);
}

TEST_F(TfmccRateTest, WithoutAnyFeedbackItHalvesDownToAPacketInEightSeconds)
{
    std::vector<double> rates;
    for (const int now : {999, 1000, 2000, 3000, 4000, 5000})
    {
        rates.push_back(At(now));
    }
    EXPECT_THAT(rates, ElementsAre(16, 8, 4, 2, 1, 1));
}

class TfmccEchoesTest : public testing::Test
{
  protected:
    void Hear(ReceiverId receiver, bool hasRtt, uint8_t round, double rate = 1e6)
    {
        m_echoes.OnReport(Time(), receiver, {rate, hasRtt, true, false, round, 7000});
    }

    TfmccData Send(int now = 30)
    {
        TfmccData data{0, MilliSeconds(100), 0};
        m_echoes.Echo(MilliSeconds(now), CLR, data);
        return data;
    }

    static constexpr ReceiverId CLR = 9;
    TfmccEchoes m_echoes;
};

TEST_F(TfmccEchoesTest, GoToANewClrThenToThoseWithoutRttThenByAgeAndRate)
{
    Hear(1, true, 0, 2e6);
    Hear(2, true, 0);
    Hear(3, true, 255, 3e6);
    Hear(4, false, 0);
    Hear(CLR, true, 0);
    std::vector<ReceiverId> order(7);
    std::generate(order.begin(), order.end(), [this] { return Send().receiver; });
    EXPECT_THAT(order, ElementsAre(CLR, 4, 3, 2, 1, CLR, CLR));
}

TEST_F(TfmccEchoesTest, AddTheTimeHeldAndServeTheClrOnceARound)
{
    Hear(CLR, true, 0);
    EXPECT_EQ(Send().echo, 7030);
    Hear(1, true, 0);
    Hear(2, true, 0);
    EXPECT_FALSE(Send(629).isClr);
    EXPECT_TRUE(Send(630).isClr);
}

} // namespace
