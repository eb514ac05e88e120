// SPDX-License-Identifier: GPL-2.0-only

#include "support/dumbbell.h"

#include "ns3/codel-law.h"

using namespace ns3;
using namespace ns3::mcc;

namespace
{

/** The milliseconds at which it drops, if a packet leaves in each from @p from until @p to. */
std::vector<int>
ListCodelDrops(CodelLaw& law, int from, int to, int wait, uint64_t backlog = 3000)
{
    std::vector<int> drops;
    for (int now = from; now < to; ++now)
    {
        if (law.Drops(MilliSeconds(now), MilliSeconds(now - wait), backlog))
        {
            drops.push_back(now);
        }
    }
    return drops;
}

TEST(CodelLaw, DropsAfterAnIntervalAndThenAtItOverTheRootOfTheCount)
{
    CodelLaw law(1500);
    // 100 + 100 + 70.7 + 57.7 + 50
    EXPECT_EQ(ListCodelDrops(law, 0, 400, 5), (std::vector{100, 200, 271, 329, 379}));
}

TEST(CodelLaw, SparesShortWaitsAndAQueueOfOnePacket)
{
    CodelLaw law(1500);
    EXPECT_TRUE(ListCodelDrops(law, 0, 400, 4).empty());
    EXPECT_TRUE(ListCodelDrops(law, 400, 800, 50, 1500).empty());
}

TEST(CodelLaw, RemembersItsPaceForSixteenIntervals)
{
    for (const auto& [again, gap] : {std::pair{1000, 50}, {2000, 100}})
    {
        CodelLaw law(1500);
        ListCodelDrops(law, 0, 400, 5); // four drops after the first
        ListCodelDrops(law, 400, again, 0);
        const auto drops = ListCodelDrops(law, again, again + 201, 5);
        ASSERT_GE(drops.size(), 2);
        EXPECT_EQ(drops[0], again + 100);
        EXPECT_EQ(drops[1], again + 100 + gap);
    }
}

using CodelQueueTest = DumbbellTest;

TEST_F(CodelQueueTest, TreatsRenoAsThatOfNs3Does)
{
    const auto measure = [this](const std::string& queue, NetworkKind kind) {
        Restart(1);
        m_kind = kind;
        Build({DataRate("2Mbps"), MilliSeconds(15), 200, queue});
        const Flow one = Add(FlowHelper("linux-reno"));
        const Flow other = Add(FlowHelper("linux-reno"), 1);
        Measure(10, 40);
        return std::pair(Kbps(one) + Kbps(other), Loss(one) + Loss(other));
    };
    const auto [kbps, loss] = measure("ns3::CoDelQueueDisc", NetworkKind::STANDARD);
    const auto [ownKbps, ownLoss] = measure("codel", NetworkKind::FAST);
    EXPECT_NEAR(ownKbps / kbps, 1, 0.02);
    EXPECT_NEAR(ownLoss / loss, 1, 0.1);
}

} // namespace
