// SPDX-License-Identifier: GPL-2.0-only

// The times are the defaults of RFC 3376, section 8, and RFC 7761, section 4.11.

#include "support/simulation.h"

#include "ns3/igmp-host.h"
#include "ns3/igmp-router.h"
#include "ns3/pim-interface.h"

using namespace ns3;
using namespace ns3::mcc;

namespace
{

using namespace testing;

const SsmChannel CHANNEL{Ipv4Address("10.0.0.1"), Ipv4Address("232.1.1.1")};
const MembershipChange JOIN{{CHANNEL}, {}};
const MembershipChange LEAVE{{}, {CHANNEL}};
const Ipv4Address NEIGHBOR("10.0.0.5");

auto
Between(double from, double to)
{
    return AllOf(Gt(from), Le(to));
}

class ControlLinkTest : public SimulationTest
{
  protected:
    ControlLinkTest()
    {
        m_link.random = CreateObject<UniformRandomVariable>();
        m_link.random->SetStream(1);
        m_link.maxMessageSize = 1480;
        m_link.send = [this](const ControlMessage& message) {
            m_sent.emplace_back(Now(), message.payload);
        };
    }

    template <typename Message>
    std::vector<double> TimesOf() const
    {
        std::vector<double> times;
        for (const auto& [time, packet] : m_sent)
        {
            if (Message::Decode(packet))
            {
                times.push_back(time);
            }
        }
        return times;
    }

    IgmpReport LastReport() const
    {
        return IgmpReport::Decode(m_sent.back().second).value();
    }

    ControlLink m_link;
    std::vector<std::pair<double, Payload>> m_sent;
    std::vector<double> m_gains;
    std::vector<double> m_losses;
    ChangeListener m_listener{[this](const MembershipChange& change) {
        (change.joins.empty() ? m_losses : m_gains).push_back(Now());
    }};
};

class IgmpHostTest : public ControlLinkTest
{
  protected:
    IgmpHost m_host{m_link};
};

TEST_F(IgmpHostTest, ReportsAChangeAtOnceAndAgainWithinASecond)
{
    m_host.Change(JOIN);
    At(10, [this] { m_host.Change(LEAVE); });
    RunUntil(1000);
    EXPECT_THAT(TimesOf<IgmpReport>(), ElementsAre(0, Between(0, 1), 10, Between(10, 11)));
    EXPECT_THAT(LastReport().change.leaves, ElementsAre(CHANNEL));
}

TEST_F(IgmpHostTest, NeverRepeatsAJoinThatALeaveHasOvertaken)
{
    m_host.Change(JOIN);
    m_host.Change(LEAVE);
    RunUntil(2);
    EXPECT_EQ(m_sent.size(), 3);
    EXPECT_TRUE(LastReport().change.joins.empty());
}

TEST_F(IgmpHostTest, SplitsALargeJumpAtTheMtu)
{
    MembershipChange jump;
    for (uint32_t i = 0; i < 300; ++i)
    {
        jump.joins.push_back({CHANNEL.source, Ipv4Address(CHANNEL.group.Get() + i)});
    }
    m_host.Change(jump);
    EXPECT_EQ(m_sent.size(), 3);
    EXPECT_EQ(m_sent[0].second.GetSize(), 1472);
    EXPECT_EQ(LastReport().change.joins.size(), 300 - 2 * 122);
}

TEST_F(IgmpHostTest, AnswersQueriesOnlyForWhatItHolds)
{
    m_host.Change(JOIN);
    At(10, [this] {
        m_host.Receive({Seconds(1), 2, Seconds(125), {{CHANNEL.source, Ipv4Address("232.9.9.9")}}});
    });
    At(20, [this] { m_host.Receive({Seconds(1), 2, Seconds(125), {CHANNEL}}); });
    At(30, [this] { m_host.Receive({Seconds(10), 2, Seconds(125)}); });
    RunUntil(100);
    EXPECT_THAT(TimesOf<IgmpReport>(), ElementsAre(0, _, Between(20, 21), Between(30, 40)));
    EXPECT_TRUE(LastReport().isCurrentState);
}

TEST_F(IgmpHostTest, ReportsUnaskedWhenQueriesFailToCome)
{
    m_host.Change(JOIN);
    RunUntil(300);
    EXPECT_THAT(TimesOf<IgmpReport>(), ElementsAre(0, _, 135, 270));
}

class IgmpRouterTest : public ControlLinkTest
{
  protected:
    void Hear(double seconds, const MembershipChange& change)
    {
        At(seconds, [this, change] { m_router.Receive({change}, NEIGHBOR); });
    }

    IgmpRouter m_router{m_link, m_listener};
};

TEST_F(IgmpRouterTest, ForgetsASilentMemberAfter260Seconds)
{
    Hear(0, JOIN);
    RunUntil(300);
    EXPECT_THAT(m_gains, ElementsAre(0));
    EXPECT_THAT(m_losses, ElementsAre(260));
    EXPECT_THAT(TimesOf<IgmpQuery>(), ElementsAre(125, 250));
}

TEST_F(IgmpRouterTest, AsksTwiceAfterALeaveAndARepeatedLeaveChangesNothing)
{
    m_link.settings.leaveLatency = Seconds(2);
    Hear(0, JOIN);
    Hear(10, LEAVE);
    Hear(10.5, LEAVE);
    RunUntil(20);
    EXPECT_THAT(TimesOf<IgmpQuery>(), ElementsAre(10, 11));
    EXPECT_THAT(m_losses, ElementsAre(12));
}

TEST_F(IgmpRouterTest, AReportCancelsTheRemoval)
{
    m_link.settings.leaveLatency = Seconds(2);
    Hear(0, JOIN);
    Hear(10, LEAVE);
    Hear(10.5, JOIN);
    RunUntil(20);
    EXPECT_THAT(TimesOf<IgmpQuery>(), ElementsAre(10));
    EXPECT_THAT(m_losses, IsEmpty());
}

TEST_F(IgmpRouterTest, WithoutLatencyLeavesAtOnceAndAsksNothing)
{
    Hear(0, JOIN);
    Hear(10, LEAVE);
    RunUntil(20);
    EXPECT_THAT(m_losses, ElementsAre(10));
    EXPECT_THAT(m_sent, IsEmpty());
}

class PimTest : public ControlLinkTest
{
  protected:
    void Hear(double seconds, const MembershipChange& change)
    {
        At(seconds,
           [this, change] { m_pim.Receive(PimJoinPrune{NEIGHBOR, Seconds(210), change}); });
    }

    PimInterface m_pim{m_link, m_listener};
};

TEST_F(PimTest, SaysHelloFirstAndRefreshesJoinsUntilThePrune)
{
    m_pim.Change(JOIN, NEIGHBOR);
    At(130, [this] { m_pim.Change(LEAVE, NEIGHBOR); });
    RunUntil(100);
    EXPECT_EQ(PimHello::Decode(m_sent[0].second).value().holdTime, Seconds(105));
    EXPECT_EQ(PimJoinPrune::Decode(m_sent[1].second).value().holdTime, Seconds(210));
    EXPECT_THAT(TimesOf<PimHello>(), ElementsAre(0, 30, 60, 90));
    RunUntil(400);
    EXPECT_THAT(TimesOf<PimJoinPrune>(),
                ElementsAre(0, Between(0, 1), 60, 120, 130, Between(130, 131)));
}

TEST_F(PimTest, AnswersANewNeighbourWithinFiveSeconds)
{
    m_pim.Receive(PimHello{Seconds(105)});
    RunUntil(10);
    EXPECT_THAT(TimesOf<PimHello>(), ElementsAre(Between(0, 5)));
}

TEST_F(PimTest, PrunesAtOnceAndExpiresAfterTheHoldTime)
{
    Hear(0, JOIN);
    Hear(5, LEAVE);
    Hear(10, JOIN);
    Hear(70, JOIN);
    RunUntil(400);
    EXPECT_THAT(m_gains, ElementsAre(0, 10));
    EXPECT_THAT(m_losses, ElementsAre(5, 280));
}

} // namespace
