// SPDX-License-Identifier: GPL-2.0-only

#include "fast-simulator.h"

#include "ns3/abort.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(FastSimulator);

namespace
{

FastSimulator* g_inUse = nullptr;

uint32_t
ToUid(const Turn& turn)
{
    return turn.number + EventId::VALID;
}

} // namespace

TypeId
FastSimulator::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::mcc::FastSimulator")
                                  .SetParent<SimulatorImpl>()
                                  .SetGroupName("Mcc")
                                  .HideFromDocumentation()
                                  .AddConstructor<FastSimulator>();
    return tid;
}

void
FastSimulator::MakeLeaves(const std::vector<FastDevice*>& uplinks)
{
    if (g_inUse == nullptr)
    {
        return;
    }
    for (FastDevice* uplink : uplinks)
    {
        g_inUse->m_leaves.Add(*uplink);
    }
    std::vector<AgendaItem> planned;
    while (!g_inUse->m_core.IsEmpty())
    {
        planned.push_back(g_inUse->m_core.Take());
    }
    for (const AgendaItem& item : planned)
    {
        g_inUse->Insert(item);
    }
    g_inUse->m_core.ShrinkToFit();
}

void
FastSimulator::CatchUp(uint32_t node)
{
    if (FastLeaf* const leaf = g_inUse != nullptr ? g_inUse->m_leaves.Find(node) : nullptr)
    {
        leaf->CatchUp();
    }
}

FastSimulator::FastSimulator()
{
    g_inUse = this;
}

FastSimulator::~FastSimulator()
{
    g_inUse = nullptr;
}

void
FastSimulator::Destroy()
{
    for (; !m_atDestruction.empty(); m_atDestruction.pop_front())
    {
        m_atDestruction.front()->Invoke();
    }
}

bool
FastSimulator::IsFinished() const
{
    return m_stoppedAt || (m_core.IsEmpty() && !m_isRunning);
}

void
FastSimulator::Stop()
{
    m_stoppedAt = m_present.turn.at;
}

StopResult
FastSimulator::Stop(const Time& delay)
{
    return static_cast<StopResult>(Schedule(delay, MakeEvent([] { Simulator::Stop(); })));
}

EventId
FastSimulator::Schedule(const Time& delay, EventImpl* event)
{
    const Turn turn = Plan(m_present.turn.context, delay, event);
    return {event, static_cast<uint64_t>(turn.at), m_present.turn.context, ToUid(turn)};
}

[[gnu::flatten]] void
FastSimulator::ScheduleWithContext(uint32_t context, const Time& delay, EventImpl* event)
{
    Plan(context, delay, event);
}

EventId
FastSimulator::ScheduleNow(EventImpl* event)
{
    return Schedule(Time(), event);
}

EventId
FastSimulator::ScheduleDestroy(EventImpl* event)
{
    return {m_atDestruction.emplace_back(event, false),
            Turn::Never().at,
            Simulator::NO_CONTEXT,
            EventId::DESTROY};
}

void
FastSimulator::Remove(const EventId& id)
{
    Cancel(id);
}

void
FastSimulator::Cancel(const EventId& id)
{
    if (EventImpl* const event = id.PeekEventImpl())
    {
        event->Cancel();
    }
}

bool
FastSimulator::IsExpired(const EventId& id) const
{
    const auto at = static_cast<int64_t>(id.GetTs());
    return id.PeekEventImpl() == nullptr || id.PeekEventImpl()->IsCancelled() ||
           at < m_present.turn.at ||
           (at == m_present.turn.at && id.GetUid() <= ToUid(m_present.turn));
}

void
FastSimulator::Run()
{
    m_stoppedAt.reset();
    m_isRunning = true;
    while (!m_stoppedAt && !m_core.IsEmpty())
    {
        const auto [turn, event] = m_core.Take();
        m_present.Begin(turn);
        m_reached = turn.at;
        if (turn.context == Simulator::NO_CONTEXT)
        {
            m_leaves.CatchUpAll();
        }
        event->Invoke();
        event->Unref();
    }
    m_isRunning = false;
    m_present.turn.at = m_stoppedAt.value_or(m_present.turn.at);
}

Time
FastSimulator::Now() const
{
    return TimeStep(m_present.turn.at);
}

Time
FastSimulator::GetDelayLeft(const EventId& id) const
{
    return IsExpired(id) ? Time() : TimeStep(id.GetTs()) - Now();
}

Time
FastSimulator::GetMaximumSimulationTime() const
{
    return Time::Max();
}

void
FastSimulator::SetScheduler(ObjectFactory /*factory*/)
{
}

uint32_t
FastSimulator::GetSystemId() const
{
    return 0;
}

uint32_t
FastSimulator::GetContext() const
{
    return m_present.turn.context;
}

uint64_t
FastSimulator::GetEventCount() const
{
    return m_present.pastEvents;
}

Turn
FastSimulator::Plan(uint32_t context, const Time& delay, EventImpl* event)
{
    NS_ABORT_MSG_IF(delay.IsStrictlyNegative(), "an event cannot be scheduled in the past");
    const Turn turn = m_present.Plan(delay.GetTimeStep(), context);
    NS_ABORT_MSG_IF(turn.at < m_reached && context != m_present.turn.context,
                    "the receiver on node "
                        << m_present.turn.context
                        << " has scheduled an event outside its own node, where that time has "
                           "passed. That needs --network standard");
    Insert({turn, event});
    return turn;
}

void
FastSimulator::Insert(const AgendaItem& item)
{
    if (FastLeaf* const leaf = m_leaves.Find(item.turn.context))
    {
        leaf->Plan(item);
    }
    else
    {
        m_core.Insert(item);
    }
}

} // namespace ns3::mcc
