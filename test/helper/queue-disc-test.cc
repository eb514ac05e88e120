// SPDX-License-Identifier: GPL-2.0-only

#include "support/dumbbell.h"

#include "ns3/config.h"
#include "ns3/double.h"
#include "ns3/link-queue-disc.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

using namespace ns3;
using namespace ns3::mcc;
using testing::Pair;

namespace
{

using QueueDiscTest = DumbbellTest;

std::pair<double, double>
FindThresholds(uint32_t limit, const std::map<std::string, std::string>& attributes = {})
{
    const Ptr<QueueDisc> red =
        MakeQueueDisc({DataRate("1Mbps"), Time(), limit, "ns3::RedQueueDisc", attributes}, 1500);
    DoubleValue lower;
    DoubleValue upper;
    red->GetAttribute("MinTh", lower);
    red->GetAttribute("MaxTh", upper);
    return {lower.Get(), upper.Get()};
}

TEST_F(QueueDiscTest, RedsThresholdsFollowTheLimit)
{
    EXPECT_THAT(FindThresholds(10), Pair(2, 6));
    EXPECT_THAT(FindThresholds(25), Pair(5, 15)); // ns-3's defaults
    EXPECT_THAT(FindThresholds(1200), Pair(100, 300));
}

TEST_F(QueueDiscTest, AThresholdThatTheUserSetsStaysAndLeadsTheOther)
{
    EXPECT_THAT(FindThresholds(1200, {{"MinTh", "20"}}), Pair(20, 60));
    EXPECT_THAT(FindThresholds(1200, {{"MaxTh", "30"}}), Pair(10, 30));
    EXPECT_THAT(FindThresholds(1200, {{"MinTh", "5"}, {"MaxTh", "6"}}), Pair(5, 6));
    EXPECT_DEATH(FindThresholds(1200, {{"MinTh", "7"}, {"MaxTh", "6"}}), "above its MaxTh");
    Config::SetDefault("ns3::RedQueueDisc::MinTh", DoubleValue(8));
    EXPECT_THAT(FindThresholds(1200), Pair(8, 24));
    Config::Reset();
}

TEST_F(QueueDiscTest, CoDelSparesOnePacketOfTheLinksMtu)
{
    UintegerValue bytes;
    MakeQueueDisc({DataRate("1Mbps"), Time(), 10, "ns3::CoDelQueueDisc"}, 9000)
        ->GetAttribute("MinBytes", bytes);
    EXPECT_EQ(bytes.Get(), 9000);
}

TEST_F(QueueDiscTest, NoDiscDrawsFromAStreamThatNs3NumbersByItself)
{
    m_kind = NetworkKind::STANDARD;
    // An overload that lasts, since Cobalt draws only once its queue has overflowed or stood.
    const auto sumDelays = [this](const std::string& queue) {
        Restart(1);
        Build({DataRate("200kbps"), MilliSeconds(10), 60, queue});
        FlowHelper cbr("cbr");
        cbr.SetAttribute("Rate", StringValue("600kbps"));
        const Flow flow = Add(cbr);
        Measure(0, 10);
        return m_recorder->Get(flow.receivers[0]).windows[0].delaySeconds;
    };
    for (const std::string& queue : Link::GetQueueNames())
    {
        const double first = sumDelays(queue);
        EXPECT_GT(first, 0) << queue;
        EXPECT_EQ(sumDelays(queue), first) << queue;
    }
}

} // namespace
