// SPDX-License-Identifier: GPL-2.0-only

#include "fast-queue.h"

#include "ns3/codel-law.h"
#include "ns3/fair-scheduler.h"
#include "ns3/footprint.h"
#include "ns3/mcc-seconds.h"

#include <boost/circular_buffer.hpp>
#include <deque>

namespace ns3::mcc
{

namespace
{

class FastDropTail : public FastQueue
{
  public:
    explicit FastDropTail(uint32_t limit)
        : m_limit(limit)
    {
    }

    bool Enqueue(const FastFrame::Ref& frame) override
    {
        if (m_waiting.size() == m_limit)
        {
            return false;
        }
        if (m_waiting.full())
        {
            m_waiting.set_capacity(2 * m_waiting.size() + 2);
        }
        m_waiting.push_back(frame);
        Footprint::Note(*this);
        Footprint::NoteBytes(m_waiting.array_two().first, CACHE_LINE); // the whole of a short ring
        return true;
    }

    FastFrame::Ref Dequeue(DataRate /*rate*/) override
    {
        FastFrame::Ref frame = std::move(m_waiting.front());
        m_waiting.pop_front();
        return frame;
    }

    bool KeepsHistory() const override
    {
        return false;
    }

    std::string Describe() const override
    {
        return "droptail " + std::to_string(m_limit);
    }

  private:
    uint32_t m_limit;
    boost::circular_buffer<FastFrame::Ref> m_waiting;
};

class FastFairQueue : public FastQueue
{
  public:
    explicit FastFairQueue(uint32_t limit)
        : m_limit(limit)
    {
    }

    bool Enqueue(const FastFrame::Ref& frame) override
    {
        const auto& [source, destination, port] = frame->datagram.envelope;
        const FlowKey flow =
            MakeFlowKey(frame->protocol, source, frame->sourcePort, destination, port);
        if (m_scheduler.GetLength(flow) >= m_limit)
        {
            return false;
        }
        m_scheduler.Enqueue(flow, frame, frame->wireSize, ReadClock());
        return true;
    }

    FastFrame::Ref Dequeue(DataRate rate) override
    {
        return m_scheduler.Dequeue(8 / static_cast<double>(rate.GetBitRate()), ReadClock());
    }

    bool KeepsHistory() const override
    {
        return true;
    }

    std::string Describe() const override
    {
        return "fq " + std::to_string(m_limit);
    }

    void SetTiming(const WireTiming& timing) override
    {
        m_timing = &timing;
    }

  private:
    double ReadClock() const
    {
        const Time now = Simulator::Now();
        return ToSeconds(m_timing != nullptr ? m_timing->ToSteadyTime(now) : now);
    }

    const WireTiming* m_timing{nullptr};
    uint32_t m_limit;
    FairScheduler<FastFrame::Ref> m_scheduler;
};

class FastCodel : public FastQueue
{
  public:
    FastCodel(uint32_t limit, uint16_t mtu)
        : m_limit(limit),
          m_law(mtu)
    {
    }

    bool Enqueue(const FastFrame::Ref& frame) override
    {
        if (m_waiting.size() == m_limit)
        {
            return false;
        }
        m_waiting.emplace_back(frame, Simulator::Now());
        m_backlog += frame->wireSize - PPP_SIZE;
        return true;
    }

    FastFrame::Ref Dequeue(DataRate /*rate*/) override
    {
        auto [frame, enqueuedAt] = std::move(m_waiting.front());
        m_waiting.pop_front();
        m_backlog -= frame->wireSize - PPP_SIZE;
        m_rejectsLast = m_law.Drops(Simulator::Now(), enqueuedAt, m_backlog);
        return frame;
    }

    bool RejectsLast() const override
    {
        return m_rejectsLast;
    }

    bool KeepsHistory() const override
    {
        return false; // the last frame of each queue has ended the dropping
    }

    std::string Describe() const override
    {
        return "codel " + std::to_string(m_limit);
    }

  private:
    uint32_t m_limit;
    CodelLaw m_law;
    std::deque<std::pair<FastFrame::Ref, Time>> m_waiting;
    uint64_t m_backlog{0}; //!< without PPP, which a queue disc does not see
    bool m_rejectsLast{false};
};

} // namespace

std::unique_ptr<FastQueue>
FastQueue::MakeDropTail(uint32_t limit)
{
    return std::make_unique<FastDropTail>(limit);
}

std::unique_ptr<FastQueue>
FastQueue::MakeFair(uint32_t limit)
{
    return std::make_unique<FastFairQueue>(limit);
}

std::unique_ptr<FastQueue>
FastQueue::MakeCodel(uint32_t limit, uint16_t mtu)
{
    return std::make_unique<FastCodel>(limit, mtu);
}

} // namespace ns3::mcc
