// SPDX-License-Identifier: GPL-2.0-only

// Every registered protocol, on links that do to its packets whatever a network can.
// --gtest_repeat=N --gtest_shuffle tries other seeds.

#include "support/protocols.h"
#include "support/rough-links.h"
#include "support/simulation.h"

#include "ns3/error-model.h"
#include "ns3/map-scheduler.h"
#include "ns3/mcc-flow-helper.h"
#include "ns3/mcc-topology.h"
#include "ns3/multicast-helper.h"
#include "ns3/point-to-point-net-device.h"

#include <cmath>
#include <random>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

constexpr int STORM_SECONDS = 60;
constexpr int END_SECONDS = 90;

/** Stops a run whose events go back in time, pile up or never end. */
class WatchfulScheduler : public MapScheduler
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("WatchfulScheduler")
                                      .SetParent<MapScheduler>()
                                      .AddConstructor<WatchfulScheduler>();
        return tid;
    }

    void Insert(const Event& event) override
    {
        Require(static_cast<int64_t>(event.key.m_ts) >= m_now, "an event lies in the past");
        Require(++m_inserted - m_removed < MOST_PENDING, "events pile up");
        Require(m_inserted < MOST_EVENTS, "events never end");
        MapScheduler::Insert(event);
    }

    Event RemoveNext() override
    {
        const Event event = MapScheduler::RemoveNext();
        m_now = static_cast<int64_t>(event.key.m_ts);
        ++m_removed;
        return event;
    }

  private:
    // 2 Mb/s are 44,000 packets in a run, and each takes some ten events.
    static constexpr uint64_t MOST_EVENTS = 1000000;
    static constexpr uint64_t MOST_PENDING = 20000;

    void Require(bool holds, const char* otherwise)
    {
        if (!holds && !std::exchange(m_hasFailed, true))
        {
            ADD_FAILURE() << otherwise << " at " << NanoSeconds(m_now).As(Time::S);
            Simulator::Stop();
        }
    }

    int64_t m_now{0};
    uint64_t m_inserted{0};
    uint64_t m_removed{0};
    bool m_hasFailed{false};
};

/** Loses, holds back and copies what arrives at a device, in spells of a few seconds. */
class Storm : public ErrorModel
{
  public:
    Storm(PointToPointNetDevice& device, uint32_t seed)
        : m_device(device),
          m_random(seed)
    {
    }

  private:
    bool DoCorrupt(Ptr<Packet> packet) override
    {
        if (m_isDelivering || Simulator::Now() >= Seconds(STORM_SECONDS))
        {
            return false;
        }
        if (Simulator::Now() >= m_spellEnd)
        {
            m_spellEnd = Simulator::Now() + MilliSeconds(m_random() % 8000);
            m_lossPercent = Pick({0, 0, 0, 3, 30, 100});
            m_copyPercent = Pick({0, 0, 10, 100});
            m_latePercent = Pick({0, 2, 30, 100});
            m_longestMs = Pick({5, 100, 3000});
        }
        const int copies =
            Happens(m_lossPercent) ? 0 : 1 + static_cast<int>(Happens(m_copyPercent));
        for (int i = 0; i < copies; ++i)
        {
            const uint32_t wait = Happens(m_latePercent) ? m_random() % m_longestMs : 0;
            Simulator::Schedule(MilliSeconds(wait), [this, copy = packet->Copy()] {
                m_isDelivering = true;
                m_device.Receive(copy);
                m_isDelivering = false;
            });
        }
        return true;
    }

    void DoReset() override
    {
    }

    uint32_t Pick(const std::vector<uint32_t>& values)
    {
        return values[m_random() % values.size()];
    }

    bool Happens(uint32_t percent)
    {
        return m_random() % 100 < percent;
    }

    PointToPointNetDevice& m_device;
    std::mt19937 m_random;
    bool m_isDelivering{false};
    Time m_spellEnd;
    uint32_t m_lossPercent{0};
    uint32_t m_copyPercent{0};
    uint32_t m_latePercent{0};
    uint32_t m_longestMs{0};
};

class AnyOrderTest : public SimulationTest, public testing::WithParamInterface<std::string>
{
  protected:
    /** With a delay that jumps, and outages. */
    static Link DrawLink(std::mt19937& random)
    {
        Link link{DataRate(200000), MilliSeconds(20), 10, random() % 2 == 0 ? "fq" : "droptail"};
        for (int second = 10; second < STORM_SECONDS; second += 10)
        {
            const Time at = Seconds(second) + MilliSeconds(random() % 4000);
            link.changes.push_back({at, DataRate(random() % 2), MilliSeconds(random() % 200)});
            link.changes.push_back({at + MilliSeconds(1 + random() % 3000), link.rate});
        }
        return link;
    }

    static void ExpectSaneTraces(Ptr<FlowApplication> end)
    {
        for (const std::string trace : {"Rate", "BandwidthEstimate"})
        {
            Listen<double>(end, trace, [trace](double rate) {
                EXPECT_TRUE(std::isfinite(rate) && rate >= 0) << trace << ' ' << rate;
            });
        }
        Listen<double>(end, "LossEstimate", [](double loss) {
            EXPECT_TRUE(loss >= 0 && loss <= 1) << "a loss estimate of " << loss;
        });
        Listen<Time>(end, "Rtt", [](Time rtt) {
            EXPECT_TRUE(rtt.IsPositive() && rtt < Seconds(END_SECONDS)) << "an RTT of " << rtt;
        });
        Listen<uint32_t>(end, "Lost", [](uint32_t count) { EXPECT_LT(count, 1000000); });
    }

    static void RunThroughStorm(uint32_t seed)
    {
        Restart(seed);
        Simulator::SetScheduler(ObjectFactory(WatchfulScheduler::GetTypeId().GetName()));
        std::mt19937 random(seed);
        Star star(MakeLink("2Mbps", 1, 50));
        const Ptr<Node> sender = star.AddSender();
        NodeContainer leaves;
        while (leaves.GetN() < (Protocol::Get(GetParam()).IsMulticast() ? 2 : 1))
        {
            const std::string name = std::to_string(leaves.GetN());
            leaves.Add(star.AddNode(name));
            const NetDeviceContainer ends = star.Connect("hub", name, DrawLink(random));
            for (const auto& end : {ends.Get(0), ends.Get(1)})
            {
                const auto device = DynamicCast<PointToPointNetDevice>(end);
                device->SetReceiveErrorModel(CreateObject<Storm>(*device, random()));
            }
        }
        Run(star, sender, leaves, seed);
    }

    /** Each leaf has two rough links, so that a failure moves its route or cuts it off. */
    static void RunOnRoughLinks(uint32_t seed)
    {
        Restart(seed);
        Simulator::SetScheduler(ObjectFactory(WatchfulScheduler::GetTypeId().GetName()));
        std::mt19937 random(seed);
        const Protocol& protocol = Protocol::Get(GetParam());
        Star star(MakeLink("2Mbps", 1, 50),
                  protocol.needsSockets ? NetworkKind::STANDARD : NetworkKind::FAST);
        const Ptr<Node> sender = star.AddSender();
        NodeContainer leaves;
        while (leaves.GetN() < (protocol.IsMulticast() ? 3 : 1))
        {
            const std::string name = std::to_string(leaves.GetN());
            leaves.Add(star.AddNode(name));
            star.Connect("hub", name, Roughen(DrawLink(random), random));
            star.Connect("hub", name, Roughen(DrawLink(random), random));
        }
        Run(star, sender, leaves, seed);
    }

    static std::vector<uint32_t> ListSeeds()
    {
        const uint32_t first =
            GTEST_FLAG_GET(shuffle) ? 3 * testing::UnitTest::GetInstance()->random_seed() : 1;
        return {first, first + 1, first + 2};
    }

    static void Run(const Star& star, Ptr<Node> sender, const NodeContainer& leaves, uint32_t seed)
    {
        MulticastHelper().Install(star.GetNodes());
        MulticastHelper::AssignStreams(star.GetNodes(), 0);

        const Flow flow = FlowHelper(GetParam()).Install("flow", sender, leaves);
        ExpectSaneTraces(flow.sender);
        uint32_t sent = 0;
        Listen<uint32_t>(flow.sender, "Sent", [&sent](uint32_t) { ++sent; });
        for (const auto& receiver : flow.receivers)
        {
            ExpectSaneTraces(receiver);
            Listen<uint32_t, Time>(receiver,
                                   "Received",
                                   [&sent, count = std::make_shared<uint32_t>()](uint32_t, Time) {
                                       EXPECT_LE(++*count, sent) << "a copy was counted";
                                   });
        }
        RunUntil(END_SECONDS);
        EXPECT_EQ(Now(), END_SECONDS);
        Restart(seed); // while what the listeners use still exists
    }
};

TEST_P(AnyOrderTest, EndsWithinItsEventsAndTracesOnlySaneNumbers)
{
    for (const uint32_t seed : ListSeeds())
    {
        SCOPED_TRACE("seed " + std::to_string(seed));
        RunThroughStorm(seed);
    }
}

TEST_P(AnyOrderTest, DoesSoOnTracesWithBurstsJitterAndFailures)
{
    for (const uint32_t seed : ListSeeds())
    {
        SCOPED_TRACE("seed " + std::to_string(seed));
        RunOnRoughLinks(seed);
    }
}

INSTANTIATE_TEST_SUITE_P(Protocols, AnyOrderTest, EachProtocol(), NameAfterProtocol);

} // namespace
