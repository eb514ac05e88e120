// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_WEBRC_MESSAGES_H
#define MCC_WEBRC_MESSAGES_H

#include "ns3/mcc-wire.h"

#include <optional>

namespace ns3::mcc
{

/**
 * The header of an ALC packet (RFC 5775): LCT's header (RFC 5651) with WEBRC's long Congestion
 * Control Information (RFC 3738, 5.2), and the FEC Payload ID of the Compact No-Code scheme.
 */
struct WebrcHeader
{
    static constexpr uint32_t SIZE = 20;
    /** Version 1, 64 bits of CCI, 32 of TSI and none of TOI, since a session has one object. */
    static constexpr uint16_t FLAGS = 0x1480;
    static constexpr uint16_t FIXED_FLAGS = 0xfcf0;
    static constexpr uint8_t LCT_WORDS = 4;

    uint16_t slot{0};     //!< CTSI
    uint16_t channel{0};  //!< CN
    uint32_t sequence{0}; //!< PSN
    uint32_t session{0};  //!< TSI
    uint32_t symbol{0};   //!< its block in the upper half, and its place there in the lower

    void Write(WireWriter& wire) const
    {
        wire.U16(FLAGS).U8(LCT_WORDS).U8(0);
        wire.U16(slot).U16(channel).U32(sequence).U32(session).U32(symbol);
    }

    /** It passes over header extensions. */
    static std::optional<WebrcHeader> Read(WireReader& wire)
    {
        const uint16_t flags = wire.U16();
        const uint32_t words = wire.U16() >> 8;
        if ((flags & FIXED_FLAGS) != FLAGS || words < LCT_WORDS)
        {
            return {};
        }
        WebrcHeader header{wire.U16(), wire.U16(), wire.U32(), wire.U32()};
        wire.Skip(size_t{4} * (words - LCT_WORDS));
        header.symbol = wire.U32();
        return wire.IsValid() ? std::optional(header) : std::nullopt;
    }
};

} // namespace ns3::mcc

#endif // MCC_WEBRC_MESSAGES_H
