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

Time
MembershipTable::GetTimeLeft(const SsmChannel& channel) const
{
    const auto held = m_expiries.find(channel);
    return held == m_expiries.end() ? Time() : held->second - Simulator::Now();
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
