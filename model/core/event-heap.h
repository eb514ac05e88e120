// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_EVENT_HEAP_H
#define MCC_EVENT_HEAP_H

#include <cstddef>
#include <vector>

namespace ns3::mcc
{

/** A binary heap, with the earliest event first. `Order::IsEarlier` compares two. */
template <typename Event, typename Order>
class EventHeap
{
  public:
    bool IsEmpty() const
    {
        return m_events.empty();
    }

    const Event& Peek() const
    {
        return m_events.front();
    }

    /** In the order of their positions. */
    const std::vector<Event>& GetAll() const
    {
        return m_events;
    }

    void Insert(const Event& event)
    {
        m_events.emplace_back();
        Raise(m_events.size() - 1, event);
    }

    Event Take(size_t position = 0)
    {
        const Event taken = m_events[position];
        // The gap sinks to the bottom, where the last event, which is usually late, fills it.
        const size_t last = m_events.size() - 1;
        for (size_t child = 2 * position + 1; child < last; child = 2 * position + 1)
        {
            child += Order::IsEarlier(m_events[child + 1], m_events[child]) ? 1 : 0;
            m_events[position] = m_events[child];
            position = child;
        }
        if (position < last)
        {
            Raise(position, Event(m_events[last]));
        }
        m_events.pop_back();
        return taken;
    }

    void ShrinkToFit()
    {
        m_events.shrink_to_fit();
    }

  private:
    /** Put @p event into the gap at @p position, or above it. */
    void Raise(size_t position, const Event& event)
    {
        for (; position > 0 && Order::IsEarlier(event, m_events[(position - 1) / 2]);
             position = (position - 1) / 2)
        {
            m_events[position] = m_events[(position - 1) / 2];
        }
        m_events[position] = event;
    }

    std::vector<Event> m_events;
};

} // namespace ns3::mcc

#endif // MCC_EVENT_HEAP_H
