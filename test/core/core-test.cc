// SPDX-License-Identifier: GPL-2.0-only

#include "support/hex.h"
#include "support/simulation.h"

#include "ns3/mcc-alarm.h"
#include "ns3/mcc-scheduler.h"
#include "ns3/mcc-wire.h"

#include <random>
#include <set>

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
    EXPECT_EQ(ToHex(WireWriter().U8(1).U16(0x0203).Real(1.0).PadTo(43).GetPayload()),
              WithoutSpaces("01 0203 3ff0000000000000 0000"));
}

TEST(Wire, HasTheChecksumOfTheExampleInRfc1071)
{
    // The RFC's bytes sum to ddf2.
    const auto packet =
        WireWriter().U16(0x0001).U16(0).U16(0xf203).U32(0xf4f5f6f7).Checksum().GetPayload();
    EXPECT_EQ(ToHex(packet), WithoutSpaces("0001 220d f203 f4f5 f6f7"));
}

TEST(Wire, ReadsPaddingAsZerosAndKeepsItThroughAPacket)
{
    const Payload padded = WireWriter().U8(7).PadTo(DATAGRAM_OVERHEAD + 4).GetPayload();
    EXPECT_EQ(ToHex(Payload::From(*padded.ToPacket())), "07000000");
    WireReader wire(padded);
    EXPECT_EQ(wire.U32(), 0x07000000);
    EXPECT_TRUE(wire.IsValid());
}

TEST(LeanScheduler, GivesEventsByTimeAndThenInTheOrderOfScheduling)
{
    std::mt19937 random(1);
    const auto scheduler = CreateObject<LeanScheduler>();
    std::set<std::pair<uint64_t, uint32_t>> pending;
    for (uint32_t uid = 0; uid < 20000; ++uid)
    {
        const uint32_t action = random() % 10;
        if (pending.empty() || action < (uid < 10000 ? 6 : 4))
        {
            const uint64_t time = random() % 50;
            scheduler->Insert({nullptr, {time, uid, 0}});
            pending.emplace(time, uid);
        }
        else if (action == 9)
        {
            const auto chosen =
                std::next(pending.begin(), static_cast<int64_t>(random() % pending.size()));
            scheduler->Remove({nullptr, {chosen->first, chosen->second, 0}});
            pending.erase(chosen);
        }
        else
        {
            ASSERT_EQ(scheduler->RemoveNext().key.m_uid, pending.begin()->second);
            pending.erase(pending.begin());
        }
        ASSERT_EQ(scheduler->IsEmpty(), pending.empty());
    }
}

TEST(Wire, NoticesAReadPastTheEnd)
{
    const Payload payload = FromHex("0102 03");
    WireReader wire(payload);
    EXPECT_EQ(wire.U16(), 0x0102);
    EXPECT_TRUE(wire.IsValid());
    EXPECT_EQ(wire.U16(), 0);
    EXPECT_FALSE(wire.IsValid());
}

} // namespace
