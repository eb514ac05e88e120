// SPDX-License-Identifier: GPL-2.0-only

#include "igmp-router.h"

#include "ns3/simulator.h"

namespace ns3::mcc
{

namespace
{
constexpr uint32_t ALL_SYSTEMS = 0xe0000001; // 224.0.0.1
}

IgmpRouter::IgmpRouter(const ControlLink& link, ChangeListener listener)
    : m_link(link),
      m_members(std::move(listener))
{
}

void
IgmpRouter::Receive(IgmpReport report, Ipv4Address host)
{
    const MulticastSettings& settings = m_link.settings;
    const Time membershipInterval =
        settings.queryInterval * int64_t{settings.robustness} + settings.queryResponseInterval;
    if (m_link.isShared)
    {
        TrackHosts(report.change, host, membershipInterval);
    }
    for (const auto& channel : report.change.joins)
    {
        m_nextQueries.erase(channel);
    }
    for (const auto& channel : report.change.leaves)
    {
        m_nextQueries.emplace(channel, Simulator::Now());
    }
    m_members.Update(report.change, membershipInterval, settings.leaveLatency);
    QueryLeft();
    if (!m_generalQuery.IsSet())
    {
        // On a LAN at once, which holds the election.
        m_generalQuery.Set(m_link.isShared ? Time() : settings.queryInterval);
    }
}

void
IgmpRouter::HearQuerier(Ipv4Address querier)
{
    const MulticastSettings& settings = m_link.settings;
    if (m_link.isShared && querier < m_link.address)
    {
        const Time patience = settings.queryInterval * int64_t{settings.robustness} +
                              settings.queryResponseInterval / 2;
        m_otherQuerierUntil = Simulator::Now() + patience;
        if (m_generalQuery.IsSet())
        {
            m_generalQuery.Set(patience);
        }
    }
}

void
IgmpRouter::Expire(Ipv4Address source, Time grace)
{
    m_members.Expire(source, grace);
}

const MembershipTable&
IgmpRouter::GetMembers() const
{
    return m_members;
}

void
IgmpRouter::TrackHosts(MembershipChange& change, Ipv4Address host, Time holdTime)
{
    const Time now = Simulator::Now();
    for (const auto& channel : change.joins)
    {
        m_hostExpiries[channel][host] = now + holdTime;
    }
    const auto isStillHeld = [&](const SsmChannel& channel) {
        auto& hosts = m_hostExpiries[channel];
        hosts.erase(host);
        return std::any_of(hosts.begin(), hosts.end(), [now](const auto& other) {
            return other.second > now;
        });
    };
    change.leaves.erase(std::remove_if(change.leaves.begin(), change.leaves.end(), isStillHeld),
                        change.leaves.end());
}

void
IgmpRouter::QueryAll()
{
    Query({}, m_link.settings.queryResponseInterval);
    m_generalQuery.Set(m_link.settings.queryInterval);
}

void
IgmpRouter::QueryLeft()
{
    const Time now = Simulator::Now();
    for (auto pending = m_nextQueries.begin(); pending != m_nextQueries.end();)
    {
        auto& [channel, due] = *pending;
        if (m_members.GetTimeLeft(channel).IsZero())
        {
            pending = m_nextQueries.erase(pending);
            continue;
        }
        if (due <= now)
        {
            Query({channel}, GetLastMemberInterval());
            due = now + GetLastMemberInterval();
        }
        m_specificQuery.SetAtLatest(due - now);
        ++pending;
    }
}

void
IgmpRouter::Query(const SsmChannels& channels, Time maxResponseTime) const
{
    if (Simulator::Now() < m_otherQuerierUntil)
    {
        return;
    }
    const IgmpQuery query{maxResponseTime,
                          m_link.settings.robustness,
                          m_link.settings.queryInterval,
                          channels};
    const Ipv4Address destination =
        channels.empty() ? Ipv4Address(ALL_SYSTEMS) : channels.front().group;
    m_link.Send(IGMP_PROTOCOL, destination, query.Encode(), {channels, {}});
}

Time
IgmpRouter::GetLastMemberInterval() const
{
    // Rounded up, so that the latency holds exactly `robustness` queries.
    const int64_t count = m_link.settings.robustness;
    return TimeStep((m_link.settings.leaveLatency.GetTimeStep() + count - 1) / count);
}

} // namespace ns3::mcc
