// SPDX-License-Identifier: GPL-2.0-only

#include "support/dumbbell.h"

#include "ns3/channel.h"
#include "ns3/config.h"
#include "ns3/ipv4.h"
#include "ns3/point-to-point-net-device.h"
#include "ns3/queue-disc.h"
#include "ns3/queue.h"
#include "ns3/string.h"
#include "ns3/traffic-control-layer.h"

#include <list>
#include <random>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

using LinkTest = SimulationTest;

TEST_F(LinkTest, ALimitOfTenLetsTenPacketsWaitBesideTheOneBeingSent)
{
    for (const auto& [queue, kind] : {std::pair{"droptail", NetworkKind::STANDARD},
                                      {"fq", NetworkKind::STANDARD},
                                      {"ns3::FifoQueueDisc", NetworkKind::STANDARD},
                                      {"droptail", NetworkKind::FAST},
                                      {"fq", NetworkKind::FAST},
                                      {"codel", NetworkKind::STANDARD},
                                      {"codel", NetworkKind::FAST}})
    {
        Restart(1);
        Topology pair(kind);
        const Ptr<Node> sender = pair.AddNode("sender");
        const Ptr<Node> receiver = pair.AddNode("receiver");
        pair.Connect("sender", "receiver", {DataRate("1Mbps"), MilliSeconds(5), 10, queue});
        MulticastHelper().Install(pair.GetNodes());
        std::vector<double> arrivals;
        EndpointFactory::Of(receiver)->Open(9, [&arrivals](const Datagram&) {
            arrivals.push_back(Now());
        });
        const auto endpoint = EndpointFactory::Of(sender)->Open(9, nullptr);
        At(1, [&] {
            for (int i = 0; i < 20; ++i)
            {
                endpoint->Send(WireWriter().PadTo(125).GetPayload(),
                               EndpointFactory::Of(receiver)->GetAddress());
            }
        });
        RunUntil(2);
        ASSERT_EQ(arrivals.size(), 11) << queue;
        EXPECT_DOUBLE_EQ(arrivals.back(), 1 + 11 * 0.001 + 0.005) << queue;
    }
}

TEST_F(LinkTest, BadLinksStopWithAMessage)
{
    Star star(MakeLink("1Mbps", 1));
    EXPECT_DEATH(star.AddLeaf(MakeLink("1Mbps", -1)), "delay is negative");
    EXPECT_DEATH(star.AddLeaf(MakeLink("0bps", 1)), "rate is 0");
    EXPECT_DEATH(star.AddLeaf({DataRate("1Mbps"), Time(), 5, "red"}), "there is no queue red");
    EXPECT_DEATH(star.Connect("hub", "nowhere", MakeLink("1Mbps", 1)), "no node is named nowhere");
}

using LinkChangeTest = DumbbellTest;

TEST_F(LinkChangeTest, RateDelayAndLossChangeOnTime)
{
    Link link{DataRate("400kbps"), MilliSeconds(20), 1, "fq"};
    link.changes = {{Seconds(10), DataRate("4096kbps")},
                    {Seconds(20), {}, MilliSeconds(120)},
                    {Seconds(30), {}, {}, 1.0}};
    Build(link);
    FlowHelper cbr("cbr");
    cbr.SetAttribute("Rate", StringValue("819200bps"));
    const Flow flow = Add(cbr);
    Measure(0, 40);
    const auto& seconds = m_recorder->Get(flow.receivers[0]).seconds;
    EXPECT_NEAR(seconds.at(9).receivedPackets, 97.7, 1);
    EXPECT_NEAR(seconds.at(11).receivedPackets, 200, 12); // jitter overflows a queue of one
    EXPECT_NEAR(seconds.at(19).delaySeconds / seconds.at(19).receivedPackets, 0.032, 0.001);
    EXPECT_NEAR(seconds.at(21).delaySeconds / seconds.at(21).receivedPackets, 0.132, 0.001);
    EXPECT_EQ(seconds.at(31).receivedPackets, 0);
}

using RecorderTest = DumbbellTest;

TEST_F(RecorderTest, AReceiverLosesOnlyWhatItHasJoinedOnItsOwnPath)
{
    Star star(MakeLink("10Mbps", 1));
    const Ptr<Node> sender = star.AddSender();
    Link lossy = MakeLink("10Mbps", 1);
    lossy.loss = 0.02;
    const Ptr<Node> lossyLeaf = star.AddLeaf(lossy);
    const Ptr<Node> cleanLeaf = star.AddLeaf(MakeLink("10Mbps", 1));
    MulticastHelper().Install(star.GetNodes());
    FlowHelper era("era");
    era.SetAttribute("Layers", StringValue("equal:10:20kbps"));
    const Flow flow = era.Install("era", sender, NodeContainer(lossyLeaf, cleanLeaf, lossyLeaf));
    flow.receivers[2]->SetStopTime(Seconds(10));
    uint32_t gaps = 0;
    Listen<uint32_t>(flow.receivers[0], "Lost", [&gaps](uint32_t lost) {
        gaps += Now() >= 10 ? lost : 0;
    });
    Recorder recorder({{Seconds(10), Seconds(110)}});
    recorder.Add(flow);
    RunUntil(110);
    EXPECT_NEAR(recorder.GetLossRatio(flow.receivers[0]), 0.02, 0.006); // three standard deviations
    EXPECT_NEAR(recorder.Get(flow.receivers[0]).windows[0].droppedPackets, gaps, 2);
    EXPECT_EQ(recorder.GetLossRatio(flow.receivers[1]), 0);
    EXPECT_EQ(recorder.Get(flow.receivers[2]).windows[0].droppedPackets, 0);
}

TEST_F(RecorderTest, CountsControlTraffic)
{
    Build(MakeLink("1Mbps", 20));
    const Flow flow = Add(FlowHelper("era"), 100);
    Measure(0, 10);
    // The join of the announcements, twice on each hop: 42 bytes by IGMP, and 56 by PIM on two.
    const double joins = 2 * (42 + 2 * 56);
    EXPECT_EQ(m_recorder->Get(flow.sender).windows[0].controlBytes, joins);
    EXPECT_EQ(m_recorder->GetNetwork().windows[0].controlBytes, joins + 4 * 32); // and Hellos
}

TEST_F(RecorderTest, ADefaultJitterOverridesTheRule)
{
    Config::SetDefault("ns3::mcc::FlowSender::SendJitter", TimeValue(Time()));
    Build(MakeLink("1Mbps", 20));
    TimeValue jitter;
    Add(FlowHelper("tcp")).sender->GetAttribute("SendJitter", jitter);
    Config::Reset();
    EXPECT_EQ(jitter.Get(), Time());
}

/** Counts one direction of a link at the IP layers of its ends, apart from the recorder. */
class HopCount
{
  public:
    explicit HopCount(Ptr<NetDevice> device)
        : m_device(DynamicCast<PointToPointNetDevice>(device))
    {
        CountAtIp(device, "Tx", sent);
        CountAtIp(
            device->GetChannel()->GetDevice(device->GetChannel()->GetDevice(0) == device ? 1 : 0),
            "Rx",
            delivered);
        TimeValue delay;
        device->GetChannel()->GetAttribute("Delay", delay);
        Listen<Ptr<const Packet>>(device, "PhyTxBegin", [this](Ptr<const Packet>) {
            ++m_onTheWire;
        });
        Listen<Ptr<const Packet>>(device, "PhyTxEnd", [this, delay](Ptr<const Packet>) {
            Simulator::Schedule(delay.Get(), [this] { --m_onTheWire; });
        });
    }

    int GetInFlight() const
    {
        const auto disc =
            m_device->GetNode()->GetObject<TrafficControlLayer>()->GetRootQueueDiscOnDevice(
                m_device);
        return m_onTheWire + static_cast<int>(m_device->GetQueue()->GetNPackets() +
                                              (disc ? disc->GetNPackets() : 0));
    }

    int sent{0};
    int delivered{0};

  private:
    static void CountAtIp(Ptr<NetDevice> device, const std::string& trace, int& count)
    {
        const auto ipv4 = device->GetNode()->GetObject<Ipv4>();
        const uint32_t own = ipv4->GetInterfaceForDevice(device);
        Listen<Ptr<const Packet>, Ptr<Ipv4>, uint32_t>(
            ipv4,
            trace,
            [own, &count](Ptr<const Packet>, Ptr<Ipv4>, uint32_t interface) {
                count += interface == own ? 1 : 0;
            });
    }

    Ptr<PointToPointNetDevice> m_device;
    int m_onTheWire{0};
};

TEST_F(RecorderTest, PacketsAreConservedOnEveryLinkOfRandomScenarios)
{
    const std::vector<std::string> queues{"droptail",
                                          "fq",
                                          "ns3::FifoQueueDisc",
                                          "ns3::CoDelQueueDisc"};
    for (uint64_t seed = 1; seed <= 20; ++seed)
    {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Restart(seed);
        std::mt19937 random(seed);
        const auto below = [&random](size_t bound) {
            return static_cast<uint32_t>(random() % bound);
        };
        Topology mesh;
        const uint32_t size = 3 + below(6);
        NetDeviceContainer devices;
        mesh.AddNode("0");
        for (uint32_t link = 0; link < size + 1; ++link)
        {
            const uint32_t node = 1 + link % (size - 1);
            if (link + 1 < size)
            {
                mesh.AddNode(std::to_string(node));
            }
            const Link settings{DataRate(100000 + below(900000)),
                                MilliSeconds(1 + below(30)),
                                2 + below(20),
                                queues[below(queues.size())],
                                0.02 * below(3),
                                0.02 * below(2)};
            devices.Add(mesh.Connect(std::to_string(below(node)), std::to_string(node), settings));
        }
        MulticastHelper multicast;
        multicast.SetAttribute("LeaveLatency", TimeValue(Seconds(below(3))));
        multicast.Install(mesh.GetNodes());

        Recorder recorder({{Time(), Seconds(100)}});
        for (const auto& [name, protocol] : Protocol::GetAll())
        {
            const uint32_t sender = below(size);
            NodeContainer receivers;
            while (receivers.GetN() < (protocol.IsMulticast() ? 3 : 1))
            {
                receivers.Add(mesh.GetNodes().Get((sender + 1 + below(size - 1)) % size));
            }
            recorder.Add(FlowHelper(name).Install(name, mesh.GetNodes().Get(sender), receivers));
        }
        std::list<HopCount> hops;
        for (uint32_t i = 0; i < devices.GetN(); ++i)
        {
            recorder.Add(devices.Get(i));
            hops.emplace_back(devices.Get(i));
        }
        RunUntil(10.123456789);

        double allDropped = 0;
        auto hop = hops.begin();
        for (uint32_t i = 0; i < devices.GetN(); ++i, ++hop)
        {
            const double dropped = recorder.Get(devices.Get(i)).windows[0].droppedPackets;
            EXPECT_EQ(hop->sent, hop->delivered + dropped + hop->GetInFlight()) << "hop " << i;
            allDropped += dropped;
        }
        EXPECT_GT(allDropped, 0);
        Restart(seed); // while the listeners still exist
    }
}

} // namespace
