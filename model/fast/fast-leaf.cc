// SPDX-License-Identifier: GPL-2.0-only

#include "fast-leaf.h"

#include "fast-device.h"
#include "fast-leaves.h"

namespace ns3::mcc
{

namespace
{
constexpr int VISITS_A_FOOTPRINT = 8;
}

FastLeaf::FastLeaf(FastLeaves& leaves, FastDevice& uplink)
    : m_leaves(leaves),
      m_roundTrip((uplink.GetDelay() + uplink.GetPeer()->GetDelay()).GetTimeStep()),
      m_node(uplink.GetNodeId()),
      m_wayBack(uplink.GetDelay().GetTimeStep()),
      m_downlink(*uplink.GetPeer()),
      m_uplink(uplink)
{
    m_downlink.SetLeaf(this);
}

void
FastLeaf::Post(const FastFrame::Ref& frame)
{
    const Turn& now = m_leaves.present.turn;
    m_posted.push_back({now, frame});
    Book(now.at + m_roundTrip);
}

void
FastLeaf::PlanDeparture(Time delay)
{
    m_departure = m_leaves.present.Plan(delay.GetTimeStep());
}

void
FastLeaf::PlanArrival(Time delay, const FastFrame::Ref& frame)
{
    m_onWire.push_back({m_leaves.present.Plan(delay.GetTimeStep()), frame});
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
    if (!m_isCatchingUp)
    {
        Book(item.turn.at + m_wayBack);
    }
}

void
FastLeaf::CatchUp()
{
    if (std::exchange(m_isCatchingUp, true))
    {
        return;
    }
    Present& present = m_leaves.present;
    const Turn now = present.turn;
    const uint32_t context = std::exchange(present.context, m_node);
    size_t posted = 0;
    size_t arrived = 0;
    for (;; ++present.pastEvents)
    {
        const Turn post = GetTurn(m_posted, posted);
        const Turn arrival = GetTurn(m_onWire, arrived);
        present.turn = std::min({post, m_departure, arrival, m_nextEvent});
        if (now < present.turn)
        {
            break;
        }
        if (present.turn.number == post.number)
        {
            m_downlink.Admit(m_posted[posted++].frame);
        }
        else if (present.turn.number == arrival.number)
        {
            m_uplink.Receive(m_onWire[arrived++].frame);
        }
        else if (present.turn.number == m_departure.number)
        {
            m_departure = Turn::Never();
            m_downlink.SendNext();
        }
        else
        {
            const Ptr<EventImpl> event(m_agenda.Take().event, false);
            m_nextEvent = m_agenda.GetNextTurn();
            event->Invoke();
        }
    }
    m_posted.clear();
    m_onWire.erase(m_onWire.begin(), m_onWire.begin() + static_cast<ptrdiff_t>(arrived));
    present.turn = now;
    present.context = context;
    m_isCatchingUp = false;
    BookNext();
}

void
FastLeaf::Visit()
{
    if (m_visits++ % VISITS_A_FOOTPRINT != 0)
    {
        CatchUp();
        return;
    }
    m_footprint.Take([this] {
        Footprint::Note(m_posted.data(), 96);
        Footprint::Note(m_onWire.data(), 96);
        CatchUp();
    });
}

Turn
FastLeaf::GetNextTurn() const
{
    return std::min({GetTurn(m_posted, 0), m_departure, GetTurn(m_onWire, 0), m_nextEvent});
}

Turn
FastLeaf::GetTurn(const Passages& passages, size_t index)
{
    return index < passages.size() ? passages[index].turn : Turn::Never();
}

void
FastLeaf::Book(int64_t deadline)
{
    m_leaves.m_quietUntil = {};
    if (deadline < m_booked)
    {
        m_leaves.Book(*this, deadline);
    }
}

void
FastLeaf::BookNext()
{
    const int64_t inHost = std::min(GetTurn(m_onWire, 0).at, m_nextEvent.at);
    const int64_t first = std::min(inHost, m_departure.at + m_roundTrip - m_wayBack);
    if (first < Turn::Never().at)
    {
        Book(first + m_wayBack);
    }
}

} // namespace ns3::mcc
