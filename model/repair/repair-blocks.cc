// SPDX-License-Identifier: GPL-2.0-only

#include "repair-blocks.h"

#include <algorithm>

namespace ns3::mcc
{

BlockSymbols
MakeSymbols(uint32_t first, uint32_t end)
{
    return (~BlockSymbols() << first) & ~(~BlockSymbols() << end);
}

RepairBlocks::RepairBlocks(const ObjectLayout& layout)
    : m_layout(layout),
      m_count(static_cast<int64_t>(layout.CountBlocks())),
      m_shortLength(layout.CountSymbols() / m_count),
      m_longBlocks(static_cast<int64_t>(layout.CountSymbols() % m_count))
{
}

uint32_t
RepairBlocks::GetLength(int64_t block) const
{
    return m_shortLength + (m_longBlocks > 0 && block % m_count < m_longBlocks ? 1 : 0);
}

SymbolId
RepairBlocks::GetId(int64_t block, uint32_t symbol) const
{
    return {static_cast<uint16_t>(block / m_count),
            static_cast<uint32_t>(block % m_count),
            static_cast<uint8_t>(symbol)};
}

int64_t
RepairBlocks::Find(const SymbolId& id, int64_t near) const
{
    const int64_t object = near / m_count + static_cast<int16_t>(id.object - near / m_count);
    return object * m_count + std::min<int64_t>(id.block, m_count - 1);
}

RepairRequests
RepairBlocks::Encode(const std::vector<RepairNeed>& needs) const
{
    RepairRequests requests;
    for (const RepairNeed& need : needs)
    {
        for (int64_t first = need.first; need.IsWhole() && first < need.end;)
        { // a range stays within its object
            const int64_t end = std::min(need.end, (first / m_count + 1) * m_count);
            requests.items.push_back({RepairRequest::BLOCKS, GetId(first, 0), GetId(end - 1, 0)});
            first = end;
        }
        for (uint32_t symbol = 0; symbol < GetLength(need.first) + m_layout.parity; ++symbol)
        {
            if (!need.symbols[symbol])
            {
                continue;
            }
            const SymbolId id = GetId(need.first, symbol);
            // Two in a row stay items, since a range is no shorter and needs a list of its own.
            if (symbol < 2 || !need.symbols[symbol - 1] || !need.symbols[symbol - 2])
            {
                requests.items.push_back({RepairRequest::SYMBOLS, id, id});
                continue;
            }
            if (requests.items.back().first == requests.items.back().last)
            {
                requests.items.pop_back();
            }
            requests.items.back().last = id;
        }
    }
    return requests;
}

std::vector<RepairNeed>
RepairBlocks::Decode(const RepairRequests& requests, int64_t near) const
{
    std::vector<RepairNeed> needs;
    for (auto [level, first, last] : requests.items)
    {
        if (level == RepairRequest::OBJECTS)
        {
            first.block = 0;
            last.block = SymbolId::MOST_BLOCKS - 1;
        }
        const int64_t block = Find(first, near);
        if (level != RepairRequest::SYMBOLS)
        {
            needs.push_back({block, Find(last, near) + 1});
            continue;
        }
        const uint32_t end = std::min(last.symbol + 1U, GetLength(block) + m_layout.parity);
        const BlockSymbols symbols = MakeSymbols(first.symbol, end);
        if (!needs.empty() && needs.back().first == block && !needs.back().IsWhole())
        {
            needs.back().symbols |= symbols;
        }
        else if (symbols.any())
        {
            needs.push_back({block, block + 1, symbols});
        }
    }
    return needs;
}

} // namespace ns3::mcc
