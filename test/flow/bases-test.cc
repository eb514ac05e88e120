// SPDX-License-Identifier: GPL-2.0-only

// What the base classes do for a protocol that does the least, or does wrong.

#include "support/dumbbell.h"

#include "ns3/layered-receiver.h"
#include "ns3/layered-sender.h"
#include "ns3/single-rate-receiver.h"
#include "ns3/single-rate-sender.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

using namespace ns3;
using namespace ns3::mcc;
using testing::ElementsAre;

namespace
{

/** Its hooks do not call those of @p Base. */
template <typename Base>
class Careless : public Base
{
    void OnStart() override
    {
    }

    void OnStop() override
    {
    }
};

class PacedSender : public Careless<SingleRateSender>
{
  public:
    using SingleRateSender::Pause;
    using SingleRateSender::SetRate;

    static TypeId GetTypeId()
    {
        return SingleRateSender::GetTypeId();
    }

  private:
    void WriteFields(uint32_t /*sequence*/, WireWriter& /*wire*/) override
    {
    }

    void OnFeedback(ReceiverId /*receiver*/, WireReader& /*fields*/) override
    {
    }
};

class PacedReceiver : public Careless<SingleRateReceiver>
{
  public:
    using SingleRateReceiver::LeaveSession;

    void OnData(const SingleRateArrival& /*arrival*/, WireReader& /*fields*/) override
    {
    }
};

class LevelReceiver : public Careless<LayeredReceiver>
{
  public:
    using LayeredReceiver::SetLevel;

    void OnData(const LayeredArrival& /*arrival*/, WireReader& /*extension*/) override
    {
    }
};

template <typename Class>
struct WithLayerPlan : Class
{
    WithLayerPlan()
    {
        this->layers = LayerPlan::Equal(3, DataRate(40960)); // 10 packets a second each
    }
};

/** Installed by hand, since a registered protocol would join the tests of all protocols. */
class BasesTest : public SimulationTest
{
  protected:
    template <typename Sender, typename Receiver>
    std::pair<Ptr<Sender>, Ptr<Receiver>> Install()
    {
        Star star(MakeLink("10Mbps", 1), NetworkKind::FAST);
        const Ptr<Node> source = star.AddSender();
        const Ptr<Node> leaf = star.AddLeaf(MakeLink("10Mbps", 1));
        MulticastHelper().Install(star.GetNodes());
        const auto sender = CreateObject<Sender>();
        const auto receiver = CreateObject<Receiver>();
        sender->SetAttribute("Destination", Ipv4AddressValue("232.0.16.0"));
        receiver->SetAttribute("Group", Ipv4AddressValue("232.0.16.0"));
        receiver->SetAttribute("Source",
                               Ipv4AddressValue(EndpointFactory::Of(source)->GetAddress()));
        source->AddApplication(sender);
        leaf->AddApplication(receiver);
        Listen<double>(sender, "Rate", [this](double rate) { m_rates.push_back(rate); });
        Listen<uint32_t, Time>(receiver, "Received", [this](uint32_t, Time) {
            ++m_packets.at(static_cast<size_t>(Now()));
        });
        return {sender, receiver};
    }

    std::vector<double> m_rates;
    /** Received in each second. */
    std::array<int, 6> m_packets{};
};

TEST_F(BasesTest, ARateOfZeroIsSilenceAndMaxRateBoundsTheRest)
{
    const Ptr<PacedSender> sender = Install<PacedSender, PacedReceiver>().first;
    sender->SetAttribute("MaxRate", StringValue("409600bps")); // 100 packets a second
    sender->SetStopTime(Seconds(4.995));
    At(1, [&] { sender->SetRate(40960); });
    At(1.95, [&] { sender->SetRate(0); });
    At(3, [&] { sender->SetRate(HUGE_VAL); });
    At(3.995, [&] { sender->SetRate(1e-300); });
    At(4.5, [&] { sender->SetRate(819200); });
    RunUntil(6);
    EXPECT_THAT(m_packets, ElementsAre(0, 10, 0, 100, 50, 0));
    EXPECT_THAT(m_rates, ElementsAre(40960, 0, 409600, 1e-300, 409600, 0));
}

TEST_F(BasesTest, APauseThatEndsAtARateOfZeroSendsNothing)
{
    const Ptr<PacedSender> sender = Install<PacedSender, PacedReceiver>().first;
    At(1, [&] { sender->SetRate(40960); });
    At(1.95, [&] {
        sender->Pause(Seconds(0.5));
        sender->SetRate(0);
    });
    At(4, [&] { sender->SetRate(40960); });
    RunUntil(5);
    EXPECT_THAT(m_packets, ElementsAre(0, 10, 0, 0, 10, 0));
}

TEST_F(BasesTest, ARateThatIsNoneEndsTheRun)
{
    const Ptr<PacedSender> sender = Install<PacedSender, PacedReceiver>().first;
    EXPECT_DEATH(sender->SetRate(std::nan("")), "a rate of nan");
    EXPECT_DEATH(sender->SetRate(-1), "a rate of -1");
}

TEST_F(BasesTest, LeavingTheSessionIsTracedOnce)
{
    const Ptr<PacedReceiver> receiver = Install<PacedSender, PacedReceiver>().second;
    std::vector<std::string> reasons;
    Listen<const std::string&>(receiver, "Quit", [&](const std::string& reason) {
        reasons.push_back(reason);
    });
    At(1, [&] { receiver->LeaveSession("it was bored"); });
    At(2, [&] { receiver->LeaveSession(); });
    RunUntil(3);
    EXPECT_THAT(reasons, ElementsAre("it was bored"));
}

TEST_F(BasesTest, LayersStartAndStopUnasked)
{
    const auto ends =
        Install<WithLayerPlan<Careless<LayeredSender>>, WithLayerPlan<LevelReceiver>>();
    ends.first->SetStopTime(Seconds(4));
    ends.second->SetStopTime(Seconds(3));
    std::vector<uint32_t> levels;
    Listen<uint32_t>(ends.second, "Level", [&](uint32_t level) { levels.push_back(level); });
    At(0.5, [&] { ends.second->SetLevel(3); });
    RunUntil(5);
    EXPECT_THAT(levels, ElementsAre(3, 0));
    EXPECT_THAT(m_rates, ElementsAre(3 * 40960, 0));
    EXPECT_EQ(m_packets[2], 30);
}

TEST_F(BasesTest, ALevelAboveTheTopLayerEndsTheRun)
{
    const auto receiver =
        Install<WithLayerPlan<LayeredSender>, WithLayerPlan<LevelReceiver>>().second;
    RunUntil(1);
    EXPECT_DEATH(receiver->SetLevel(4), "at 1 s for level 4, but its session has 3 layers");
    EXPECT_DEATH(receiver->SetLevel(UINT32_MAX), "level 4294967295");
}

using FlowEndTest = DumbbellTest;

TEST_F(FlowEndTest, TimesCountFromTheInstallation)
{
    Build(MakeLink("1Mbps", 20));
    RunUntil(10);
    const Flow flow = Add(FlowHelper("cbr"), 2);
    flow.sender->SetStopTime(Seconds(5));
    std::vector<double> changes;
    Listen<double>(flow.sender, "Rate", [&changes](double) { changes.push_back(Now()); });
    for (const double until : {10, 20})
    {
        EXPECT_EQ(flow.sender->GetBegin(), Seconds(12));
        EXPECT_EQ(flow.sender->GetEnd(), Seconds(15));
        EXPECT_EQ(flow.receivers[0]->GetEnd(), Time::Max());
        RunUntil(until + 5);
    }
    EXPECT_THAT(changes, ElementsAre(12, 15));
}

TEST_F(FlowEndTest, EraSaysWhyItQuits)
{
    Build(MakeLink("10kbps", 20, 5)); // half of the base layer
    const Flow flow = Add(FlowHelper("era"));
    std::vector<std::string> reasons;
    Listen<const std::string&>(flow.receivers[0], "Quit", [&](const std::string& reason) {
        reasons.push_back(reason);
    });
    RunUntil(100);
    EXPECT_THAT(reasons, ElementsAre(testing::HasSubstr("ExitIntervals")));
}

} // namespace
