// SPDX-License-Identifier: GPL-2.0-only

#include "pim-interface.h"

#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{

// RFC 7761, 4.11.
constexpr int64_t TRIGGERED_HELLO_MS = 5000;
constexpr int64_t OVERRIDE_MS = 2500;
constexpr int64_t PROPAGATION_MS = 500;

Time
HoldTime(Time period)
{
    return period * 7 / 2;
}

} // namespace

PimInterface::PimInterface(const ControlLink& link, ChangeListener listener)
    : m_link(link),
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
    const auto send = [this, neighbor](const MembershipChange& news, bool /*isRefresh*/) {
        const PimJoinPrune message{neighbor, HoldTime(m_link.settings.joinPeriod), news};
        m_link.Send(PIM_PROTOCOL, Ipv4Address(ALL_PIM_ROUTERS), message.Encode(), news);
    };
    const size_t capacity = PimJoinPrune::GetCapacity(m_link.maxMessageSize);
    m_upstreams.try_emplace(neighbor, m_link, capacity, send).first->second.Change(change);
    m_refresh.SetAtLatest(m_link.settings.joinPeriod);
}

void
PimInterface::RefreshJoins()
{
    for (auto& [neighbor, upstream] : m_upstreams)
    {
        if (!upstream.GetHeld().empty())
        {
            upstream.Refresh(upstream.GetHeld());
            m_refresh.Set(m_link.settings.joinPeriod);
        }
    }
}

void
PimInterface::JoinAgain()
{
    for (auto& [neighbor, upstream] : m_upstreams)
    {
        upstream.JoinAgain();
    }
}

void
PimInterface::Expire(Ipv4Address source, Time grace)
{
    m_downstream.Expire(source, grace);
}

void
PimInterface::Receive(const PimHello& hello, Ipv4Address sender)
{
    HearNeighbor(sender, hello.holdTime);
    if (m_link.isRouter)
    {
        PlanHello();
    }
}

void
PimInterface::Receive(const PimJoinPrune& message, Ipv4Address sender)
{
    HearNeighbor(sender, message.holdTime); // its Hello may have been lost
    if (!m_link.isShared) // nobody can override a prune, so it takes effect at once
    {
        m_downstream.Update(message.change, message.holdTime, Time());
    }
    else if (message.upstreamNeighbor == m_link.address)
    {
        m_downstream.Update(message.change, message.holdTime, GetPrunePendingTime());
    }
    else
    {
        PlanOverride(message);
    }
}

const MembershipTable&
PimInterface::GetMembers() const
{
    return m_downstream;
}

void
PimInterface::HearNeighbor(Ipv4Address neighbor, Time holdTime)
{
    if (m_link.isShared)
    {
        Time& expiry = m_neighbors[neighbor];
        expiry = Max(expiry, Simulator::Now() + holdTime);
    }
}

Time
PimInterface::GetPrunePendingTime() const
{
    const auto isAlive = [](const auto& neighbor) { return neighbor.second > Simulator::Now(); };
    // RFC 7761, 4.5.2: a lone neighbour has nobody to override its prune.
    return std::count_if(m_neighbors.begin(), m_neighbors.end(), isAlive) > 1
               ? MilliSeconds(OVERRIDE_MS + PROPAGATION_MS)
               : Time();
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
PimInterface::PlanHello()
{
    if (!m_hello.IsSet())
    {
        m_hello.Set(m_link.DrawDelay(MilliSeconds(TRIGGERED_HELLO_MS)));
    }
}

void
PimInterface::PlanOverride(const PimJoinPrune& message)
{
    const auto upstream = m_upstreams.find(message.upstreamNeighbor);
    for (const auto& channel : message.change.leaves)
    {
        if (upstream != m_upstreams.end() && upstream->second.GetHeld().count(channel) > 0)
        {
            m_threatened.insert(channel);
            m_override.SetAtLatest(m_link.DrawDelay(MilliSeconds(OVERRIDE_MS)));
        }
    }
}

void
PimInterface::Override()
{
    for (auto& [neighbor, upstream] : m_upstreams)
    {
        upstream.Refresh(m_threatened);
    }
    m_threatened.clear();
}

} // namespace ns3::mcc
