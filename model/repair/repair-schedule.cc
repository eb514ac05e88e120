// SPDX-License-Identifier: GPL-2.0-only

#include "repair-schedule.h"

#include <algorithm>

namespace ns3::mcc
{

RepairSchedule::RepairSchedule(const RepairBlocks& blocks)
    : m_blocks(blocks)
{
}

void
RepairSchedule::Gather(int64_t block, BlockSymbols symbols)
{
    const uint32_t length = m_blocks.GetLength(block);
    const bool isWhole = symbols.none();
    symbols = isWhole ? MakeSymbols(0, length) : symbols;
    const auto due = m_due.find(block);
    const BlockSymbols open =
        due == m_due.end() ? symbols : symbols & ~(due->second.fresh | due->second.repeats);
    if (open.none())
    {
        return;
    }
    Demand& demand = m_gathered[block];
    demand.asked |= symbols;
    if (isWhole)
    {
        demand.repeats |= open;
        return;
    }
    // Parity that nobody has seen fills any hole of any receiver. Only the rest is repeated.
    const auto used = m_usedParity.find(block);
    const uint32_t firstFresh = length + (used == m_usedParity.end() ? 0 : used->second);
    const uint32_t fresh = length + m_blocks.GetLayout().parity - firstFresh;
    demand.freshParity = std::max(demand.freshParity, std::min<uint32_t>(open.count(), fresh));
    const BlockSymbols old = open & MakeSymbols(0, firstFresh);
    for (uint32_t symbol = firstFresh;
         symbol-- > 0 && fresh + (old & demand.repeats).count() < open.count();)
    {
        demand.repeats[symbol] = demand.repeats[symbol] || old[symbol];
    }
}

std::vector<RepairNeed>
RepairSchedule::ListGathered(size_t most) const
{
    std::vector<RepairNeed> needs;
    for (auto each = m_gathered.begin(); each != m_gathered.end() && needs.size() < most; ++each)
    {
        const auto& [block, demand] = *each;
        if ((MakeSymbols(0, m_blocks.GetLength(block)) & ~demand.asked).any())
        {
            needs.push_back({block, block + 1, demand.asked});
        }
        else if (!needs.empty() && needs.back().IsWhole() && needs.back().end == block)
        {
            ++needs.back().end;
        }
        else
        {
            needs.push_back({block, block + 1});
        }
    }
    return needs;
}

void
RepairSchedule::Release()
{
    for (const auto& [block, demand] : m_gathered)
    {
        const uint32_t length = m_blocks.GetLength(block);
        const BlockSymbols source = MakeSymbols(0, length);
        Due& due = m_due[block];
        due.repeats |= demand.repeats;
        if ((source & ~due.repeats).none()) // which serves everyone
        {
            due.repeats = source;
        }
        else if (demand.freshParity > 0)
        {
            uint8_t& used = m_usedParity[block];
            due.fresh |= MakeSymbols(length + used, length + used + demand.freshParity);
            used += demand.freshParity;
        }
    }
    m_gathered.clear();
}

std::optional<RepairSchedule::Repair>
RepairSchedule::Take()
{
    if (m_due.empty())
    {
        return {};
    }
    auto& [block, due] = *m_due.begin();
    uint32_t symbol = 0;
    while (!due.fresh[symbol] && !due.repeats[symbol])
    {
        ++symbol;
    }
    const Repair repair{block, symbol, !due.fresh[symbol]};
    if ((due.fresh.reset(symbol) | due.repeats.reset(symbol)).none())
    {
        m_due.erase(m_due.begin());
    }
    return repair;
}

void
RepairSchedule::ForgetBefore(int64_t block)
{
    m_gathered.erase(m_gathered.begin(), m_gathered.lower_bound(block));
    m_usedParity.erase(m_usedParity.begin(), m_usedParity.lower_bound(block));
}

} // namespace ns3::mcc
