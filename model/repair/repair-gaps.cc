// SPDX-License-Identifier: GPL-2.0-only

#include "repair-gaps.h"

#include <algorithm>
#include <utility>

namespace ns3::mcc
{

namespace
{

/** The lowest parity symbols that it lacks, and if those are too few, the highest source symbols.
 */
BlockSymbols
ChooseSymbols(const BlockSymbols& held, uint32_t length, uint32_t parity)
{
    BlockSymbols chosen;
    size_t wanted = length - held.count();
    for (uint32_t turn = 0; wanted > 0; ++turn)
    {
        const uint32_t symbol = turn < parity ? length + turn : length + parity - 1 - turn;
        if (!held[symbol])
        {
            chosen.set(symbol);
            --wanted;
        }
    }
    return chosen;
}

} // namespace

RepairGaps::RepairGaps(int64_t first)
    : m_end(first)
{
}

void
RepairGaps::Extend(int64_t end)
{
    if (end > m_end)
    {
        m_gaps.emplace_hint(m_gaps.end(), std::exchange(m_end, end), Gap{end});
    }
}

RepairGaps::Gaps::iterator
RepairGaps::Split(int64_t block)
{
    const auto next = m_gaps.lower_bound(block);
    if (next == m_gaps.begin() || std::prev(next)->second.end <= block)
    {
        return next;
    }
    return m_gaps.emplace_hint(next, block, Gap{std::exchange(std::prev(next)->second.end, block)});
}

void
RepairGaps::Add(int64_t block, uint32_t symbol, uint32_t length)
{
    Extend(block + 1);
    const auto found = Split(block);
    if (found == m_gaps.end() || found->first != block || found->second.held[symbol])
    {
        return;
    }
    Gap& gap = found->second;
    if (gap.end > block + 1)
    {
        Split(block + 1);
    }
    gap.held.set(symbol);
    if (++gap.count == length)
    {
        m_gaps.erase(found);
    }
}

void
RepairGaps::ForgetBefore(int64_t block)
{
    const auto kept = Split(block);
    m_gaps.erase(m_gaps.begin(), kept);
    m_end = std::max(m_end, block);
}

std::vector<RepairNeed>
RepairGaps::ListNeeds(const RepairBlocks& blocks, int64_t end, size_t most) const
{
    std::vector<RepairNeed> needs;
    for (const auto& [first, gap] : m_gaps)
    {
        if (first >= end || needs.size() == most)
        {
            break;
        }
        needs.push_back({first, std::min(gap.end, end)});
        if (gap.count > 0)
        {
            needs.back().symbols =
                ChooseSymbols(gap.held, blocks.GetLength(first), blocks.GetLayout().parity);
        }
    }
    return needs;
}

} // namespace ns3::mcc
