// SPDX-License-Identifier: GPL-2.0-only

#include "pim-interface.h"

namespace ns3::mcc
{

namespace
{

constexpr uint32_t ALL_PIM_ROUTERS = 0xe000000d; // 224.0.0.13
constexpr double TRIGGERED_HELLO_SECONDS = 5;

Time
HoldTime(Time period)
{
    return period * 7 / 2;
}

} // namespace

PimInterface::PimInterface(const ControlLink& link, ChangeListener listener)
    : m_link(link),
      m_upstream(link,
                 PimJoinPrune::GetCapacity(link.maxMessageSize),
                 [this](const MembershipChange& change, bool) { SendJoinPrune(change); }),
      m_downstream(std::move(listener))
{
}

void
PimInterface::Change(const MembershipChange& change, Ipv4Address neighbor)
{
    if (!m_hasSaidHello)
    {
        SayHello();
    }
    m_neighbor = neighbor;
    m_upstream.Change(change);
    m_refresh.SetAtLatest(m_link.settings.joinPeriod);
}

void
PimInterface::Receive(const PimHello& /*hello*/)
{
    if (!m_hello.IsSet())
    {
        m_hello.Set(m_link.DrawDelay(Seconds(TRIGGERED_HELLO_SECONDS)));
    }
}

void
PimInterface::Receive(const PimJoinPrune& message)
{
    // With one neighbour nobody can override a prune, so it takes effect at once.
    m_downstream.Update(message.change, message.holdTime, Time());
}

void
PimInterface::SayHello()
{
    m_link.Send(PIM_PROTOCOL,
                Ipv4Address(ALL_PIM_ROUTERS),
                PimHello{HoldTime(m_link.settings.helloPeriod)}.Encode());
    m_hasSaidHello = true;
    m_hello.Set(m_link.settings.helloPeriod);
}

void
PimInterface::RefreshJoins()
{
    if (!m_upstream.GetHeld().empty())
    {
        m_upstream.Refresh(m_upstream.GetHeld());
        m_refresh.Set(m_link.settings.joinPeriod);
    }
}

void
PimInterface::SendJoinPrune(const MembershipChange& change) const
{
    const PimJoinPrune message{m_neighbor, HoldTime(m_link.settings.joinPeriod), change};
    m_link.Send(PIM_PROTOCOL, Ipv4Address(ALL_PIM_ROUTERS), message.Encode(), change);
}

} // namespace ns3::mcc
