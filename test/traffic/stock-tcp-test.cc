// SPDX-License-Identifier: GPL-2.0-only

#include "support/dumbbell.h"

#include "ns3/point-to-point-net-device.h"
#include "ns3/string.h"

using namespace ns3;
using namespace ns3::mcc;

namespace
{

class StockTcpTest : public DumbbellTest
{
  protected:
    StockTcpTest()
    {
        m_kind = NetworkKind::STANDARD;
    }

    Flow AddWatched(const FlowHelper& helper)
    {
        Flow flow = Add(helper);
        Listen<const std::string&>(flow.sender, "Quit", [](const std::string& reason) {
            ADD_FAILURE() << "it quit: " << reason;
        });
        return flow;
    }
};

TEST_F(StockTcpTest, SurvivesABlackoutOfTenMinutesWheneverItBegins)
{
    // The bottleneck delivers the SYN at 35 ms, its answer at 75 ms and the last ACK at 115 ms.
    for (const double begin : {0.0, 0.05, 0.1, 5.0})
    {
        for (const std::string protocol : {"tcp-newreno", "tcp-cubic"})
        {
            Restart(1);
            Link link = MakeLink("50kbps", 20, 10);
            link.changes = {{Seconds(begin), {}, {}, 1.0, 1.0}, {Seconds(600), {}, {}, 0.0, 0.0}};
            Build(link);
            FlowHelper tcp(protocol);
            tcp.SetAttribute("SendJitter", TimeValue(Time()));
            const Flow flow = AddWatched(tcp);
            Measure(720, 740); // the longest wait is that for the sixth SYN, 96 s
            EXPECT_GT(Kbps(flow), 40) << protocol << " from " << begin;
        }
    }
}

TEST_F(StockTcpTest, WaitsForAReceiverThatStartsLateAndStopsWithoutQuitting)
{
    Build(MakeLink("200kbps", 20, 10));
    const Flow flow = AddWatched(FlowHelper("tcp-newreno"));
    flow.receivers[0]->SetStartTime(Seconds(5));
    flow.sender->SetStopTime(Seconds(20));
    Measure(10, 20);
    RunUntil(30);
    EXPECT_GT(Kbps(flow), 170);
}

TEST_F(StockTcpTest, LateCopiesOfTheSynAckLeaveTheWindowAlone)
{
    Build(MakeLink("200kbps", 20, 10));
    const Flow flow = AddWatched(FlowHelper("tcp-newreno"));
    const auto device = DynamicCast<PointToPointNetDevice>(flow.paths[0][0].from);
    Ptr<Packet> synAck;
    Listen<Ptr<const Packet>>(device, "PhyRxEnd", [&synAck](Ptr<const Packet> frame) {
        synAck = synAck ? synAck : frame->Copy();
    });
    for (int tenth = 50; tenth < 200; tenth += 7)
    {
        Simulator::ScheduleWithContext(device->GetNode()->GetId(), Seconds(tenth / 10.0), [&] {
            device->Receive(synAck->Copy());
        });
    }
    uint32_t sent = 0;
    Listen<uint32_t>(flow.sender, "Sent", [&sent](uint32_t) {
        if (++sent > 1500) // the link carries 977 packets in all
        {
            Simulator::Stop();
        }
    });
    Measure(10, 20);
    EXPECT_GT(Kbps(flow), 190);
    EXPECT_LT(Loss(flow), 0.03); // a window of 8 to 16 packets loses about one in 100
}

TEST_F(StockTcpTest, DctcpFillsALinkWithAQueueThatStaysAtItsThreshold)
{
    // RFC 8257, 3.1: mark whenever the queue is above K. 10 packets are 20 ms at 2 Mb/s, and a
    // quarter of the 42 that the path holds: halving the window there would leave the link idle.
    Link link{DataRate("2Mbps"), MilliSeconds(32), 200, "ns3::RedQueueDisc"};
    link.queueAttributes = {{"UseEcn", "true"},
                            {"UseHardDrop", "false"},
                            {"QW", "1"},
                            {"MinTh", "10"},
                            {"MaxTh", "10"},
                            {"Gentle", "false"}};
    Build(link);
    FlowHelper dctcp("tcp-newreno");
    dctcp.SetAttribute("Congestion", StringValue("ns3::TcpDctcp"));
    const Flow flow = Add(dctcp);
    Measure(10, 20);
    const Tally& tally = m_recorder->Get(flow.receivers[0]).windows[0];
    EXPECT_GT(Kbps(flow), 1980);
    EXPECT_NEAR(tally.delaySeconds / tally.receivedPackets, 0.045 + 0.020, 0.008);
    EXPECT_EQ(Loss(flow), 0);
}

} // namespace
