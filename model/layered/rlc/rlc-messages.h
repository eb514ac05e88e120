// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RLC_MESSAGES_H
#define MCC_RLC_MESSAGES_H

#include "ns3/mcc-wire.h"

#include <optional>

namespace ns3::mcc
{

/** What RLC adds to the layered header. */
struct RlcHeader
{
    static constexpr uint32_t SIZE = 4;

    /** In a synchronisation point, the highest level that may rise. Otherwise 0. */
    uint16_t syncLevel{0};
    /** Whether the layer's packet before this one was sent during a burst. */
    bool followsBurst{false};

    void Write(WireWriter& wire) const
    {
        wire.U16(syncLevel).U16(followsBurst ? 1 : 0);
    }

    static std::optional<RlcHeader> Read(WireReader& wire)
    {
        const RlcHeader header{wire.U16(), (wire.U16() & 1) != 0};
        return wire.IsValid() ? std::optional(header) : std::nullopt;
    }
};

} // namespace ns3::mcc

#endif // MCC_RLC_MESSAGES_H
