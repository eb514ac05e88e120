// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_REPAIR_SCHEDULE_H
#define MCC_REPAIR_SCHEDULE_H

#include "repair-blocks.h"

#include <map>

namespace ns3::mcc
{

/** The symbols that a sender owes, block by block. It prefers parity (RFC 5740, 5.4.2). */
class RepairSchedule
{
  public:
    struct Repair
    {
        int64_t block;
        uint32_t symbol;
        bool isExplicit; //!< whether it has been sent before
    };

    explicit RepairSchedule(const RepairBlocks& blocks);

    /** One NACK's need. With no @p symbols, it lacks the whole block. */
    void Gather(int64_t block, BlockSymbols symbols);
    /** At most @p most of the lowest needs that are gathered. */
    std::vector<RepairNeed> ListGathered(size_t most) const;
    /** What is gathered becomes due. */
    void Release();
    /** The lowest that is due. It counts as sent. */
    std::optional<Repair> Take();
    void ForgetBefore(int64_t block);

    bool HasGathered() const
    {
        return !m_gathered.empty();
    }

    bool IsDue() const
    {
        return !m_due.empty();
    }

  private:
    struct Demand
    {
        BlockSymbols asked{};
        uint32_t freshParity{0};
        BlockSymbols repeats{};
    };

    struct Due
    {
        BlockSymbols fresh{};
        BlockSymbols repeats{};
    };

    RepairBlocks m_blocks;
    std::map<int64_t, Demand> m_gathered;
    std::map<int64_t, Due> m_due;
    std::map<int64_t, uint8_t> m_usedParity;
};

} // namespace ns3::mcc

#endif // MCC_REPAIR_SCHEDULE_H
