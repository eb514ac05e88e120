// SPDX-License-Identifier: GPL-2.0-only

#include "support/dumbbell.h"

#include "ns3/string.h"

using namespace ns3;
using namespace ns3::mcc;

namespace
{

class CbrTest : public DumbbellTest
{
  protected:
    static FlowHelper Cbr(const std::string& rate)
    {
        FlowHelper cbr("cbr");
        cbr.SetAttribute("Rate", StringValue(rate));
        return cbr;
    }
};

TEST_F(CbrTest, FollowsItsSteps)
{
    Build(MakeLink("10Mbps", 1));
    const Flow flow = Add(Cbr("2s:409600bps,4s:0bps,5s:204800bps"), 3);
    flow.sender->SetStopTime(Seconds(7));
    Measure(0, 9);
    const auto& seconds = m_recorder->Get(flow.sender).seconds;
    const std::vector<double> packets{0, 0, 0, 100, 0, 50, 50};
    ASSERT_EQ(seconds.size(), packets.size());
    for (size_t i = 0; i < packets.size(); ++i)
    {
        EXPECT_NEAR(seconds[i].sentBytes / 512, packets[i], 1);
    }
}

TEST_F(CbrTest, JitterIsOnePacketsTimeOnTheSlowestLinkAndNeverAddsUp)
{
    Build(MakeLink("409600bps", 1));
    const Flow flow = Add(Cbr("40960bps"));
    std::vector<double> offsets;
    Listen<uint32_t>(flow.sender, "Sent", [&offsets](uint32_t) {
        offsets.push_back(Now() - 0.1 * static_cast<double>(offsets.size()));
    });
    RunUntil(100);
    const auto [least, most] = std::minmax_element(offsets.begin(), offsets.end());
    EXPECT_NEAR(*most - *least, 0.00995, 0.00005);
}

TEST_F(CbrTest, LosesWhatTheLinkCannotCarry)
{
    Build(MakeLink("400kbps", 20, 10));
    const Flow flow = Add(Cbr("500kbps"));
    Measure(5, 25);
    EXPECT_NEAR(Kbps(flow), 400, 0.5);
    EXPECT_NEAR(Loss(flow), 0.2, 0.002);
    // Ten or eleven packets of 10.24 ms each, 30 ms of links, and two fast hops.
    const Tally& tally = m_recorder->Get(flow.receivers[0]).windows[0];
    EXPECT_NEAR(1000 * tally.delaySeconds / tally.receivedPackets, 10.5 * 10.24 + 30.8, 5.12);
}

} // namespace
