// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FAST_SIMULATOR_H
#define MCC_FAST_SIMULATOR_H

#include "fast-leaves.h"

#include "ns3/mcc-compat.h"

#include <list>
#include <optional>

namespace ns3::mcc
{

/**
 * ns-3's simulator for the fast network. It runs events in the default one's order, except that the
 * hosts which are made leaves lag behind the rest. An event without a context, which may touch any
 * node, finds them all up to date.
 */
class FastSimulator final : public SimulatorImpl
{
  public:
    static TypeId GetTypeId();

    /**
     * Let the hosts of @p uplinks lag, if this is the simulator in use. Call it before the run.
     * They must learn of other nodes by packets alone, and tell of themselves in no other way.
     */
    static void MakeLeaves(const std::vector<FastDevice*>& uplinks);
    /** For an event of the core that is about to read or change the state of @p node. */
    static void CatchUp(uint32_t node);

    FastSimulator();
    ~FastSimulator() override;

    void Destroy() override;
    bool IsFinished() const override;
    void Stop() override;
    StopResult Stop(const Time& delay) override;
    EventId Schedule(const Time& delay, EventImpl* event) override;
    void ScheduleWithContext(uint32_t context, const Time& delay, EventImpl* event) override;
    EventId ScheduleNow(EventImpl* event) override;
    EventId ScheduleDestroy(EventImpl* event) override;
    void Remove(const EventId& id) override;
    void Cancel(const EventId& id) override;
    bool IsExpired(const EventId& id) const override;
    void Run() override;
    Time Now() const override;
    Time GetDelayLeft(const EventId& id) const override;
    Time GetMaximumSimulationTime() const override;
    void SetScheduler(ObjectFactory factory) override;
    uint32_t GetSystemId() const override;
    uint32_t GetContext() const override;
    uint64_t GetEventCount() const override;

  private:
    Turn Plan(uint32_t context, const Time& delay, EventImpl* event);
    void Insert(const AgendaItem& item);

    Present m_present;
    Agenda m_core;
    FastLeaves m_leaves{m_present, m_core};
    /** The time of the core, which a leaf that is catching up has not reached. */
    int64_t m_reached{0};
    bool m_isRunning{false};
    std::optional<int64_t> m_stoppedAt;
    std::list<Ptr<EventImpl>> m_atDestruction;
};

} // namespace ns3::mcc

#endif // MCC_FAST_SIMULATOR_H
