// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PGMCC_MESSAGES_H
#define MCC_PGMCC_MESSAGES_H

#include "ns3/mcc-wire.h"
#include "ns3/single-rate-messages.h"

#include <cmath>
#include <optional>

namespace ns3::mcc
{

/** Timestamps count microseconds, and wrap. */
inline uint32_t
ToPgmccTimestamp(Time time)
{
    return static_cast<uint32_t>(time.GetNanoSeconds() / 1000);
}

/** The fields of a data packet. */
struct PgmccData
{
    static constexpr uint32_t SIZE = 12;
    /** It calls an election. */
    static constexpr ReceiverId NO_ACKER = 0;

    uint32_t timestamp{0};
    ReceiverId acker{NO_ACKER};

    void Write(WireWriter& wire) const
    {
        wire.U32(timestamp).U64(acker);
    }

    static std::optional<PgmccData> Read(WireReader& wire)
    {
        const PgmccData data{wire.U32(), wire.U64()};
        return wire.IsValid() ? std::optional(data) : std::nullopt;
    }
};

/** An ACK or a NAK. */
struct PgmccReport
{
    static constexpr uint32_t BITMAP_LENGTH = 32;

    enum Type : uint8_t
    {
        NAK,
        ACK,
        LEAVING_ACK
    };

    Type type{NAK};
    /** The newest data packet's timestamp, plus the time since it came. */
    uint32_t echo{0};
    double lossRate{0};
    // Only in an ACK. Bit n stands for the packet n places before the highest.
    uint32_t highest{0};
    uint32_t bitmap{0};
    /** The receiver's, up to BITMAP_LENGTH, since the sender finds losses too. In the type's byte.
     */
    uint32_t reorderThreshold{1};

    void Write(WireWriter& wire) const
    {
        wire.U8(type | (reorderThreshold - 1) << 3);
        wire.U32(echo).U16(static_cast<uint16_t>(std::lround(lossRate * UINT16_MAX)));
        if (type != NAK)
        {
            wire.U32(highest).U32(bitmap);
        }
    }

    static std::optional<PgmccReport> Read(WireReader& wire)
    {
        const uint8_t first = wire.U8();
        PgmccReport report{static_cast<Type>(first & 7),
                           wire.U32(),
                           wire.U16() / double{UINT16_MAX}};
        report.reorderThreshold = (first >> 3) + 1;
        if (report.type != NAK)
        {
            report.highest = wire.U32();
            report.bitmap = wire.U32();
        }
        return wire.IsValid() && report.type <= LEAVING_ACK ? std::optional(report) : std::nullopt;
    }
};

} // namespace ns3::mcc

#endif // MCC_PGMCC_MESSAGES_H
