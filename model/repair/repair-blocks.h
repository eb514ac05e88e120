// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_REPAIR_BLOCKS_H
#define MCC_REPAIR_BLOCKS_H

#include "repair-messages.h"

#include <bitset>

namespace ns3::mcc
{

/** Some symbols of a block. Its source symbols come first, and then its parity. */
using BlockSymbols = std::bitset<256>;

/** Some symbols of one block, or else the whole of several blocks. */
struct RepairNeed
{
    int64_t first;
    int64_t end; //!< the block after the last
    BlockSymbols symbols{};

    bool IsWhole() const
    {
        return symbols.none();
    }
};

/** Numbers the blocks of a series of equal objects from 0 on, without wrapping. */
class RepairBlocks
{
  public:
    explicit RepairBlocks(const ObjectLayout& layout);

    /** Its source symbols, by the partitioning of RFC 5052, 9.1. */
    uint32_t GetLength(int64_t block) const;
    SymbolId GetId(int64_t block, uint32_t symbol) const;
    /** Object identifiers wrap, so it takes the object nearest to that of the block @p near. */
    int64_t Find(const SymbolId& id, int64_t near) const;

    RepairRequests Encode(const std::vector<RepairNeed>& needs) const;
    std::vector<RepairNeed> Decode(const RepairRequests& requests, int64_t near) const;

    const ObjectLayout& GetLayout() const
    {
        return m_layout;
    }

    /** In each object. */
    int64_t GetCount() const
    {
        return m_count;
    }

  private:
    ObjectLayout m_layout;
    int64_t m_count;
    uint32_t m_shortLength;
    int64_t m_longBlocks; //!< so many come first, and have one symbol more
};

/** The symbols from @p first up to, but without, @p end. */
BlockSymbols MakeSymbols(uint32_t first, uint32_t end);

} // namespace ns3::mcc

#endif // MCC_REPAIR_BLOCKS_H
