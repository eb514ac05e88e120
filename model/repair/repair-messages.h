// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_REPAIR_MESSAGES_H
#define MCC_REPAIR_MESSAGES_H

#include "ns3/mcc-wire.h"

#include <optional>
#include <variant>
#include <vector>

namespace ns3::mcc
{

// The parts of NORM's messages (RFC 5740) that concern repair, for FEC Encoding ID 5 (RFC 5510).

constexpr uint8_t REPAIR_FEC_ID = 5;
/** NORM_ROBUST_FACTOR: how often a question is asked before it is given up. */
constexpr uint32_t ROBUST_FACTOR = 20;

/** What the sender tells its group, so that all timers agree. */
struct RepairTiming
{
    Time greatestRtt;
    uint32_t backoffRtts; //!< K
    uint32_t groupSize;
};

/** An object's transport identifier, and a FEC Payload ID. */
struct SymbolId
{
    static constexpr uint32_t MOST_BLOCKS = 1 << 24;

    uint16_t object{0};
    uint32_t block{0};
    uint8_t symbol{0};

    void Write(WireWriter& wire) const;
    static SymbolId Read(WireReader& wire);

    bool operator==(const SymbolId& other) const
    {
        return object == other.object && block == other.block && symbol == other.symbol;
    }
};

/** The FEC Object Transmission Information. */
struct ObjectLayout
{
    uint64_t size{0};
    uint16_t segmentSize{0};
    uint8_t blockLength{0}; //!< the most source symbols in a block
    uint8_t parity{0};      //!< the parity symbols that a block can have

    void Write(WireWriter& wire) const;
    /** Nothing if no object can be cut up so. */
    static std::optional<ObjectLayout> Read(WireReader& wire);

    uint64_t CountSymbols() const
    {
        return (size - 1) / segmentSize + 1;
    }

    uint64_t CountBlocks() const
    {
        return (CountSymbols() - 1) / blockLength + 1;
    }

    bool operator==(const ObjectLayout& other) const
    {
        return size == other.size && segmentSize == other.segmentSize &&
               blockLength == other.blockLength && parity == other.parity;
    }
};

/** Asks for all from one place up to and including another. */
struct RepairRequest
{
    enum Level : uint8_t
    {
        SYMBOLS = 1,
        BLOCKS = 2,
        OBJECTS = 8
    };

    Level level;
    SymbolId first;
    SymbolId last;
};

/** What a NACK asks for, or an advertisement promises, the lowest first. */
struct RepairRequests
{
    std::vector<RepairRequest> items{};

    /** Keep the first that fit @p bytes, and at least one. Returns whether any was dropped. */
    bool Shorten(uint32_t bytes);
    void Write(WireWriter& wire) const;
    /** They take the rest of the message. Kinds that we never grant are left out. */
    static std::optional<RepairRequests> Read(WireReader& wire);
};

/** A data packet. */
struct RepairSymbol
{
    static constexpr uint8_t REPAIR = 1;
    static constexpr uint8_t EXPLICIT = 2;
    static constexpr uint8_t UNRELIABLE = 8;

    uint8_t flags{0};
    SymbolId id{};
    std::optional<ObjectLayout> layout{};
};

/** The sender has sent all that it has, and asks who lacks any. */
struct RepairFlush
{
    SymbolId last;
};

/** The sender can repair nothing before this. */
struct RepairSquelch
{
    SymbolId first;
};

/** What the sender has been asked for, since receivers cannot hear each other. */
struct RepairAdvert
{
    RepairRequests requests{};
    bool isCut{false}; //!< whether further requests did not fit
};

using RepairMessage = std::variant<RepairSymbol, RepairFlush, RepairSquelch, RepairAdvert>;

} // namespace ns3::mcc

#endif // MCC_REPAIR_MESSAGES_H
