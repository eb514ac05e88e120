// SPDX-License-Identifier: GPL-2.0-only

#include "support/dumbbell.h"

#include "ns3/rlm-controller.h"
#include "ns3/string.h"

using namespace ns3;
using namespace ns3::mcc;

namespace
{

/** With ns-2's constants, and draws of 0: a join timer of T rings after T / 2. */
class RlmControllerTest : public testing::Test
{
  protected:
    static RlmController Make(uint32_t layers, double draw = 0, double gain = 0.25)
    {
        return {Time(),
                layers,
                {Seconds(5), Seconds(60), 2, 0.75, Seconds(5), Seconds(2), gain, 0.25},
                [draw] { return draw; }};
    }

    /** Let every deadline up to @p seconds pass. With data, a packet comes just before each. */
    uint32_t Wait(double seconds, bool hasData = true)
    {
        while (m_rlm.GetDeadline() <= Seconds(seconds))
        {
            Ring(hasData);
        }
        return m_rlm.GetLevel();
    }

    /** The time of the next experiment. */
    double Rise()
    {
        const uint32_t level = m_rlm.GetLevel();
        double seconds = 0;
        while (m_rlm.GetLevel() == level && seconds < 1e4)
        {
            seconds = Ring(true);
        }
        return seconds;
    }

    /** @p packets arrive, the last of them after a gap. */
    uint32_t Lose(double seconds, int packets = 1, uint32_t lost = 1)
    {
        Wait(seconds);
        while (--packets > 0)
        {
            m_rlm.OnPacket(Seconds(seconds), 0, 0);
        }
        m_rlm.OnPacket(Seconds(seconds), 0, lost);
        return m_rlm.GetLevel();
    }

    void Hear(double seconds, uint16_t level)
    {
        Wait(seconds);
        m_rlm.OnAnnouncement(Seconds(seconds), {level, 1});
    }

    RlmController m_rlm{Make(3)};

  private:
    double Ring(bool hasData)
    {
        const Time now = m_rlm.GetDeadline();
        if (hasData)
        {
            m_rlm.OnPacket(now, m_rlm.GetLevel() - 1, 0);
        }
        m_rlm.OnDeadline(now);
        return now.GetSeconds();
    }
};

TEST_F(RlmControllerTest, AJoinTimerIsHalfItsValuePlusAnExponentialCutOffAtFourMeans)
{
    // The median of the cut exponential is -ln(1 - (1 - e^-4) / 2) = 0.675.
    EXPECT_NEAR(Make(3, 0.5).GetDeadline().GetSeconds(), 5 * 1.175, 1e-3);
    EXPECT_NEAR(Make(3, 1 - 1e-9).GetDeadline().GetSeconds(), 5 * 4.5, 1e-3);
}

TEST_F(RlmControllerTest, ExperimentsAreNineSecondsApartAndEndAtTheTop)
{
    EXPECT_EQ(Rise(), 2.5);
    EXPECT_EQ(Rise(), 12.5);
    EXPECT_EQ(Wait(100), 3);
}

TEST_F(RlmControllerTest, OneGapFailsAnExperimentAndTeachesTheDetectionTime)
{
    // After 1 s, so D = 5 - 4/4 and V = 2 + (4 - 2)/4: deaf for 7.75 s, and the timer is 10 s.
    EXPECT_EQ(Lose(3.5), 1);
    Wait(8.5);
    EXPECT_EQ(m_rlm.GetDeadline(), Seconds(11.25));
    EXPECT_EQ(Rise(), 13.5);
}

TEST_F(RlmControllerTest, TheTimerBacksOffToAMinuteAndRelaxesWhileTheLevelHolds)
{
    m_rlm = Make(2, 0, 0); // D and V stay, so it is deaf for 8 s
    EXPECT_EQ(Lose(2.75), 1);
    for (const double seconds : {12.75, 23.0, 43.25, 73.5}) // it is deaf to the ring at 7.75 s
    {
        EXPECT_EQ(Rise(), seconds);
        EXPECT_EQ(Lose(seconds + 0.25), 1);
    }
    EXPECT_EQ(Rise(), 103.75);

    Lose(115); // spells of 8 s have ended at 105.75 and 113.75 s
    EXPECT_EQ(Lose(124, 10, 10), 1);
    EXPECT_EQ(Rise(), 124 + 60 * 0.75 * 0.75 / 2);
}

TEST_F(RlmControllerTest, OtherLossMustOutlastTheHysteresisAndExceedAQuarter)
{
    Lose(30);
    EXPECT_EQ(Lose(37.9, 10, 90), 3);
    EXPECT_EQ(Lose(38.1, 9, 4), 3); // too few packets
    EXPECT_EQ(Lose(39, 6, 1), 3);   // 5 of 20
    Wait(48.9, false);
    EXPECT_EQ(Lose(48.9, 1, 1), 2); // 6 of 22, within 5 + (1.5 + 3/2) x 2 s
    EXPECT_EQ(Lose(56.8, 10, 90), 2);
    EXPECT_NEAR(Rise(), 58.9, 1e-6); // ns-2 would never try again, having held every layer
}

TEST_F(RlmControllerTest, AMeasurementEnds)
{
    Lose(30);
    EXPECT_EQ(Lose(49.1, 10, 90), 3);
}

TEST_F(RlmControllerTest, KeepsTheBaseLayer)
{
    Lose(1);
    EXPECT_EQ(Lose(2, 10, 90), 1);
}

TEST_F(RlmControllerTest, LearnsFromAnothersFailedExperiment)
{
    Hear(1, 2);
    Lose(2); // it measures for 9 s, and its timer now rings every 5 s
    EXPECT_EQ(Rise(), 12);
    EXPECT_EQ(Rise(), 22); // the higher level's timer has followed
}

TEST_F(RlmControllerTest, AnnouncesAnExperimentAndIgnoresTheEcho)
{
    m_rlm.OnPacket(Seconds(1), 0, 0);
    const RlmAnnouncement join = m_rlm.OnDeadline(Seconds(2.5)).value();
    EXPECT_EQ(join.level, 2);
    EXPECT_FALSE(m_rlm.OnDeadline(Seconds(5)));
    Wait(10);
    m_rlm.OnAnnouncement(Seconds(10), join); // another's would hold it back until 20 s
    EXPECT_EQ(Rise(), 12.5);
}

TEST_F(RlmControllerTest, BlamesTheHighestExperiment)
{
    Hear(3, 3);
    EXPECT_EQ(Lose(4), 2);
    EXPECT_EQ(Lose(5, 10, 10), 1);
}

TEST_F(RlmControllerTest, WaitsOnlyForExperimentsAtItsOwnLevelOrBelow)
{
    Hear(1, 2);
    Hear(1, 4000);
    EXPECT_EQ(Rise(), 2.5);
    Hear(10, 2);
    EXPECT_EQ(Rise(), 20);
}

TEST_F(RlmControllerTest, ALateLayerLengthensTheDetectionTimeButALateSenderDoesNot)
{
    EXPECT_EQ(Wait(100, false), 1);
    EXPECT_EQ(Rise(), 102.5);
    EXPECT_EQ(Wait(113, false), 2); // D = 1.2 x 10 s, so the join is recent for 16 s
    EXPECT_EQ(Rise(), 120);
}

class RlmSessionTest : public DumbbellTest
{
  protected:
    Flow AddRlm(const std::string& layers, uint32_t receivers = 1)
    {
        FlowHelper rlm("rlm");
        rlm.SetAttribute("Layers", StringValue(layers));
        return Add(rlm, 0, receivers);
    }
};

TEST_F(RlmSessionTest, HoldsTheLevelThatTheAuthorsCodeHolds)
{
    Build(MakeLink("1Mbps", 20, 28));
    const Flow flow = AddRlm("multiplicative:20:12kbps:1.3");
    Measure(300, 400);
    EXPECT_NEAR(Kbps(flow), 807.5, 20); // ns-2.35
    EXPECT_LT(Loss(flow), 0.002);
}

TEST_F(RlmSessionTest, ReceiversHearOfEachOthersExperimentsThroughTheSender)
{
    for (const NetworkKind kind : {NetworkKind::FAST, NetworkKind::STANDARD})
    {
        Restart(1);
        m_kind = kind;
        Build(MakeLink("1Mbps", 20));
        const Flow flow = AddRlm("equal:50:1kbps", 4);
        Measure(0, 200);
        std::vector<RateChange> joins;
        for (size_t i = 0; i < flow.receivers.size(); ++i)
        {
            joins.insert(joins.end(), Changes(flow, i).begin() + 1, Changes(flow, i).end());
        }
        EXPECT_GT(joins.size(), 20);
        for (const RateChange& first : joins)
        {
            for (const RateChange& second : joins)
            {
                // An announcement takes 60 ms, and holds back all that are at its level or above.
                const double gap = (second.at - first.at).GetSeconds();
                EXPECT_FALSE(second.level > first.level && gap > 0.07 && gap < 9) << second.at;
            }
        }
    }
}

TEST_F(RlmSessionTest, RefusesJoinTimersInTheWrongOrder)
{
    Build(MakeLink("1Mbps", 20));
    const auto receiver = AddRlm("equal:2:20kbps").receivers[0];
    receiver->SetAttribute("MinJoinTimer", TimeValue(Seconds(61)));
    EXPECT_EQ(receiver->FindFault().value().attribute, "MaxJoinTimer");
}

} // namespace
