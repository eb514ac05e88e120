// SPDX-License-Identifier: GPL-2.0-only

#include "mdp-cc-messages.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ns3::mcc
{

namespace
{

constexpr uint8_t NO_PROBE = 255;

uint32_t
EncodeSpan(Time span)
{
    return std::min<int64_t>(span.GetNanoSeconds() / 1000, UINT32_MAX);
}

/** Never 0, so that it may divide. */
Time
DecodeSpan(uint32_t microseconds)
{
    return NanoSeconds(1000 * std::max<int64_t>(microseconds, 1));
}

/** The places of the alternatives of RepairMessage. */
enum RepairKind : uint8_t
{
    SYMBOL,
    FLUSH,
    SQUELCH,
    ADVERT
};

std::optional<RepairMessage>
ReadRepairMessage(WireReader& wire)
{
    switch (wire.U8())
    {
    case SYMBOL:
        return RepairSymbol{wire.U8(), SymbolId::Read(wire), ObjectLayout::Read(wire)};
    case FLUSH:
        return RepairFlush{SymbolId::Read(wire)};
    case SQUELCH:
        return RepairSquelch{SymbolId::Read(wire)};
    case ADVERT: {
        const bool isCut = wire.U8() != 0;
        const auto requests = RepairRequests::Read(wire);
        return requests ? std::optional(RepairAdvert{*requests, isCut}) : std::nullopt;
    }
    default:
        return {};
    }
}

} // namespace

void
MdpCcData::Write(WireWriter& wire) const
{
    wire.U32(timestamp).U32(EncodeSpan(greatestRtt)).U32(EncodeSpan(gap));
    wire.U8(wildcard.number).U32(EncodeSpan(wildcard.window));
    wire.U8(nacks.cycle).U32(EncodeSpan(nacks.longestBackoff)).U16(nacks.mostLosses);
    wire.U8(probed ? probed->size() : NO_PROBE);
    if (probed)
    {
        for (const auto& [id, rtt] : *probed)
        {
            wire.U64(id).U32(EncodeSpan(rtt));
        }
    }
}

std::optional<MdpCcData>
MdpCcData::Read(WireReader& wire)
{
    MdpCcData data{wire.U32(),
                   DecodeSpan(wire.U32()),
                   DecodeSpan(wire.U32()),
                   {wire.U8(), DecodeSpan(wire.U32())},
                   {wire.U8(), DecodeSpan(wire.U32()), wire.U16()}};
    if (const uint8_t count = wire.U8(); count != NO_PROBE)
    {
        for (Representative& representative : data.probed.emplace(count))
        {
            representative = {wire.U64(), DecodeSpan(wire.U32())};
        }
    }
    return wire.IsValid() ? std::optional(std::move(data)) : std::nullopt;
}

void
MdpCcRepair::Write(WireWriter& wire) const
{
    wire.U32(EncodeSpan(greatestRtt)).U16(backoffRtts).U8(message.index());
    if (const auto* symbol = std::get_if<RepairSymbol>(&message))
    {
        symbol->id.Write(wire.U8(symbol->flags));
        symbol->layout->Write(wire);
    }
    else if (const auto* advert = std::get_if<RepairAdvert>(&message))
    {
        advert->requests.Write(wire.U8(advert->isCut ? 1 : 0));
    }
    else
    {
        (message.index() == FLUSH ? std::get<FLUSH>(message).last
                                  : std::get<SQUELCH>(message).first)
            .Write(wire);
    }
}

std::optional<MdpCcRepair>
MdpCcRepair::Read(WireReader& wire)
{
    const Time greatestRtt = DecodeSpan(wire.U32());
    const uint16_t backoffRtts = wire.U16();
    const auto message = ReadRepairMessage(wire);
    return message && wire.IsValid()
               ? std::optional(MdpCcRepair{greatestRtt, backoffRtts, *message})
               : std::nullopt;
}

void
MdpCcReport::Write(WireWriter& wire) const
{
    // Rounded up, since 0 says that there has never been a loss.
    const auto loss = static_cast<uint32_t>(std::ceil(lossRate * UINT32_MAX));
    wire.U8(answersProbe ? 1 : 0).U32(echo).U32(loss).U8(cycle).U16(losses);
}

std::optional<MdpCcReport>
MdpCcReport::Read(WireReader& wire)
{
    const MdpCcReport report{wire.U8() != 0,
                             wire.U32(),
                             wire.U32() / double{UINT32_MAX},
                             wire.U8(),
                             wire.U16()};
    return wire.IsValid() ? std::optional(report) : std::nullopt;
}

} // namespace ns3::mcc
