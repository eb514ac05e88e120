// SPDX-License-Identifier: GPL-2.0-only

#include "sequence-tracker.h"

#include <algorithm>
#include <utility>

namespace ns3::mcc
{

namespace
{

constexpr uint32_t STALE_PLACES = 64;
// Most paths never fill a hole, and large groups have many trackers.
constexpr ptrdiff_t HOLES_IN_ORDER = STALE_PLACES / 2;
constexpr ptrdiff_t HOLES_OUT_OF_ORDER = 1024;

} // namespace

std::optional<SequenceTracker::Arrival>
SequenceTracker::OnPacket(uint32_t sequence)
{
    if (!std::exchange(m_hasStarted, true))
    {
        m_lowest = m_highest = sequence;
        return Arrival{};
    }
    const int64_t ahead = static_cast<int32_t>(sequence - static_cast<uint32_t>(m_highest));
    if (ahead <= 0)
    {
        m_hasSeenLate = true;
        return Fill(m_highest + ahead) ? std::optional(Arrival{0, true}) : std::nullopt;
    }
    if (ahead > 1)
    {
        const ptrdiff_t most = m_hasSeenLate ? HOLES_OUT_OF_ORDER : HOLES_IN_ORDER;
        if (m_holes.end() - m_holes.begin() >= most)
        {
            m_holes.erase(m_holes.begin(), m_holes.end() - (most - 1));
        }
        m_holes.push_back({m_highest + 1, m_highest + ahead});
    }
    m_highest += ahead;
    return Arrival{static_cast<uint32_t>(ahead - 1)};
}

bool
SequenceTracker::Fill(int64_t number)
{
    if (number < m_lowest)
    {
        m_holes.insert(m_holes.begin(), {number, std::exchange(m_lowest, number)});
    }
    auto hole = std::partition_point(m_holes.begin(), m_holes.end(), [number](const Hole& each) {
        return each.to <= number;
    });
    if (hole == m_holes.end() || number < hole->from)
    {
        return false;
    }
    const Hole below{std::exchange(hole->from, number + 1), number};
    if (hole->from == hole->to)
    {
        hole = m_holes.erase(hole);
    }
    if (below.from < below.to)
    {
        m_holes.insert(hole, below);
    }
    return true;
}

bool
SequenceTracker::HasStarted() const
{
    return m_hasStarted;
}

bool
SequenceTracker::IsStale(uint32_t sequence) const
{
    return static_cast<uint32_t>(m_highest) - sequence >= STALE_PLACES;
}

} // namespace ns3::mcc
