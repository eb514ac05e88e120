// SPDX-License-Identifier: GPL-2.0-only

// Protocols on a host that has none of our networks, other headers and perhaps another clock.

#include "support/fake-host.h"
#include "support/protocols.h"
#include "support/simulation.h"

#include "ns3/flow-receiver.h"
#include "ns3/flow-sender.h"
#include "ns3/object-factory.h"
#include "ns3/string.h"

using namespace ns3;
using namespace ns3::mcc;

namespace
{

constexpr const char* SOURCE = "10.0.0.1";
constexpr const char* SINK = "10.0.0.2";
constexpr const char* GROUP = "232.0.16.0";

class FakeHostTest : public SimulationTest, public testing::WithParamInterface<std::string>
{
  protected:
    /** When, which trace source, and its value. */
    using Log = std::vector<std::tuple<int64_t, std::string, double>>;

    void Build(const std::string& protocol)
    {
        Restart(1);
        m_protocol = &Protocol::Get(protocol);
        m_source = MakeHost(SOURCE);
        m_sink = MakeHost(SINK);
        m_source->peer = PeekPointer(m_sink);
        m_sink->peer = PeekPointer(m_source);
        m_receiver = Install<FlowReceiver>(*m_sink, m_protocol->receiver, 1);
        m_receiver->SetAttribute("Source", Ipv4AddressValue(SOURCE));
        m_receiver->SetAttributeFailSafe("Group", Ipv4AddressValue(GROUP));

        m_log.clear();
        for (const std::string trace : {"Rate", "BandwidthEstimate", "LossEstimate"})
        {
            Listen<double>(m_receiver, trace, [this, trace](double value) { Note(trace, value); });
        }
        for (const std::string trace : {"Lost", "Level", "Feedback"})
        {
            Listen<uint32_t>(m_receiver, trace, [this, trace](uint32_t n) { Note(trace, n); });
        }
        Listen<Time>(m_receiver, "Rtt", [this](Time rtt) { Note("Rtt", rtt.GetSeconds()); });
        Listen<uint32_t, Time>(m_receiver, "Received", [this](uint32_t bytes, Time) {
            Note("Received", bytes);
        });
    }

    Ptr<FlowSender> AddSender(int64_t stream = 2) const
    {
        const auto sender = Install<FlowSender>(*m_source, m_protocol->sender, stream);
        sender->SetAttribute("Destination",
                             Ipv4AddressValue(m_protocol->IsMulticast() ? GROUP : SINK));
        return sender;
    }

    /** What the receiver traced after @p seconds. */
    std::vector<double> List(const std::string& trace, double seconds = 0) const
    {
        std::vector<double> values;
        for (const auto& [at, name, value] : m_log)
        {
            if (name == trace && NanoSeconds(at) >= Seconds(seconds))
            {
                values.push_back(value);
            }
        }
        return values;
    }

    /** Since @p seconds, if all packets have 512 bytes. */
    double Kbps(double seconds) const
    {
        return static_cast<double>(List("Received", seconds).size()) * 4.096 / (Now() - seconds);
    }

    const Protocol* m_protocol{nullptr};
    Ptr<FakeHost> m_source;
    Ptr<FakeHost> m_sink;
    Ptr<FlowReceiver> m_receiver;
    Log m_log;

  private:
    static Ptr<FakeHost> MakeHost(const char* address)
    {
        const auto host = CreateObject<FakeHost>(Ipv4Address(address));
        CreateObject<Node>()->AggregateObject(host);
        return host;
    }

    template <typename End>
    Ptr<End> Install(const FakeHost& host, TypeId type, int64_t stream) const
    {
        const auto end = ObjectFactory(type.GetName()).Create<End>();
        for (const auto& [name, value] : m_protocol->presets)
        {
            end->SetAttributeFailSafe(name, StringValue(value));
        }
        end->AssignStreams(stream);
        host.GetObject<Node>()->AddApplication(end);
        return end;
    }

    void Note(const std::string& trace, double value)
    {
        m_log.emplace_back(Simulator::Now().GetNanoSeconds(), trace, value);
    }
};

TEST_F(FakeHostTest, ALayeredProtocolFindsTheLevelThatFitsByThePacketsOwnArrivalTimes)
{
    Build("plm");
    m_sink->tick = MilliSeconds(50); // a pair is 10.24 ms apart, and is mostly handed over as one
    for (const Ptr<Object>& end : {Ptr<Object>(AddSender()), Ptr<Object>(m_receiver)})
    {
        end->SetAttribute("Layers", StringValue("equal:10:90kbps"));
    }
    RunUntil(30);
    EXPECT_THAT(List("BandwidthEstimate"), testing::Each(testing::DoubleNear(FakeHost::RATE, 1)));
    EXPECT_THAT(List("Level"), testing::ElementsAre(1, 4));
    EXPECT_THAT(List("Received"), testing::Each(512));
    EXPECT_NEAR(Kbps(10), 360, 18);
}

TEST_F(FakeHostTest, ASingleRateProtocolFillsTheLinkAndKeepsItsLossLow)
{
    Build("tfmcc");
    AddSender();
    RunUntil(100);
    EXPECT_THAT(List("Received"), testing::Each(512));
    EXPECT_THAT(Kbps(40), testing::AllOf(testing::Ge(360), testing::Le(400.1)));
    // The TCP equation gives 400 kb/s at an RTT of 50 to 160 ms with a loss of 0.6 to 4%.
    EXPECT_THAT(List("LossEstimate", 40), testing::Each(testing::Le(0.04)));
    EXPECT_THAT(List("Rtt", 40), testing::Each(testing::DoubleNear(0.105, 0.06)));
}

using EachProtocolTest = FakeHostTest;

TEST_P(EachProtocolTest, KeepsToItsHostsClock)
{
    std::vector<double> rates;
    // RLC's rounds follow the clock and repeat every 699.05 s. Another phase would be another seed.
    for (const double offset : {0.0, 4194.304})
    {
        Build(GetParam());
        AddSender();
        m_source->AggregateObject(CreateObject<FakeClock>(Seconds(offset), 1));
        m_sink->AggregateObject(CreateObject<FakeClock>(Seconds(offset), 1));
        RunUntil(40);
        rates.push_back(Kbps(0));
    }
    EXPECT_GT(rates[0], 20);
    // Not equal, since seconds are rounded otherwise in larger numbers.
    EXPECT_NEAR(rates[1] / rates[0], 1, 0.01);
}

INSTANTIATE_TEST_SUITE_P(FakeHost,
                         EachProtocolTest,
                         EachProtocol([](const Protocol& each) { return !each.needsSockets; }),
                         NameAfterProtocol);

using EachReturningProtocolTest = FakeHostTest;

// Each visit has a sender of its own, so that only the receiver could remember the first.
TEST_P(EachReturningProtocolTest, ASecondVisitIsThatOfANewReceiver)
{
    for (const Time& leave : {MilliSeconds(90), MilliSeconds(1700), MilliSeconds(40300)})
    {
        const Time back = leave + MilliSeconds(1);
        std::vector<Log> logs;
        for (const bool isFirstVisit : {true, false})
        {
            Build(GetParam());
            AddSender()->SetStartTime(back);
            if (isFirstVisit)
            {
                m_receiver->SetStartTime(back);
            }
            else
            {
                AddSender(3)->SetStopTime(leave);
                m_receiver->SetStopTime(leave);
                m_receiver->AddVisit(back);
            }
            Simulator::Schedule(back - TimeStep(1), [this] {
                m_source->Flush();
                m_sink->Flush();
                m_receiver->AssignStreams(4);
                m_log.clear();
            });
            RunUntil(back.GetSeconds() + 30);
            logs.push_back(m_log);
        }
        EXPECT_GT(List("Received").size(), 100);
        const auto [fresh, again] =
            std::mismatch(logs[0].begin(), logs[0].end(), logs[1].begin(), logs[1].end());
        ASSERT_TRUE(fresh == logs[0].end() && again == logs[1].end())
            << "back at " << back.As(Time::S) << ", they part at entry " << fresh - logs[0].begin()
            << ": " << (fresh == logs[0].end() ? "nothing" : testing::PrintToString(*fresh))
            << " against " << (again == logs[1].end() ? "nothing" : testing::PrintToString(*again));
    }
}

INSTANTIATE_TEST_SUITE_P(FakeHost,
                         EachReturningProtocolTest,
                         EachProtocol([](const Protocol& p) {
                             return p.kind != ProtocolKind::TCP;
                         }),
                         NameAfterProtocol);

} // namespace
