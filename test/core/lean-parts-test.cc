// SPDX-License-Identifier: GPL-2.0-only

// The parts that stand in for slower ones of ns-3, which are their peers here.

#include "ns3/address-bits.h"
#include "ns3/boolean.h"
#include "ns3/config.h"
#include "ns3/lean-random.h"
#include "ns3/lean-trace.h"
#include "ns3/random-variable-stream.h"

#include <gmock/gmock.h>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

TEST(AddressBitsTest, AgreeWithIpv4Address)
{
    for (const Ipv4Address address :
         {"10.1.2.3", "223.255.255.255", "224.0.0.0", "239.255.255.255", "240.0.0.0"})
    {
        EXPECT_EQ(GetBits(address), address.Get());
        EXPECT_EQ(IsGroup(address), address.IsMulticast());
    }
}

TEST(LeanRandomTest, DrawsTheNumbersOfAUniformRandomVariable)
{
    for (const bool isAntithetic : {true, false})
    {
        Config::SetDefault("ns3::RandomVariableStream::Antithetic", BooleanValue(isAntithetic));
        const auto peer = CreateObject<UniformRandomVariable>();
        peer->SetStream(77);
        LeanRandom random(77);
        for (int i = 0; i < 100000; ++i)
        {
            ASSERT_EQ(random.Draw(), peer->GetValue());
        }
    }
}

TEST(LeanTraceTest, TellsEachListenerOnceAndInOrder)
{
    std::vector<int> heard;
    LeanTrace<int> trace;
    EXPECT_TRUE(trace.IsEmpty());
    trace(1);
    trace.Add([&heard](int value) { heard.push_back(value); });
    EXPECT_FALSE(trace.IsEmpty());
    trace(2);
    const Callback<void, int> second([&heard](int value) { heard.push_back(10 * value); });
    trace.ConnectWithoutContext(second);
    trace.Add([&heard](int value) { heard.push_back(100 * value); });
    trace(3);
    trace.DisconnectWithoutContext(second);
    trace(4);
    EXPECT_THAT(heard, testing::ElementsAre(2, 3, 30, 300, 4, 400));
}

TEST(LeanTraceTest, ServesWhereATracedCallbackIsAskedFor)
{
    int sum = 0;
    LeanTrace<int> trace;
    trace.Add([&sum](int value) { sum += value; });
    const TracedCallback<int>& plain = trace;
    plain(1);
    trace(10);
    EXPECT_EQ(sum, 11);
}

} // namespace
