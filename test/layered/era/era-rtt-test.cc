// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/era-rtt.h"

#include <gtest/gtest.h>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

/** Three packets that took 50, 40 and 70 ms. The first and the last answered joins. */
std::optional<Time>
Measure(EraRtt::Method method)
{
    EraRtt rtt({method, MilliSeconds(30), MilliSeconds(77)});
    EXPECT_FALSE(rtt.Get());
    const auto arrive = [&rtt](int sentAt, int time, std::optional<Time> sinceJoin) {
        LayeredArrival arrival;
        arrival.header.sentAt = MilliSeconds(sentAt);
        arrival.time = MilliSeconds(time);
        arrival.sinceJoin = sinceJoin;
        rtt.OnPacket(arrival);
    };
    arrive(1000, 1050, MilliSeconds(120));
    arrive(2000, 2040, {});
    arrive(3000, 3070, MilliSeconds(150));
    return rtt.Get();
}

TEST(EraRtt, IsTwiceTheLeastOneWayDelayPlusTheConstant)
{
    EXPECT_EQ(Measure(EraRtt::ONE_WAY), MilliSeconds(110));
}

TEST(EraRtt, MayBeTheQuickestJoinPlusTheConstant)
{
    EXPECT_EQ(Measure(EraRtt::JOIN_TIME), MilliSeconds(150));
}

TEST(EraRtt, MayBeFixed)
{
    EXPECT_EQ(Measure(EraRtt::FIXED), MilliSeconds(77));
}

} // namespace
