// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FAST_AGENDA_H
#define MCC_FAST_AGENDA_H

#include "ns3/event-heap.h"
#include "ns3/event-impl.h"

#include <algorithm>
#include <cstdint>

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
    uint64_t number;

    static constexpr Turn Never()
    {
        return {INT64_MAX / 2, 0, 0};
    }

    bool operator<(const Turn& other) const
    {
        // Each tie is broken as a carry into the next comparison, which needs no branch.
        const int64_t isPlannedFirst = plannedAt < other.plannedAt + (number < other.number ? 1 : 0);
        return at < other.at + isPlannedFirst;
    }
};

/** Where the simulation stands: in the core, or in the leaf that is catching up. */
struct Present
{
    Turn turn{0, 0, 0};
    uint32_t context{UINT32_MAX};
    uint64_t plannedEvents{0};
    uint64_t pastEvents{0};

    void Begin(const Turn& next)
    {
        turn = next;
        ++pastEvents;
    }

    /** The turn of an event that is planned now, and due after @p delay. */
    Turn Plan(int64_t delay)
    {
        return {turn.at + std::min(delay, Turn::Never().at - turn.at), turn.at, ++plannedEvents};
    }
};

struct AgendaItem
{
    Turn turn;
    /** The item holds one reference. */
    EventImpl* event;
    uint32_t context;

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
