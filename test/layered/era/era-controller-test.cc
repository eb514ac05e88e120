// SPDX-License-Identifier: GPL-2.0-only

#include "support/hex.h"

#include "ns3/era-announcement.h"
#include "ns3/era-controller.h"
#include "ns3/layered-messages.h"

#include <gtest/gtest.h>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

class EraControllerTest : public testing::Test
{
  protected:
    void Measure(double rate, int bunches = 3)
    {
        while (bunches-- > 0)
        {
            m_era.OnBunch(rate);
        }
    }

    void Receive(int packets, uint32_t lost = 0)
    {
        m_era.OnPacket(lost);
        while (--packets > 0)
        {
            m_era.OnPacket(0);
        }
    }

    uint32_t EndInterval(int rttMilliseconds = 100)
    {
        m_era.OnInterval(MilliSeconds(rttMilliseconds));
        return m_era.GetLevel();
    }

    // Loss is counted over two intervals, and the third hopeless one ends the session.
    EraController m_era{LayerPlan::Equal(100, DataRate("20kbps")), {512, 3, 2, 3}};
};

TEST_F(EraControllerTest, FollowsTheTraceInAppendixC)
{
    Measure(399999.99999999895, 17);
    EXPECT_EQ(EndInterval(50), 20);
    Receive(828, 4);
    Measure(400000.0000000163, 12);
    Measure(200000.00000000815, 1);
    EXPECT_EQ(EndInterval(50), 10);
}

TEST_F(EraControllerTest, CutsAtOnceButRisesOnlyAfterAWholeGoodInterval)
{
    Measure(400e3);
    EXPECT_EQ(m_era.GetLevel(), 1);
    EndInterval();
    Measure(210e3, 1);
    EXPECT_EQ(m_era.GetLevel(), 10);
    Measure(400e3);
    EXPECT_EQ(EndInterval(), 10);
    Measure(400e3);
    EXPECT_EQ(EndInterval(), 20);
}

TEST_F(EraControllerTest, WaitsForEnoughBunchesWhenNothingIsLost)
{
    Measure(300e3, 2);
    EXPECT_EQ(EndInterval(), 1);
    Measure(400e3, 1);
    EXPECT_EQ(EndInterval(), 15);
}

// With 1% loss and 100 ms the equation gives 112.33 packets a second, or 460 kb/s.
TEST_F(EraControllerTest, KeepsToTheTcpRateWhileLossIsInTheWindow)
{
    Receive(99, 1);
    Measure(1e6);
    EXPECT_EQ(EndInterval(), 23);
    Measure(1e6);
    EXPECT_EQ(EndInterval(), 23);
    Measure(1e6);
    EXPECT_EQ(EndInterval(), 50);
}

TEST_F(EraControllerTest, TakesTheTcpRateAloneWhenBunchesAreLost)
{
    Receive(99, 1);
    Measure(100e3, 2);
    EXPECT_EQ(EndInterval(), 23);
}

TEST_F(EraControllerTest, StopsAtTheTopLayer)
{
    Measure(1e9);
    EXPECT_EQ(EndInterval(), 100);
}

TEST_F(EraControllerTest, LeavesForGoodAPathSlowerThanTheBaseLayer)
{
    for (const uint32_t level : {1, 1, 0})
    {
        Measure(16e3);
        EXPECT_EQ(EndInterval(), level);
    }
    Measure(1e6);
    EXPECT_EQ(EndInterval(), 0);
}

TEST_F(EraControllerTest, LeavesAPathThatLosesMostPackets)
{
    for (const uint32_t level : {1, 1, 0})
    {
        Receive(4, 6);
        Measure(1e6);
        EXPECT_EQ(EndInterval(), level);
    }
}

TEST_F(EraControllerTest, StaysOnTheBaseLayerOfACrowdedPath)
{
    for (int interval = 0; interval < 10; ++interval)
    {
        Receive(7, 3); // the equation allows 8 kb/s
        Measure(1e6);
        EXPECT_EQ(EndInterval(), 1);
    }
}

TEST(LayeredHeader, HasTheFieldsOfTable51)
{
    const std::string bytes = WithoutSpaces("3 00e 00000007 00000102 000000003b9aca00");
    WireWriter writer;
    LayeredHeader{7, true, 14, 258, Seconds(1)}.Write(writer);
    EXPECT_EQ(ToHex(writer.GetPayload()), bytes);

    Payload payload = FromHex(bytes);
    WireReader whole(payload);
    const LayeredHeader header = LayeredHeader::Read(whole).value();
    EXPECT_EQ(std::tuple(header.object,
                         header.startsBunch,
                         header.channel,
                         header.sequence,
                         header.sentAt),
              std::tuple(7, true, 14, 258, Seconds(1)));
    payload.bytes.pop_back();
    WireReader cut(payload);
    EXPECT_FALSE(LayeredHeader::Read(cut));
}

TEST(EraAnnouncement, CarriesTheSessionAndIsDroppedIfCutShort)
{
    const EraAnnouncement session{Ipv4Address("10.0.0.1"),
                                  Ipv4Address("232.0.16.1"),
                                  5000,
                                  512,
                                  2,
                                  0,
                                  Seconds(1),
                                  LayerPlan::Listed({2, 2, 1})};
    const std::string bytes =
        WithoutSpaces("53414d31 0a000001 e8001001 1388 0200 0002 0000000000000000 000000003b9aca00 "
                      "0003 0002 4000000000000000 0001 3ff0000000000000");
    EXPECT_EQ(ToHex(session.Encode()), bytes);
    EXPECT_EQ(ToHex(EraAnnouncement::Decode(FromHex(bytes)).value().Encode()), bytes);
    for (size_t length = 0; length < bytes.size(); length += 2)
    {
        EXPECT_FALSE(EraAnnouncement::Decode(FromHex(bytes.substr(0, length))));
    }
}

} // namespace
