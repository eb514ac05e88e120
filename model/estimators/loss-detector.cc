// SPDX-License-Identifier: GPL-2.0-only

#include "loss-detector.h"

#include <algorithm>

namespace ns3::mcc
{

ProvenLoss
LossDetector::Judge(Time now, uint32_t sequence, uint32_t gap, uint16_t channel)
{
    Fill(now, sequence, channel);
    for (Gap& open : m_gaps)
    {
        const bool isEarlier =
            open.channel == channel && static_cast<int32_t>(sequence - open.missing.first) < 0;
        open.laterPackets += isEarlier ? 0 : 1;
        ++open.missing.age;
    }
    if (gap > 0)
    {
        m_gaps.push_back({channel, 1, {gap, sequence - gap, 0, m_highestAt, now}});
    }
    // Only gaps of different channels can fall due at once. The younger waits for the next packet.
    const auto due = std::find_if(m_gaps.begin(), m_gaps.end(), [this](const Gap& open) {
        return open.laterPackets >= m_threshold;
    });
    if (due == m_gaps.end())
    {
        return {};
    }
    ProvenLoss loss = due->missing;
    m_gaps.erase(due);
    return loss;
}

void
LossDetector::Fill(Time now, uint32_t sequence, uint16_t channel)
{
    auto above = std::find_if(m_gaps.begin(), m_gaps.end(), [&](const Gap& open) {
        return open.Holds(sequence, channel);
    });
    if (above == m_gaps.end())
    {
        return;
    }
    Gap below = *above;
    below.missing.packets = sequence - below.missing.first;
    below.missing.after = now;
    above->missing.packets -= below.missing.packets + 1;
    above->missing.first = sequence + 1;
    above->missing.before = now;
    if (above->missing.packets == 0)
    {
        above = m_gaps.erase(above);
    }
    if (below.missing.packets > 0)
    {
        m_gaps.insert(above, below);
    }
}

void
LossDetector::Forget(uint16_t channel)
{
    const auto isIts = [channel](const Gap& open) { return open.channel == channel; };
    m_gaps.erase(std::remove_if(m_gaps.begin(), m_gaps.end(), isIts), m_gaps.end());
}

bool
LossDetector::Awaits(uint32_t sequence, uint16_t channel) const
{
    return std::any_of(m_gaps.begin(), m_gaps.end(), [&](const Gap& open) {
        return open.Holds(sequence, channel);
    });
}

} // namespace ns3::mcc
