// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LESBCC_MESSAGES_H
#define MCC_LESBCC_MESSAGES_H

#include "ns3/mcc-wire.h"

#include <optional>

namespace ns3::mcc
{

/** The only feedback: one packet is missing. Data has no fields of its own. */
struct LesbccNak
{
    static constexpr uint32_t SIZE = 4;

    uint32_t sequence{0};

    void Write(WireWriter& wire) const
    {
        wire.U32(sequence);
    }

    static std::optional<LesbccNak> Read(WireReader& wire)
    {
        const LesbccNak nak{wire.U32()};
        return wire.IsValid() ? std::optional(nak) : std::nullopt;
    }
};

} // namespace ns3::mcc

#endif // MCC_LESBCC_MESSAGES_H
