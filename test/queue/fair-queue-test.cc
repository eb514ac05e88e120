// SPDX-License-Identifier: GPL-2.0-only

#include "support/simulation.h"

#include "ns3/fair-queue-disc.h"
#include "ns3/fair-scheduler.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-queue-disc-item.h"
#include "ns3/mcc-wire.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/string.h"
#include "ns3/traffic-control-helper.h"
#include "ns3/udp-header.h"

#include <random>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

/** A link that sends one byte a second. */
class FairSchedulerTest : public testing::Test
{
  protected:
    void Add(uint64_t flow, uint32_t bytes, int count = 1)
    {
        while (count-- > 0)
        {
            m_scheduler.Enqueue({flow, 0}, {flow, bytes}, bytes, m_now);
        }
    }

    /** Send the next packet, and give its flow. */
    uint64_t Send()
    {
        const auto [flow, bytes] = m_scheduler.Dequeue(1, m_now);
        m_now += bytes;
        return flow;
    }

    std::vector<uint64_t> Send(size_t count)
    {
        std::vector<uint64_t> flows(count);
        std::generate(flows.begin(), flows.end(), [this] { return Send(); });
        return flows;
    }

    FairScheduler<std::pair<uint64_t, uint32_t>> m_scheduler;
    double m_now{0};
};

TEST_F(FairSchedulerTest, SpreadsAPairByOnePacketOfEachOtherFlow)
{
    Add(1, 500, 2);
    Add(2, 500, 9);
    Add(3, 500, 9);
    EXPECT_THAT(Send(6), testing::ElementsAre(1, 2, 3, 1, 2, 3));
}

TEST_F(FairSchedulerTest, ScoresByTagAndSize)
{
    // With two flows the small packets score 600, 1200, 1800 and 2400, and the large 2000 and 4000.
    Add(1, 1000, 2);
    Add(2, 300, 5);
    EXPECT_THAT(Send(7), testing::ElementsAre(2, 2, 2, 1, 2, 2, 1));
}

TEST_F(FairSchedulerTest, AFlowGainsNothingByIdlingNorByEmptyingItsQueue)
{
    Add(1, 100, 100);
    Send(50);
    Add(2, 100, 3);
    EXPECT_THAT(Send(6), testing::ElementsAre(1, 2, 1, 2, 1, 2));
    Add(2, 100);
    EXPECT_THAT(Send(2), testing::ElementsAre(1, 2));
}

TEST_F(FairSchedulerTest, ForgetsFlowsThatHaveGone)
{
    for (uint64_t flow = 0; flow < 10000; ++flow)
    {
        Add(flow, 100);
        Send();
    }
    EXPECT_EQ(m_scheduler.GetFlowCount(), 1);
}

class FairQueueDiscTest : public SimulationTest
{
  protected:
    void Build(uint32_t limit)
    {
        m_disc = CreateObjectWithAttributes<FairQueueDisc>(
            "MaxSize",
            QueueSizeValue({QueueSizeUnit::PACKETS, limit}),
            "LinkBandwidth",
            StringValue("8Mbps"));
        m_disc->Initialize();
    }

    bool Offer(const char* destination,
               uint16_t sourcePort,
               uint32_t wireBytes = 500,
               uint8_t protocol = 17) const
    {
        const auto packet = Create<Packet>(wireBytes - DATAGRAM_OVERHEAD);
        UdpHeader udp;
        udp.SetSourcePort(sourcePort);
        packet->AddHeader(udp);
        Ipv4Header ip;
        ip.SetSource(Ipv4Address("10.0.0.1"));
        ip.SetDestination(Ipv4Address(destination));
        ip.SetProtocol(protocol);
        return m_disc->Enqueue(Create<Ipv4QueueDiscItem>(packet, Address(), 0, ip));
    }

    Ptr<QueueDisc> m_disc;
};

TEST_F(FairQueueDiscTest, LimitsEachFlowAndCountsASessionsLayersAsOne)
{
    Build(2);
    EXPECT_TRUE(Offer("232.0.0.1", 1));
    EXPECT_TRUE(Offer("232.0.0.2", 1));
    EXPECT_FALSE(Offer("232.0.0.3", 1));
    EXPECT_TRUE(Offer("232.0.0.3", 2));        // another session
    EXPECT_TRUE(Offer("10.0.0.2", 1));         // unicast
    EXPECT_TRUE(Offer("232.0.0.1", 1, 38, 2)); // an IGMP query
    EXPECT_EQ(m_disc->GetNPackets(), 5);
    EXPECT_EQ(m_disc->GetStats().GetNDroppedPackets(FairQueueDisc::FLOW_LIMIT_DROP), 1);
    EXPECT_EQ(m_disc->Dequeue()->GetSize(), 36);
}

TEST_F(FairQueueDiscTest, BackloggedFlowsGetEqualBytesWhateverTheirPacketSizes)
{
    for (const uint16_t flows : {2, 1000})
    {
        Restart(1);
        Build(2);
        std::mt19937 random(flows);
        std::vector<uint32_t> sizes{64, 1500};
        while (sizes.size() < flows)
        {
            sizes.push_back(200 + random() % 1301);
        }
        for (uint16_t i = 0; i < 2 * flows; ++i)
        {
            Offer("10.0.0.2", i / 2, sizes[i / 2]);
        }
        std::vector<double> bytes(flows);
        std::function<void()> send = [&] {
            UdpHeader udp;
            m_disc->Dequeue()->GetPacket()->PeekHeader(udp);
            const uint16_t flow = udp.GetSourcePort();
            bytes[flow] += sizes[flow];
            Offer("10.0.0.2", flow, sizes[flow]);
            Simulator::Schedule(MicroSeconds(sizes[flow]), [&send] { send(); });
        };
        send();
        RunUntil(0.15 * flows); // a hundred of the largest packets each
        const auto [least, most] = std::minmax_element(bytes.begin(), bytes.end());
        EXPECT_LT(*most / *least, 1.02) << flows << " flows";
    }
}

TEST_F(FairQueueDiscTest, FindsTheRateOfADeviceThatStockHelpersBuilt)
{
    NodeContainer nodes(2);
    InternetStackHelper().Install(nodes);
    PointToPointHelper link;
    link.SetDeviceAttribute("DataRate", StringValue("3Mbps"));
    TrafficControlHelper queues;
    queues.SetRootQueueDisc("ns3::mcc::FairQueueDisc");
    const auto discs = queues.Install(link.Install(nodes));
    RunUntil(1);
    DataRateValue rate;
    discs.Get(0)->GetAttribute("LinkBandwidth", rate);
    EXPECT_EQ(rate.Get(), DataRate("3Mbps"));
    EXPECT_DEATH(CreateObject<FairQueueDisc>()->Initialize(), "set LinkBandwidth");
}

} // namespace
