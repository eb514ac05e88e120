// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_SCHEDULER_H
#define MCC_SCHEDULER_H

#include "event-heap.h"

#include "ns3/scheduler.h"

namespace ns3::mcc
{

/**
 * ns-3's event list as a binary heap that finds the earlier of two events without a branch. Events
 * run in the same order as with any other scheduler.
 */
class LeanScheduler : public Scheduler
{
  public:
    static TypeId GetTypeId();

    void Insert(const Event& event) override;
    bool IsEmpty() const override;
    Event PeekNext() const override;
    Event RemoveNext() override;
    void Remove(const Event& event) override;

  private:
    struct Order
    {
        static bool IsEarlier(const Event& one, const Event& other);
    };

    EventHeap<Event, Order> m_heap;
};

} // namespace ns3::mcc

#endif // MCC_SCHEDULER_H
