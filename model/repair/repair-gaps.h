// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_REPAIR_GAPS_H
#define MCC_REPAIR_GAPS_H

#include "repair-blocks.h"

#include <map>

namespace ns3::mcc
{

/** The blocks that a receiver cannot yet decode. Any so many symbols as a block is long will do. */
class RepairGaps
{
  public:
    /** It wants all from the block @p first on. */
    explicit RepairGaps(int64_t first);

    /** The blocks before @p end exist. */
    void Extend(int64_t end);
    void Add(int64_t block, uint32_t symbol, uint32_t length);
    void ForgetBefore(int64_t block);
    /** What to ask for (RFC 5740, 5.3), in at most @p most needs, below the block @p end. */
    std::vector<RepairNeed> ListNeeds(const RepairBlocks& blocks, int64_t end, size_t most) const;

    /** The first block that it lacks, be it one that is not known to exist. */
    int64_t GetFirst() const
    {
        return m_gaps.empty() ? m_end : m_gaps.begin()->first;
    }

    int64_t GetEnd() const
    {
        return m_end;
    }

  private:
    /** Either one block of which it holds some symbols, or several of which it holds none. */
    struct Gap
    {
        int64_t end;
        uint32_t count{0};
        BlockSymbols held{};
    };

    using Gaps = std::map<int64_t, Gap>;

    /** Make a gap begin at @p block, if one holds it. Returns the first gap from there on. */
    Gaps::iterator Split(int64_t block);

    Gaps m_gaps; //!< by their first blocks
    int64_t m_end;
};

} // namespace ns3::mcc

#endif // MCC_REPAIR_GAPS_H
