// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FAIR_SCHEDULER_H
#define MCC_FAIR_SCHEDULER_H

#include "flow-key.h"

#include <algorithm>
#include <boost/container/flat_map.hpp>
#include <cmath>
#include <cstdint>
#include <list>
#include <map>
#include <queue>
#include <tuple>
#include <utility>

namespace ns3::mcc
{

/**
 * Fair queueing by ns-2's rule, which is what PLM's packet pairs were designed for.
 *
 * Each flow has a tag in real time. With n flows waiting, a flow's first packet scores its tag plus
 * n times the packet's time on the link. The lowest score is sent and becomes the flow's tag.
 *
 * Scores change with n, so no one order holds them all. Flows are therefore kept by tag in one heap
 * for each class of packet sizes, and only the heaps' tops are scored. There are at most 128
 * classes, whatever the number of flows. Times are seconds.
 */
template <typename Item>
class FairScheduler
{
  public:
    size_t GetLength(const FlowKey& key) const
    {
        const auto flow = m_flows.find(key);
        return flow == m_flows.end() ? 0 : flow->second.waiting.size();
    }

    /** Flows with packets waiting, and those that have just been served. */
    size_t GetFlowCount() const
    {
        return m_flows.size();
    }

    void Enqueue(const FlowKey& key, Item item, uint32_t bytes, double now)
    {
        ForgetIdleFlows(now);
        const auto flow = m_flows.try_emplace(key).first;
        if (m_spare.empty())
        {
            m_spare.emplace_back();
        }
        m_spare.front() = {std::move(item), bytes, GetSizeClass(bytes)};
        flow->second.waiting.splice(flow->second.waiting.end(), m_spare, m_spare.begin());
        if (flow->second.waiting.size() == 1)
        {
            ++m_backlogged;
            Offer(flow, now);
        }
    }

    /** What Dequeue() would give. Something must be waiting. */
    const Item& Peek(double secondsPerByte) const
    {
        return FindBest(secondsPerByte).top().flow->second.waiting.front().item;
    }

    /** Call it when the link becomes free. Something must be waiting. */
    Item Dequeue(double secondsPerByte, double now)
    {
        if (secondsPerByte != m_secondsPerByte)
        {
            FollowRate(secondsPerByte, now);
        }
        const FlowPosition flow = FindBest(secondsPerByte).top().flow;
        auto& [tag, waiting] = flow->second;
        tag = Score(flow->second, secondsPerByte);
        Waiting packet = std::move(waiting.front());
        m_spare.splice(m_spare.begin(), waiting, waiting.begin());

        const auto sizeClass = m_offers.find(packet.sizeClass);
        sizeClass->second.pop();
        // The last is kept for its memory: most links see one size after another.
        if (sizeClass->second.empty() && m_offers.size() > 1)
        {
            m_offers.erase(sizeClass);
        }
        if (waiting.empty())
        {
            --m_backlogged;
            m_idle.emplace(tag, flow->first);
        }
        else
        {
            Offer(flow, now);
        }
        return std::move(packet.item);
    }

  private:
    struct Waiting
    {
        Item item;
        uint32_t bytes;
        int sizeClass;
    };

    struct Flow
    {
        double tag{0};
        std::list<Waiting> waiting;
    };

    using FlowPosition = typename std::map<FlowKey, Flow>::iterator;

    struct Candidate
    {
        double tag;
        uint64_t order; //!< breaks ties: first come, first served
        FlowPosition flow;

        bool operator>(const Candidate& other) const
        {
            return std::tie(tag, order) > std::tie(other.tag, other.order);
        }
    };

    template <typename Entry>
    using MinHeap = std::priority_queue<Entry, std::vector<Entry>, std::greater<>>;

    /** Eight classes to each doubling, so sizes within one differ by under 10%. */
    int GetSizeClass(uint32_t bytes)
    {
        if (bytes != m_lastSize.first)
        {
            m_lastSize = {bytes, static_cast<int>(8 * std::log2(bytes + 1.0))};
        }
        return m_lastSize.second;
    }

    double Score(const Flow& flow, double secondsPerByte) const
    {
        return flow.tag + m_backlogged * secondsPerByte * flow.waiting.front().bytes;
    }

    /** Enter the flow's first packet. A flow that has been idle gains no credit. */
    void Offer(FlowPosition flow, double now)
    {
        auto& [tag, waiting] = flow->second;
        tag = std::max(tag, now);
        const int sizeClass = waiting.front().sizeClass;
        if (m_offers.size() == 1 && m_offers.begin()->second.empty() &&
            m_offers.begin()->first != sizeClass)
        {
            m_offers.clear();
        }
        m_offers[sizeClass].push({tag, m_offered++, flow});
    }

    const MinHeap<Candidate>& FindBest(double secondsPerByte) const
    {
        const auto isBetter = [&](const auto& one, const auto& other) {
            return Score(one.second.top().flow->second, secondsPerByte) <
                   Score(other.second.top().flow->second, secondsPerByte);
        };
        return std::min_element(m_offers.begin(), m_offers.end(), isBetter)->second;
    }

    /**
     * A tag's lead over the present stands for bytes, so it changes with the rate. Otherwise a flow
     * that was served while the link crawled would wait for hours once it is fast again.
     */
    void FollowRate(double secondsPerByte, double now)
    {
        const double before = std::exchange(m_secondsPerByte, secondsPerByte);
        if (before == 0)
        {
            return;
        }
        m_idle = {};
        for (auto& [key, flow] : m_flows)
        {
            flow.tag =
                std::min(flow.tag, now) + std::max(flow.tag - now, 0.0) * secondsPerByte / before;
            if (flow.waiting.empty())
            {
                m_idle.emplace(flow.tag, key);
            }
        }
        for (auto& sizeClass : m_offers)
        {
            for (auto old = std::exchange(sizeClass.second, {}); !old.empty(); old.pop())
            {
                sizeClass.second.push(
                    {old.top().flow->second.tag, old.top().order, old.top().flow});
            }
        }
    }

    /** A tag in the past means nothing, so memory follows the active flows alone. */
    void ForgetIdleFlows(double now)
    {
        for (; !m_idle.empty() && m_idle.top().first <= now; m_idle.pop())
        {
            const auto flow = m_flows.find(m_idle.top().second);
            if (flow != m_flows.end() && flow->second.waiting.empty() && flow->second.tag <= now)
            {
                m_flows.erase(flow);
            }
        }
    }

    std::map<FlowKey, Flow> m_flows;
    /** The places of packets that have left. The next one takes one, and so allocates nothing. */
    std::list<Waiting> m_spare;
    boost::container::flat_map<int, MinHeap<Candidate>> m_offers;
    MinHeap<std::pair<double, FlowKey>> m_idle;
    double m_secondsPerByte{0}; //!< at the last Dequeue()
    uint32_t m_backlogged{0};
    uint64_t m_offered{0};
    std::pair<uint32_t, int> m_lastSize{0, 0}; //!< and its class
};

} // namespace ns3::mcc

#endif // MCC_FAIR_SCHEDULER_H
