// SPDX-License-Identifier: GPL-2.0-only

#include "support/protocols.h"
#include "support/rough-links.h"
#include "support/simulation.h"

#include "ns3/fast-device.h"
#include "ns3/fast-simulator.h"
#include "ns3/global-value.h"
#include "ns3/leaf-choice.h"
#include "ns3/mcc-recorder.h"
#include "ns3/mcc-topology.h"
#include "ns3/multicast-helper.h"
#include "ns3/string.h"

#include <random>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

/** ns-3's own simulator is the peer, which gives every expected value. */
class FastSimulatorTest : public SimulationTest
{
  protected:
    ~FastSimulatorTest() override
    {
        Use(false, 1);
    }

    static void Use(bool isFast, uint32_t seed)
    {
        Restart(seed);
        GlobalValue::Bind(
            "SimulatorImplementationType",
            StringValue(isFast ? "ns3::mcc::FastSimulator" : "ns3::DefaultSimulatorImpl"));
    }

    /** What events see that plan, cancel and ask about others at random, many at one instant. */
    static std::vector<int64_t> PlayWithEvents(bool isFast)
    {
        Use(isFast, 1);
        std::mt19937 random(1);
        std::vector<int64_t> seen;
        std::vector<EventId> planned;
        std::function<void(int64_t)> act;
        const auto plan = [&] {
            planned.push_back(
                Simulator::Schedule(NanoSeconds(random() % 4), [&act, name = planned.size()] {
                    act(static_cast<int64_t>(name));
                }));
        };
        act = [&](int64_t name) {
            const EventId other =
                planned[planned.size() - 1 - random() % std::min<size_t>(planned.size(), 20)];
            seen.insert(seen.end(),
                        {name,
                         Simulator::Now().GetTimeStep(),
                         Simulator::GetContext(),
                         other.IsExpired() ? 1 : 0,
                         Simulator::GetDelayLeft(other).GetTimeStep()});
            if (random() % 4 == 0)
            {
                random() % 2 == 0 ? Simulator::Cancel(other) : Simulator::Remove(other);
            }
            if (planned.size() < 2000)
            {
                plan();
                Simulator::ScheduleWithContext(random() % 5, NanoSeconds(random() % 3), [&plan] {
                    plan();
                });
            }
        };
        plan();
        Simulator::ScheduleDestroy([&seen] { seen.push_back(-1); });
        Simulator::Stop(NanoSeconds(10));
        Simulator::Run();
        seen.push_back(Simulator::Now().GetTimeStep());
        Simulator::Run();
        Simulator::Destroy();
        return seen;
    }
};

TEST_F(FastSimulatorTest, RunsEventsAsTheDefaultOneDoes)
{
    const std::vector<int64_t> expected = PlayWithEvents(false);
    EXPECT_GT(expected.size(), 5000);
    EXPECT_EQ(PlayWithEvents(true), expected);
}

TEST_F(FastSimulatorTest, ALeafCannotReachIntoThePastOfTheOthers)
{
    Use(true, 1);
    Star star(MakeLink("1Mbps", 1), NetworkKind::FAST);
    const Ptr<Node> leaf = star.AddLeaf(MakeLink("1Mbps", 20));
    FastSimulator::MakeLeaves({PeekPointer(DynamicCast<FastDevice>(leaf->GetDevice(0)))});
    Simulator::ScheduleWithContext(leaf->GetId(), Seconds(1), [] {
        Simulator::ScheduleWithContext(0, MilliSeconds(1), [] {});
    });
    EXPECT_DEATH(RunUntil(2), "node 1 has scheduled an event outside its own node");
}

class LaggingLeaves : public FastSimulatorTest, public testing::WithParamInterface<std::string>
{
  protected:
    static constexpr uint32_t LEAVES = 24;

    /** Lossy, with a short queue. Some change their rate, and some are rough as well. */
    static Link DrawLeafLink(std::mt19937& random, uint32_t number)
    {
        Link link{DataRate(100000 + random() % 400000),
                  MicroSeconds(5000 + random() % 40000),
                  3 + number % 5,
                  std::array{"fq", "droptail", "codel"}.at(number % 3),
                  0.01,
                  0.01};
        if (number % 4 == 0)
        {
            link.changes = {{MicroSeconds(4000000 + random() % 1000000), DataRate(80000)}};
        }
        return number % 4 == 1 ? Roughen(link, random) : link;
    }

    /** Every counter of a session on unequal leaves, which shares a bottleneck with Reno. */
    static std::vector<double> Count(bool isFast, uint32_t seed)
    {
        Use(isFast, seed);
        std::mt19937 random(seed);
        Dumbbell net(MakeLink("600kbps", 10, 8), MakeLink("10Mbps", 1), NetworkKind::FAST);
        const Ptr<Node> sender = net.AddSender();
        NodeContainer leaves;
        NetDeviceContainer devices;
        for (uint32_t i = 0; i < LEAVES; ++i)
        {
            leaves.Add(net.AddNode(std::to_string(i)));
            devices.Add(net.Connect("right", std::to_string(i), DrawLeafLink(random, i)));
        }
        MulticastHelper multicast;
        multicast.SetAttribute("LeaveLatency", TimeValue(Seconds(seed % 2)));
        multicast.Install(net.GetNodes());
        MulticastHelper::AssignStreams(net.GetNodes(), 0);
        const Flow session = FlowHelper(GetParam()).Install("session", sender, leaves);
        const Flow reno = FlowHelper("tcp").Install("reno", sender, leaves.Get(2));

        std::vector<Ptr<Object>> subjects{session.sender, reno.receivers[0]};
        Time latest;
        bool hasLagged = false;
        for (const auto& receiver : session.receivers)
        {
            receiver->SetStartTime(MicroSeconds(random() % 2000000));
            receiver->SetStopTime(MicroSeconds(5000000 + random() % 1000000));
            receiver->AddVisit(MicroSeconds(6000000 + random() % 1000000));
            Listen<uint32_t, Time>(receiver, "Received", [&](uint32_t, Time) {
                hasLagged |= Simulator::Now() < latest;
                latest = Max(latest, Simulator::Now());
            });
            subjects.emplace_back(receiver);
        }
        Recorder recorder({{Seconds(0), Seconds(10)}, {Seconds(2.5), Seconds(6.5)}});
        recorder.Add(session);
        recorder.Add(reno);
        for (auto device = devices.Begin(); device != devices.End(); ++device)
        {
            recorder.Add(*device);
            subjects.emplace_back(*device);
        }

        std::vector<double> counts;
        const auto count = [&] {
            for (const auto& subject : subjects)
            {
                AppendCounts(recorder.Get(subject), counts);
            }
        };
        At(3.3, count); // an event without a context finds all leaves up to date
        ChooseLeaves(net.GetNodes());
        RunUntil(10);
        count();
        EXPECT_EQ(hasLagged, isFast);
        return counts;
    }

    static void AppendCounts(const Record& record, std::vector<double>& counts)
    {
        for (const auto* tallies : {&record.windows, &record.seconds})
        {
            for (const Tally& tally : *tallies)
            {
                for (const auto& counter : COUNTERS)
                {
                    counts.push_back(tally.*counter.second);
                }
            }
        }
    }
};

TEST_P(LaggingLeaves, CountWhatTheyWouldInStep)
{
    for (uint32_t seed = 1; seed <= 2; ++seed)
    {
        // A session's share of IGMP is summed in another order.
        EXPECT_THAT(Count(true, seed),
                    testing::Pointwise(testing::DoubleNear(1e-6), Count(false, seed)))
            << "seed " << seed;
    }
}

INSTANTIATE_TEST_SUITE_P(Protocols,
                         LaggingLeaves,
                         EachProtocol([](const Protocol& each) { return each.IsMulticast(); }),
                         NameAfterProtocol);

} // namespace
