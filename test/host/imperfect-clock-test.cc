// SPDX-License-Identifier: GPL-2.0-only

#include "support/fake-host-flow.h"
#include "support/protocols.h"

#include "ns3/imperfect-clock.h"
#include "ns3/mcc-receivers.h"

using namespace ns3;
using namespace ns3::mcc;

namespace
{

TEST(ImperfectClock, GainsItsDriftAndNeverRingsEarly)
{
    EXPECT_EQ(ImperfectClock(Seconds(-3), 50e-6, Time(), nullptr).Read(Seconds(100)),
              MilliSeconds(97005));
    for (const double drift : {-0.01, -37e-6, 37e-6, 0.01})
    {
        const ImperfectClock clock(Seconds(5), drift, Time(), nullptr);
        for (uint64_t i = 1; i < 2000; ++i)
        {
            const Time now = NanoSeconds(i * 123456789);
            const Time delay = NanoSeconds(i * i * i);
            const Time late = clock.Read(now + clock.ToSimulated(delay)) - clock.Read(now) - delay;
            ASSERT_TRUE(late.IsPositive() && late <= NanoSeconds(4)) << late;
        }
    }
}

/** Notes the times that a protocol would see. */
class TimeWitness : public FlowReceiver
{
  public:
    std::vector<Time> times;
    std::vector<double> errors;

  private:
    void OnPacketFromSender(const Payload& packet, Ipv4Address /*destination*/) override
    {
        CountReceived(packet);
        errors.push_back((GetArrivalTime() - Simulator::Now()).GetSeconds());
        times.insert(times.end(), {GetArrivalTime(), GetArrivalTime(), Now()});
        After(MilliSeconds(1), [this, due = Now() + MilliSeconds(1)] {
            EXPECT_GE(Now(), due);
            times.push_back(Now());
        });
    }
};

class ClockTest : public FakeHostTest
{
  protected:
    /** Of 400 kb/s, which is a packet in 10.24 ms. */
    Ptr<TimeWitness> Witness(const ClockErrors& errors, const std::string& name = "flow")
    {
        Build("cbr");
        AddSender()->SetAttribute("Rate", StringValue("400kbps"));
        m_receiver->SetStartTime(Seconds(1000));
        const auto witness = CreateObject<TimeWitness>();
        witness->SetAttribute("Source", Ipv4AddressValue(SOURCE));
        m_receiver->GetNode()->AddApplication(witness);
        errors.Install({name, "cbr", nullptr, {witness}});
        Listen<uint32_t, Time>(witness, "Received", [](uint32_t, Time delay) {
            EXPECT_NEAR(delay.GetSeconds(), 0.03024, 1e-6) << "measurements keep true time";
        });
        return witness;
    }
};

TEST_F(ClockTest, NoiseMakesTimestampsLateByAUniformShare)
{
    const auto witness = Witness({Seconds(2), Seconds(2), 0, MilliSeconds(1)});
    RunUntil(20);
    const std::vector<double>& errors = witness->errors;
    EXPECT_THAT(errors, testing::Each(testing::DoubleNear(2.0005, 0.0005)));
    const auto early =
        std::count_if(errors.begin(), errors.end(), [](double error) { return error < 2.00025; });
    EXPECT_NEAR(static_cast<double>(early) / static_cast<double>(errors.size()), 0.25, 0.04);
}

TEST_F(ClockTest, TimeNeverRunsBackwardsEvenIfTheNoiseSpansSeveralPackets)
{
    const auto witness = Witness({Seconds(-5), Seconds(-1), 10000, MilliSeconds(50)});
    RunUntil(20);
    EXPECT_GT(witness->times.size(), 7000);
    EXPECT_TRUE(std::is_sorted(witness->times.begin(), witness->times.end()));
}

TEST_F(ClockTest, OffsetAndDriftAreDrawnWithinTheirBounds)
{
    std::set<double> offsets;
    std::set<double> drifts;
    for (int flow = 0; flow < 40; ++flow)
    {
        const auto witness = Witness({Seconds(-1), Seconds(3), 50}, std::to_string(flow));
        RunUntil(0.3);
        offsets.insert(witness->errors.at(0));
        drifts.insert(1e6 * (witness->errors.at(20) - witness->errors.at(0)) / 0.2048);
    }
    EXPECT_NEAR(*offsets.begin(), -0.75, 0.25);
    EXPECT_NEAR(*offsets.rbegin(), 2.75, 0.25);
    EXPECT_NEAR(*drifts.begin(), -44, 6.01);
    EXPECT_NEAR(*drifts.rbegin(), 44, 6.01);
}

TEST_P(ClockTest, EveryProtocolSurvivesTheWorstClocks)
{
    for (const ClockErrors& errors :
         {ClockErrors{Hours(-2000), Hours(-2000), 10000, Seconds(1)},
          ClockErrors{Hours(2000), Hours(2000), 10000, MilliSeconds(20)},
          ClockErrors{Seconds(-10), Seconds(-10), 50, MicroSeconds(100)}})
    {
        Build(GetParam());
        AddSender();
        errors.Install({"flow", GetParam(), nullptr, {m_receiver}});
        RunUntil(40);
        EXPECT_THAT(List("Received", 20), testing::Not(testing::IsEmpty()));
        EXPECT_LT(Simulator::GetEventCount(), 100000); // the link carries 4,000 packets
    }
}

INSTANTIATE_TEST_SUITE_P(Protocols,
                         ClockTest,
                         EachProtocol([](const Protocol& each) { return !each.needsSockets; }),
                         NameAfterProtocol);

} // namespace
