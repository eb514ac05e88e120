// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FAST_AGENDA_H
#define MCC_FAST_AGENDA_H

#include "ns3/event-heap.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <cstdint>
#include <tuple>

namespace ns3::mcc
{

/**
 * An event's place in the order of all events. ns-3 runs those of one instant in the order in which
 * they were planned. A leaf that lags plans its events late, so that order is kept as a time.
 */
struct Turn
{
    int64_t at;
    int64_t plannedAt;
    uint32_t number;
    /** The node whose event it is, if any. It has no part in the order. */
    uint32_t context;

    static constexpr Turn Never()
    {
        return {INT64_MAX / 2, 0, 0, 0};
    }

    bool operator<(const Turn& other) const
    {
        if (__builtin_expect(at == other.at, 0))
        {
            return std::tie(plannedAt, number) < std::tie(other.plannedAt, other.number);
        }
        return at < other.at;
    }
};

/** Where the simulation stands: in the core, or in the leaf that is catching up. */
struct Present
{
    Turn turn{0, 0, 0, Simulator::NO_CONTEXT};
    uint32_t plannedEvents{0};
    uint64_t pastEvents{0};

    void Begin(const Turn& next)
    {
        turn = next;
        ++pastEvents;
    }

    /** The turn of an event that is planned now, and due after @p delay. */
    Turn Plan(int64_t delay, uint32_t context)
    {
        return {turn.at + std::min(delay, Turn::Never().at - turn.at),
                turn.at,
                ++plannedEvents,
                context};
    }
};

struct AgendaItem
{
    Turn turn;
    /** The item holds one reference. */
    EventImpl* event;

    static bool IsEarlier(const AgendaItem& one, const AgendaItem& other)
    {
        return one.turn < other.turn;
    }
};

/** Events that wait for their turn. */
class Agenda : public EventHeap<AgendaItem, AgendaItem>
{
  public:
    Agenda() = default;
    Agenda(const Agenda&) = delete;
    Agenda& operator=(const Agenda&) = delete;

    ~Agenda()
    {
        for (const AgendaItem& item : GetAll())
        {
            item.event->Unref();
        }
    }

    Turn GetNextTurn() const
    {
        return IsEmpty() ? Turn::Never() : Peek().turn;
    }
};

} // namespace ns3::mcc

#endif // MCC_FAST_AGENDA_H
