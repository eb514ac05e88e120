// SPDX-License-Identifier: GPL-2.0-only

#include "repair-messages.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{

constexpr uint32_t LIST_HEADER_SIZE = 4;
constexpr uint32_t ITEM_SIZE = 8;
constexpr uint8_t ITEMS = 1;
constexpr uint8_t RANGES = 2;
constexpr uint32_t MOST_SYMBOLS_IN_A_BLOCK = 255;

uint8_t
GetForm(const RepairRequest& request)
{
    return request.first == request.last ? ITEMS : RANGES;
}

uint32_t
GetSize(const RepairRequest& request)
{
    return GetForm(request) == ITEMS ? ITEM_SIZE : 2 * ITEM_SIZE;
}

/** Such neighbours share the header of a list. */
bool
AreAlike(const RepairRequest& one, const RepairRequest& other)
{
    return one.level == other.level && GetForm(one) == GetForm(other);
}

void
WriteItem(const SymbolId& id, WireWriter& wire)
{
    id.Write(wire.U8(REPAIR_FEC_ID).U8(0));
}

std::optional<SymbolId>
ReadItem(WireReader& wire)
{
    const bool isKnown = wire.U16() >> 8 == REPAIR_FEC_ID;
    const SymbolId id = SymbolId::Read(wire);
    return isKnown && wire.IsValid() ? std::optional(id) : std::nullopt;
}

std::optional<RepairRequest::Level>
FindLevel(uint8_t flags)
{
    for (const auto level : {RepairRequest::OBJECTS, RepairRequest::BLOCKS, RepairRequest::SYMBOLS})
    {
        if ((flags & level) != 0)
        {
            return level;
        }
    }
    return {};
}

} // namespace

void
SymbolId::Write(WireWriter& wire) const
{
    wire.U16(object).U32(block << 8 | symbol);
}

SymbolId
SymbolId::Read(WireReader& wire)
{
    const uint16_t object = wire.U16();
    const uint32_t place = wire.U32();
    return {object, place >> 8, static_cast<uint8_t>(place)};
}

void
ObjectLayout::Write(WireWriter& wire) const
{
    wire.U64(size << 16 | segmentSize).U8(blockLength).U8(parity);
}

std::optional<ObjectLayout>
ObjectLayout::Read(WireReader& wire)
{
    const uint64_t sizes = wire.U64();
    const ObjectLayout layout{sizes >> 16, static_cast<uint16_t>(sizes), wire.U8(), wire.U8()};
    const bool isSound = layout.size > 0 && layout.segmentSize > 0 && layout.blockLength > 0 &&
                         uint32_t{layout.blockLength} + layout.parity <= MOST_SYMBOLS_IN_A_BLOCK &&
                         layout.CountBlocks() <= SymbolId::MOST_BLOCKS;
    return isSound && wire.IsValid() ? std::optional(layout) : std::nullopt;
}

bool
RepairRequests::Shorten(uint32_t bytes)
{
    uint32_t used = 0;
    for (size_t i = 0; i < items.size(); ++i)
    {
        used +=
            GetSize(items[i]) + (i > 0 && AreAlike(items[i - 1], items[i]) ? 0 : LIST_HEADER_SIZE);
        if (i > 0 && used > bytes)
        {
            items.resize(i);
            return true;
        }
    }
    return false;
}

void
RepairRequests::Write(WireWriter& wire) const
{
    for (auto item = items.begin(); item != items.end();)
    {
        const auto end = std::find_if_not(item, items.end(), [&item](const RepairRequest& other) {
            return AreAlike(*item, other);
        });
        wire.U8(GetForm(*item)).U8(item->level).U16(GetSize(*item) * (end - item));
        for (; item != end; ++item)
        {
            WriteItem(item->first, wire);
            if (GetForm(*item) == RANGES)
            {
                WriteItem(item->last, wire);
            }
        }
    }
}

std::optional<RepairRequests>
RepairRequests::Read(WireReader& wire)
{
    RepairRequests requests;
    while (!wire.IsAtEnd())
    {
        const uint8_t form = wire.U8();
        const auto level = FindLevel(wire.U8());
        const uint32_t length = wire.U16();
        const uint32_t size = form == RANGES ? 2 * ITEM_SIZE : ITEM_SIZE;
        if (length % size != 0)
        {
            return {};
        }
        for (uint32_t i = 0; i < length / size; ++i)
        {
            const auto first = ReadItem(wire);
            const auto last = form == RANGES ? ReadItem(wire) : first;
            if (!first || !last)
            {
                return {};
            }
            if (level && (form == ITEMS || form == RANGES))
            {
                requests.items.push_back({*level, *first, *last});
            }
        }
    }
    return wire.IsValid() ? std::optional(requests) : std::nullopt;
}

} // namespace ns3::mcc
