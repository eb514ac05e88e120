// SPDX-License-Identifier: GPL-2.0-only

#include "fast-leaves.h"

#include "fast-device.h"

namespace ns3::mcc
{

namespace
{
/** Any context but none, whose events wait for all leaves. */
constexpr uint32_t ROUNDS_CONTEXT = Simulator::NO_CONTEXT - 1;
} // namespace

FastLeaves::FastLeaves(Present& now, Agenda& core)
    : present(now),
      m_core(core)
{
}

void
FastLeaves::Add(FastDevice& uplink)
{
    m_ofNodes.resize(std::max<size_t>(m_ofNodes.size(), uplink.GetNodeId() + 1));
    m_ofNodes[uplink.GetNodeId()] = &m_leaves.emplace_back(*this, uplink);
}

void
FastLeaves::CatchUpAll()
{
    // Each of many links may have a change at this very instant.
    if (present.turn < m_quietUntil)
    {
        return;
    }
    Turn earliest = Turn::Never();
    for (FastLeaf& leaf : m_leaves)
    {
        leaf.CatchUp();
        earliest = std::min(earliest, leaf.GetNextTurn());
    }
    m_quietUntil = earliest;
}

void
FastLeaves::Book(FastLeaf& leaf, int64_t time)
{
    const auto [round, isNew] = m_rounds.try_emplace(time);
    round->second.push_back({&leaf, std::exchange(leaf.m_booked, time)});
    if (isNew)
    {
        // First of all at that time, when what a leaf has sent may already be due.
        m_core.Insert({{time, 0, 0, ROUNDS_CONTEXT}, MakeEvent(&FastLeaves::Visit, this, time)});
    }
}

void
FastLeaves::Visit(int64_t time)
{
    const auto round = m_rounds.extract(time);
    const std::vector<Booking>& bookings = round.mapped();
    for (size_t i = 0; i < bookings.size(); ++i)
    {
        // A leaf must have arrived before its footprint can be read.
        if (i + 3 < bookings.size())
        {
            Prefetch(bookings[i + 3].leaf, sizeof(FastLeaf));
        }
        if (i + 1 < bookings.size())
        {
            bookings[i + 1].leaf->m_footprint.Fetch();
        }
        bookings[i].leaf->m_booked = bookings[i].following;
        bookings[i].leaf->Visit();
    }
    Footprint::StopFetching();
}

} // namespace ns3::mcc
