// SPDX-License-Identifier: GPL-2.0-only

#include "route-mover.h"

#include "ns3/abort.h"
#include "ns3/multicast-agent.h"
#include "ns3/node-list.h"
#include "ns3/simulator.h"

namespace ns3::mcc
{

namespace
{

/** Null on a node without multicast. */
Ptr<MulticastAgent>
FindAgent(uint32_t node)
{
    return NodeList::GetNode(node)->GetObject<MulticastAgent>();
}

} // namespace

RouteMover::RouteMover(std::shared_ptr<ShortestPaths> paths)
    : m_paths(std::move(paths))
{
}

void
RouteMover::SetDelay(Time delay)
{
    NS_ABORT_MSG_IF(delay.IsStrictlyNegative(), "routes cannot move before a link has failed");
    m_delay = delay;
}

void
RouteMover::AddNode(uint32_t node)
{
    m_nodes.push_back(node);
}

void
RouteMover::Add(const Ends& link, const LinkFailure& failure)
{
    Plan(failure.from, {link, true});
    if (failure.to != Time::Max())
    {
        Plan(failure.to, {link, false});
    }
}

void
RouteMover::Preview(Time end, const std::function<void(Time)>& onMoved)
{
    const ShortestPaths before = m_news.empty() ? ShortestPaths() : *m_paths;
    for (auto news = m_news.begin(); news != m_news.end() && news->first + m_delay < end; ++news)
    {
        for (const auto& [link, isDown] : news->second)
        {
            m_paths->Avoid(link.first.address, isDown, news->first);
        }
        onMoved(news->first + m_delay);
    }
    if (!m_news.empty())
    {
        *m_paths = before;
    }
}

void
RouteMover::Plan(Time at, const News& news)
{
    if (m_news.count(at) == 0)
    {
        Simulator::Schedule(at - Simulator::Now(),
                            [self = shared_from_this(), at] { self->Happen(at); });
    }
    m_news[at].push_back(news);
}

void
RouteMover::Happen(Time at)
{
    for (const auto& [link, isDown] : m_news.at(at))
    {
        for (const auto& end : {link.first, link.second})
        {
            if (const auto agent = FindAgent(end.node); agent && !isDown)
            {
                agent->GetTrees().OnRepair(end.index);
            }
        }
    }
    Simulator::Schedule(m_delay, [self = shared_from_this(), at] { self->Move(at); });
}

void
RouteMover::Move(Time happened)
{
    for (const auto& [link, isDown] : m_news.at(happened))
    {
        m_paths->Avoid(link.first.address, isDown, happened);
        if (isDown)
        {
            m_avoided.emplace(link.first.address, link);
        }
        else
        {
            m_avoided.erase(m_avoided.find(link.first.address));
        }
    }
    for (const auto& [address, link] : m_avoided)
    {
        CutBranch(link.first, link.second);
        CutBranch(link.second, link.first);
    }
    for (const uint32_t node : m_nodes)
    {
        if (const auto agent = FindAgent(node))
        {
            agent->FollowRoutes();
        }
    }
}

// A peer with no other way keeps its branch, so what it misses is counted as lost.
void
RouteMover::CutBranch(const ShortestPaths::Interface& end, const ShortestPaths::Interface& peer)
{
    if (const auto agent = FindAgent(end.node))
    {
        agent->GetTrees().CutBranch(end.index, [this, &peer](Ipv4Address source) {
            const ShortestPaths::Interface* exit = m_paths->FindExit(peer.node, source);
            return exit == nullptr || exit->index != peer.index;
        });
    }
}

} // namespace ns3::mcc
