// SPDX-License-Identifier: GPL-2.0-only

// Receivers that leave and come back, and the timers that end with a visit.

#include "support/dumbbell.h"
#include "support/fake-host.h"
#include "support/protocols.h"

#include "ns3/string.h"

using namespace ns3;
using namespace ns3::mcc;
using testing::ElementsAre;

namespace
{

/** Notes when its timers ring, by the simulator's clock. */
class TimedReceiver : public FlowReceiver
{
  public:
    using FlowReceiver::Now;

    void RingAfter(double seconds)
    {
        After(Seconds(seconds), [this] { Ring(); });
    }

    std::vector<double> rings;
    FlowTimer timer{*this, [this] { Ring(); }};

  private:
    void OnPacketFromSender(const Payload& /*packet*/, Ipv4Address /*destination*/) override
    {
    }

    void Ring()
    {
        rings.push_back(Simulator::Now().GetSeconds());
    }
};

/** Its receiver is there until 2 s, and from 3 s on. */
class TimerTest : public SimulationTest
{
  protected:
    TimerTest()
    {
        m_node->AggregateObject(CreateObject<FakeHost>("10.0.0.2"));
        m_node->AddApplication(m_receiver);
        m_receiver->SetAttribute("Source", Ipv4AddressValue("10.0.0.1"));
        m_receiver->SetStopTime(Seconds(2));
        m_receiver->AddVisit(Seconds(3));
    }

    Ptr<Node> m_node{CreateObject<Node>()};
    Ptr<TimedReceiver> m_receiver{CreateObject<TimedReceiver>()};
};

TEST_F(TimerTest, NoTimerOfAnEarlierVisitRings)
{
    At(1, [this] {
        for (const double delay : {0.5, 1.5, 2.5})
        {
            m_receiver->RingAfter(delay);
        }
        m_receiver->timer.Set(Seconds(3));
    });
    At(3.25, [this] {
        EXPECT_FALSE(m_receiver->timer.IsSet());
        m_receiver->RingAfter(2);
    });
    RunUntil(10);
    EXPECT_THAT(m_receiver->rings, ElementsAre(1.5, 5.25));
}

TEST_F(TimerTest, AnEarlierVisitsTimeDoesNotBoundTheNext)
{
    At(1, [this] { m_receiver->timer.Set(Seconds(3)); });
    At(3.5, [this] { m_receiver->timer.SetAtLatest(Seconds(2)); });
    At(4.5, [this] { m_receiver->timer.SetAtLatest(Seconds(2)); });
    RunUntil(10);
    EXPECT_THAT(m_receiver->rings, ElementsAre(5.5));
}

TEST_F(TimerTest, ATimeThatHasPassedIsNow)
{
    At(1, [this] { m_receiver->RingAfter(-0.5); });
    At(1.5, [this] { m_receiver->timer.Set(Seconds(-1)); });
    RunUntil(2);
    EXPECT_THAT(m_receiver->rings, ElementsAre(1, 1.5));
}

TEST_F(TimerTest, TimersRunOnTheHostsClockAndVisitsOnTheSimulators)
{
    m_node->AggregateObject(CreateObject<FakeClock>(Seconds(100), 2));
    At(4, [this] {
        EXPECT_EQ(m_receiver->Now(), Seconds(108));
        m_receiver->RingAfter(1);
        m_receiver->timer.Set(Seconds(3));
    });
    RunUntil(10);
    EXPECT_THAT(m_receiver->rings, ElementsAre(4.5, 5.5));
}

class VisitTest : public DumbbellTest
{
  protected:
    /** 10 packets a second, each of which takes 35 ms. */
    Flow AddCbr()
    {
        Build(MakeLink("1Mbps", 20));
        FlowHelper cbr("cbr");
        cbr.SetAttribute("Rate", StringValue("40960bps"));
        cbr.SetAttribute("SendJitter", TimeValue(Time()));
        return Add(cbr);
    }
};

TEST_F(VisitTest, OnlyTheVisitsAreCountedAndTheAbsenceIsNoLoss)
{
    m_kind = NetworkKind::STANDARD; // where the port must not be bound again
    const Flow flow = AddCbr();
    const Ptr<FlowReceiver> receiver = flow.receivers[0];
    receiver->SetStartTime(Seconds(1));
    receiver->SetStopTime(Seconds(3));
    receiver->AddVisit(Seconds(4.5), Seconds(6));
    At(7.1, [&] { receiver->AddVisit(Seconds(7.5)); });
    std::vector<double> edges;
    Listen<bool>(receiver, "Visit", [&](bool isOn) { edges.push_back(isOn ? Now() : -Now()); });
    Listen<uint32_t>(receiver, "Lost", [](uint32_t) { ADD_FAILURE() << "a loss at " << Now(); });
    Measure(0, 10);

    EXPECT_THAT(edges, ElementsAre(1, -3, 4.5, -6, 7.5));
    EXPECT_EQ(receiver->GetVisits().size(), 3);
    EXPECT_EQ(receiver->GetBegin(), Seconds(1));
    EXPECT_EQ(receiver->GetEnd(), Time::Max());
    EXPECT_EQ(Loss(flow), 0);
    const Record& record = m_recorder->Get(receiver);
    EXPECT_EQ(record.receptions[0].memberBytes, (20 + 15 + 25) * 512);
    EXPECT_THAT(record.receptions[0].secondHalfBytes,
                testing::DoubleNear((10 + 7.5 + 12.5) * 512, 512));
    EXPECT_EQ(record.windows[0].wholeSecondBytes, (20 + 10 + 20) * 512);
}

TEST_F(VisitTest, AVisitThatCannotBeEndsTheProgram)
{
    const Ptr<FlowReceiver> receiver = AddCbr().receivers[0];
    EXPECT_DEATH(receiver->AddVisit(Seconds(5), Seconds(5)), "must end after it begins");
    EXPECT_DEATH((receiver->AddVisit(Seconds(5)), RunUntil(1)), "StopTime: it must be set");
    EXPECT_DEATH(Add(FlowHelper("tcp")).receivers[0]->AddVisit(Seconds(5)), "TCP connection");
    receiver->SetStopTime(Seconds(2));
    RunUntil(1);
    EXPECT_DEATH(receiver->AddVisit(Seconds(1.5)), "at 1.5 s: its last visit has not ended");
    RunUntil(3);
    EXPECT_DEATH(receiver->AddVisit(Seconds(2.5)), "that time has passed");
}

TEST_F(VisitTest, ANewStartTimeIsNoReturnAndSaysSo)
{
    const Ptr<FlowReceiver> receiver = AddCbr().receivers[0];
    receiver->SetStopTime(Seconds(2));
    RunUntil(3);
    receiver->SetStartTime(Seconds(4));
    EXPECT_EQ(receiver->GetBegin(), Time());
    testing::internal::CaptureStderr();
    Simulator::Destroy();
    EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::HasSubstr("through AddVisit"));
}

class ReturnTest : public DumbbellTest, public testing::WithParamInterface<std::string>
{
};

TEST_P(ReturnTest, AReceiverThatComesBackIsServedNoWorseThanANewcomer)
{
    std::vector<double> rates;
    for (const bool hasBeenThere : {false, true})
    {
        Restart(1);
        Build(MakeLink("300kbps", 20, 20), 1);
        const Flow flow = Add(FlowHelper(GetParam()), 0, 2);
        const Ptr<FlowReceiver> receiver = flow.receivers[1];
        if (hasBeenThere)
        {
            receiver->SetStopTime(Seconds(20));
            receiver->AddVisit(Seconds(30));
        }
        else
        {
            receiver->SetStartTime(Seconds(30));
        }
        Measure(30, 120);
        rates.push_back(Kbps(flow, 1));
    }
    EXPECT_GT(rates[0], 50);
    // Not the same, since its draws have moved on, and RLM's start hangs on a few of them.
    EXPECT_GT(rates[1] / rates[0], 0.75);
}

INSTANTIATE_TEST_SUITE_P(Protocols,
                         ReturnTest,
                         EachProtocol([](const Protocol& each) { return each.IsMulticast(); }),
                         NameAfterProtocol);

} // namespace
