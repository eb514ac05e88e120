// SPDX-License-Identifier: GPL-2.0-only

#include "support/hex.h"
#include "support/simulation.h"

#include "ns3/mcc-alarm.h"
#include "ns3/mcc-wire.h"

using namespace ns3;
using namespace ns3::mcc;

namespace
{

using testing::ElementsAre;

class AlarmTest : public SimulationTest
{
  protected:
    std::vector<double> m_rings;
    Alarm m_alarm{[this] { m_rings.push_back(Now()); }};
};

TEST_F(AlarmTest, RingsOnceAtTheTimeSetLast)
{
    m_alarm.Set(Seconds(2));
    m_alarm.Set(Seconds(5));
    At(6, [this] {
        m_alarm.Set(Seconds(9));
        m_alarm.Set(Seconds(1));
    });
    RunUntil(20);
    EXPECT_THAT(m_rings, ElementsAre(5, 7));
}

TEST_F(AlarmTest, SetAtLatestNeverPutsOff)
{
    m_alarm.SetAtLatest(Seconds(3));
    m_alarm.SetAtLatest(Seconds(2));
    m_alarm.SetAtLatest(Seconds(4));
    RunUntil(20);
    EXPECT_THAT(m_rings, ElementsAre(2));
}

TEST_F(AlarmTest, IsSilentOnceCancelled)
{
    m_alarm.Set(Seconds(1));
    m_alarm.Cancel();
    RunUntil(2);
    EXPECT_TRUE(m_rings.empty());
}

TEST(Wire, WritesInNetworkOrderAndPadsToTheSizeOnTheWire)
{
    EXPECT_EQ(ToHex(*WireWriter().U8(1).U16(0x0203).Real(1.0).PadTo(43).ToPacket()),
              WithoutSpaces("01 0203 3ff0000000000000 0000"));
}

TEST(Wire, HasTheChecksumOfTheExampleInRfc1071)
{
    // The RFC's bytes sum to ddf2.
    const auto packet =
        WireWriter().U16(0x0001).U16(0).U16(0xf203).U32(0xf4f5f6f7).Checksum().ToPacket();
    EXPECT_EQ(ToHex(*packet), WithoutSpaces("0001 220d f203 f4f5 f6f7"));
}

TEST(Wire, NoticesAReadPastTheEnd)
{
    WireReader wire(*FromHex("0102 03"));
    EXPECT_EQ(wire.U16(), 0x0102);
    EXPECT_TRUE(wire.IsValid());
    EXPECT_EQ(wire.U16(), 0);
    EXPECT_FALSE(wire.IsValid());
}

} // namespace
