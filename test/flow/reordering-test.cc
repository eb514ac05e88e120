// SPDX-License-Identifier: GPL-2.0-only

// Every multicast protocol, held below the rate of a link that delays or loses some packets.

#include "support/fake-host-flow.h"
#include "support/protocols.h"

#include "ns3/config.h"
#include "ns3/uinteger.h"

#include <numeric>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

class ReorderingTest : public FakeHostTest
{
  protected:
    /** At most 200 kb/s, which is a packet in 20 ms. */
    Ptr<FlowSender> Start(const std::string& protocol, uint32_t threshold)
    {
        Build(protocol);
        const Ptr<FlowSender> sender = AddSender();
        for (const Ptr<Object>& end : {Ptr<Object>(sender), Ptr<Object>(m_receiver)})
        {
            end->SetAttributeFailSafe("Layers", StringValue("equal:2:100kbps"));
            end->SetAttributeFailSafe("MaxRate", StringValue("200kbps"));
            end->SetAttributeFailSafe("BasePacketRate", StringValue("8"));
        }
        m_receiver->SetAttribute("ReorderThreshold", UintegerValue(threshold));
        return sender;
    }

    /** From 10 s on, something happens to every @p nth packet. */
    void Disturb(uint32_t nth, std::optional<Time> mishap)
    {
        m_mishaps = 0;
        m_source->mishap = [this, nth, mishap, count = 0U]() mutable {
            const bool happens = Now() >= 10 && Now() < 95 && ++count % nth == 0;
            m_mishaps += happens ? 1 : 0;
            return happens ? mishap : Time();
        };
    }

    double CountLost() const
    {
        const std::vector<double> lost = List("Lost");
        return std::accumulate(lost.begin(), lost.end(), 0.0);
    }

    uint32_t m_mishaps{0};
};

TEST_P(ReorderingTest, ALatePacketIsNoLossAndCostsNoRate)
{
    Start(GetParam(), 0);
    RunUntil(100);
    const double undisturbed = Kbps(60);

    Start(GetParam(), 1);
    Disturb(7, MilliSeconds(150));
    RunUntil(100);
    EXPECT_GT(CountLost(), 0) << "the link must reorder";

    Start(GetParam(), 20); // 150 ms hold 15 packets at the link's rate
    Disturb(7, MilliSeconds(150));
    RunUntil(100);
    EXPECT_EQ(CountLost(), 0);
    if (GetParam() != "webrc") // which assumes some when its start-up ends
    {
        EXPECT_THAT(List("LossEstimate"), testing::Each(0));
    }
    EXPECT_THAT(List("BandwidthEstimate"), testing::Each(testing::Le(FakeHost::RATE + 1)));
    EXPECT_GT(undisturbed, 100);
    // A pair whose second packet is late truly measures a slow path.
    if (List("BandwidthEstimate").empty())
    {
        EXPECT_NEAR(Kbps(60) / undisturbed, 1, 0.1);
    }
}

TEST_P(ReorderingTest, ALostPacketIsStillFoundOnce)
{
    Start(GetParam(), 5);
    Disturb(101, std::nullopt);
    RunUntil(100);
    // No gap shows a channel's first or last packet, nor one of an announcement.
    EXPECT_THAT(CountLost(), testing::AllOf(testing::Gt(0.7 * m_mishaps), testing::Le(m_mishaps)));
}

INSTANTIATE_TEST_SUITE_P(Protocols,
                         ReorderingTest,
                         EachProtocol([](const Protocol& each) { return each.IsMulticast(); }),
                         NameAfterProtocol);

TEST_F(ReorderingTest, APacketCountsAsReceivedHoweverLateItIs)
{
    for (const uint32_t threshold : {1, 500})
    {
        uint32_t sent = 0;
        const auto sender = Start("lesbcc", threshold);
        sender->SetStartTime(Seconds(1));
        sender->SetStopTime(Seconds(95));
        Listen<uint32_t>(sender, "Sent", [&sent](uint32_t) { ++sent; });
        Disturb(300, Seconds(4)); // some 200 places
        RunUntil(100);
        EXPECT_EQ(List("Received").size(), sent);
        EXPECT_EQ(List("Feedback").size(), threshold == 1 ? m_mishaps : 0);
    }
}

TEST_F(ReorderingTest, EachProtocolKeepsItsOwnRuleByDefault)
{
    for (const auto& [protocol, toleratesTwo] :
         {std::pair{"tfmcc", true}, {"asmp", true}, {"lesbcc", false}})
    {
        Start(protocol, 0);
        Disturb(50, MilliSeconds(35)); // behind one packet, or two
        RunUntil(60);
        EXPECT_EQ(CountLost() == 0, toleratesTwo) << protocol;
    }
}

TEST_F(ReorderingTest, WebrcKeepsItsOwnAttribute)
{
    for (const uint32_t packets : {1, 20})
    {
        Config::SetDefault("ns3::mcc::WebrcReceiver::PacketsThatProveLoss", UintegerValue(packets));
        Start("webrc", 0);
        Disturb(7, MilliSeconds(150));
        RunUntil(100);
        EXPECT_EQ(CountLost() > 10, packets == 1) << "each of 10 waves may lose its last packet";
    }
    Config::Reset();
}

} // namespace
