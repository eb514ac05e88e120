// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLID_DL_MESSAGES_H
#define MCC_FLID_DL_MESSAGES_H

#include "ns3/mcc-wire.h"

#include <optional>

namespace ns3::mcc
{

/** What FLID adds to the layered header. */
struct FlidDlHeader
{
    static constexpr uint32_t SIZE = 6;

    uint32_t slot{0};
    /** In every packet, because a slow layer may send nothing for a whole slot. */
    uint16_t highestSignalledLevel{0};

    void Write(WireWriter& wire) const
    {
        wire.U32(slot).U16(highestSignalledLevel);
    }

    static std::optional<FlidDlHeader> Read(WireReader& wire)
    {
        const FlidDlHeader header{wire.U32(), wire.U16()};
        return wire.IsValid() ? std::optional(header) : std::nullopt;
    }
};

} // namespace ns3::mcc

#endif // MCC_FLID_DL_MESSAGES_H
