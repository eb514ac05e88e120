// SPDX-License-Identifier: GPL-2.0-only

#include "membership-table.h"

#include "ns3/simulator.h"

namespace ns3::mcc
{

MembershipTable::MembershipTable(ChangeListener listener)
    : m_listener(std::move(listener))
{
}

void
MembershipTable::Update(const MembershipChange& change, Time holdTime, Time lingerTime)
{
    const Time now = Simulator::Now();
    SsmChannels appeared;
    for (const auto& channel : change.joins)
    {
        if (m_expiries.insert_or_assign(channel, now + holdTime).second)
        {
            appeared.push_back(channel);
        }
    }
    for (const auto& channel : change.leaves)
    {
        if (const auto held = m_expiries.find(channel); held != m_expiries.end())
        {
            held->second = Min(held->second, now + lingerTime);
        }
    }
    Settle(std::move(appeared));
}

void
MembershipTable::Expire(Ipv4Address source, Time grace)
{
    Update({{}, GetHeldOf(source)}, Time(), grace);
}

Time
MembershipTable::GetTimeLeft(const SsmChannel& channel) const
{
    const auto held = m_expiries.find(channel);
    return held == m_expiries.end() ? Time() : held->second - Simulator::Now();
}

SsmChannels
MembershipTable::GetHeldOf(Ipv4Address source) const
{
    SsmChannels channels;
    for (auto held = m_expiries.lower_bound({source, Ipv4Address::GetAny()});
         held != m_expiries.end() && held->first.source == source;
         ++held)
    {
        channels.push_back(held->first);
    }
    return channels;
}

bool
MembershipTable::Holds(const SsmChannel& channel) const
{
    return m_expiries.count(channel) > 0;
}

void
MembershipTable::Settle(SsmChannels appeared)
{
    const Time now = Simulator::Now();
    MembershipChange change{std::move(appeared), {}};
    Time next = Time::Max();
    for (auto held = m_expiries.begin(); held != m_expiries.end();)
    {
        if (held->second <= now)
        {
            change.leaves.push_back(held->first);
            held = m_expiries.erase(held);
        }
        else
        {
            next = Min(next, held->second);
            ++held;
        }
    }
    if (!m_expiries.empty())
    {
        m_nextExpiry.Set(next - now);
    }
    if (change.GetSize() > 0)
    {
        m_listener(change);
    }
}

} // namespace ns3::mcc
