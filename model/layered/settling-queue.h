// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_SETTLING_QUEUE_H
#define MCC_SETTLING_QUEUE_H

#include "layered-messages.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace ns3::mcc
{

/**
 * For a protocol that judges a loss by the packet that showed its gap. It keeps a note of each
 * packet until it is known how many were lost just before that one.
 */
template <typename Note>
class SettlingQueue
{
  public:
    /** Call it for every packet. It calls `take(note, lost)` for those now settled, in order. */
    template <typename Take>
    void OnPacket(const LayeredArrival& arrival, const Note& note, Take take)
    {
        if (m_notes.empty() && arrival.unsettled == 0)
        {
            take(note, arrival.lost);
            return;
        }
        m_notes.emplace_back(note, 0);
        const size_t last = m_notes.size() - 1;
        m_notes[last - std::min<size_t>(arrival.lossAge, last)].second += arrival.lost;
        auto next = m_notes.begin();
        for (; m_notes.end() - next > ptrdiff_t{arrival.unsettled}; ++next)
        {
            take(next->first, next->second);
        }
        m_notes.erase(m_notes.begin(), next);
    }

  private:
    std::vector<std::pair<Note, uint32_t>> m_notes;
};

} // namespace ns3::mcc

#endif // MCC_SETTLING_QUEUE_H
