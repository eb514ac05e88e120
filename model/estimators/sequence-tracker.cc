// SPDX-License-Identifier: GPL-2.0-only

#include "sequence-tracker.h"

namespace ns3::mcc
{

std::optional<SequenceTracker::Arrival>
SequenceTracker::OnPacket(uint32_t sequence)
{
    const int64_t ahead = HasStarted() ? static_cast<int32_t>(sequence - m_highest) : 1;
    if (ahead > 0)
    {
        m_seen = (ahead < 64 ? m_seen << ahead : 0) | 1;
        m_highest = sequence;
        return Arrival{static_cast<uint32_t>(ahead - 1)};
    }
    if (ahead <= -64 || (m_seen >> -ahead & 1) != 0)
    {
        return {};
    }
    m_seen |= uint64_t{1} << -ahead;
    return Arrival{0, true};
}

bool
SequenceTracker::HasStarted() const
{
    return m_seen != 0;
}

} // namespace ns3::mcc
