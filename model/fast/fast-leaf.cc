// SPDX-License-Identifier: GPL-2.0-only

#include "fast-leaf.h"

#include "fast-device.h"
#include "fast-leaves.h"

#include <cmath>

namespace ns3::mcc
{

namespace
{
/** A visit comes early by up to this part of its link's delay, so that many share one event. */
constexpr int64_t ROUNDS_A_DELAY = 16;
constexpr size_t USUAL_PASSAGES = 4;
} // namespace

FastLeaf::FastLeaf(FastLeaves& leaves, FastDevice& uplink)
    : m_leaves(leaves),
      m_roundTrip((uplink.GetDelay() + uplink.GetPeer()->GetDelay()).GetTimeStep()),
      m_node(uplink.GetNodeId()),
      m_wayBack(uplink.GetDelay().GetTimeStep()),
      m_step(int64_t{1} << std::ilogb(m_wayBack / ROUNDS_A_DELAY + 1)),
      m_downlink(*uplink.GetPeer()),
      m_uplink(uplink)
{
    m_downlink.SetLeaf(this);
}

void
FastLeaf::Post(const FastFrame::Ref& frame)
{
    const Turn& now = m_leaves.present.turn;
    m_posted.push_back({{now.at, now.plannedAt, now.number, m_node}, frame});
    Book(now.at + m_roundTrip);
}

void
FastLeaf::PlanDeparture(Time delay)
{
    m_departure = m_leaves.present.Plan(delay.GetTimeStep(), m_node);
}

void
FastLeaf::PlanArrival(Time delay, const FastFrame::Ref& frame)
{
    m_onWire.push_back({m_leaves.present.Plan(delay.GetTimeStep(), m_node), frame});
    // Jitter may let it overtake.
    for (size_t i = m_onWire.size() - 1; i > 0 && m_onWire[i].turn < m_onWire[i - 1].turn; --i)
    {
        std::swap(m_onWire[i], m_onWire[i - 1]);
    }
}

void
FastLeaf::Plan(const AgendaItem& item)
{
    m_agenda.Insert(item);
    m_nextEvent = m_agenda.GetNextTurn();
    if (m_stage == Stage::NONE)
    {
        Book(item.turn.at + m_wayBack);
    }
}

// The host cannot change what its router has forwarded already, so the queue goes first. If that
// drops a packet, the recorder asks whether the host awaited it, and so comes here again.
void
FastLeaf::CatchUp()
{
    if (m_stage == Stage::HOST)
    {
        return;
    }
    Present& present = m_leaves.present;
    const Turn now = present.turn;
    const Stage outer = m_stage;
    if (outer == Stage::NONE)
    {
        m_stage = Stage::QUEUE;
        RunQueue(now);
    }
    m_stage = Stage::HOST;
    RunHost(now);
    m_stage = outer;
    present.turn = now;
    if (outer == Stage::NONE)
    {
        BookNext();
    }
}

void
FastLeaf::Visit()
{
    const int64_t now = m_leaves.present.turn.at;
    const int64_t arrival =
        std::min(GetFirstTurn(m_onWire).at, GetFirstTurn(m_posted).at + m_roundTrip - m_wayBack);
    const bool isTypical = !m_posted.empty() && arrival < now && m_nextEvent.at > now;
    const bool isRenewed = ++m_footprintAge >= VISITS_A_FOOTPRINT && isTypical;
    m_footprintAge = isRenewed ? 0 : m_footprintAge;
    m_footprint.Follow(isRenewed, [this] {
        Footprint::NoteBytes(m_posted.data(), USUAL_PASSAGES * sizeof(Passage));
        Footprint::NoteBytes(m_onWire.data(), USUAL_PASSAGES * sizeof(Passage));
        CatchUp();
    });
}

void
FastLeaf::RunQueue(const Turn& until)
{
    const auto departUntil = [this](const Turn& turn) {
        while (m_departure < turn)
        {
            m_leaves.present.Begin(std::exchange(m_departure, Turn::Never()));
            m_downlink.SendNext();
        }
    };
    for (const auto& [turn, frame] : m_posted)
    {
        departUntil(turn);
        m_leaves.present.Begin(turn);
        m_downlink.Admit(frame);
    }
    m_posted.clear();
    departUntil(until);
}

void
FastLeaf::RunHost(const Turn& until)
{
    const auto runEventsUntil = [this](const Turn& turn) {
        while (m_nextEvent < turn)
        {
            m_leaves.present.Begin(m_nextEvent);
            const Ptr<EventImpl> event(m_agenda.Take().event, false);
            m_nextEvent = m_agenda.GetNextTurn();
            event->Invoke();
        }
    };
    auto next = m_onWire.begin();
    for (; next != m_onWire.end() && next->turn < until; ++next)
    {
        runEventsUntil(next->turn);
        m_leaves.present.Begin(next->turn);
        m_uplink.Receive(next->frame);
    }
    m_onWire.erase(m_onWire.begin(), next);
    runEventsUntil(until);
}

Turn
FastLeaf::GetNextTurn() const
{
    return std::min({GetFirstTurn(m_posted), m_departure, GetFirstTurn(m_onWire), m_nextEvent});
}

Turn
FastLeaf::GetFirstTurn(const Passages& passages)
{
    return passages.empty() ? Turn::Never() : passages.front().turn;
}

void
FastLeaf::Book(int64_t deadline)
{
    m_leaves.m_quietUntil = {};
    if (deadline < m_booked)
    {
        m_leaves.Book(*this, deadline & -m_step);
    }
}

void
FastLeaf::BookNext()
{
    const int64_t inHost = std::min(GetFirstTurn(m_onWire).at, m_nextEvent.at);
    const int64_t first = std::min(inHost, m_departure.at + m_roundTrip - m_wayBack);
    if (first < Turn::Never().at)
    {
        Book(first + m_wayBack);
    }
}

} // namespace ns3::mcc
