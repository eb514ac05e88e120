// SPDX-License-Identifier: GPL-2.0-only

#include "norm-messages.h"

#include "norm-codes.h"

#include <algorithm>
#include <cmath>

namespace ns3::mcc
{

namespace
{

constexpr uint8_t VERSION = 1;

enum Type : uint8_t
{
    INFO = 1,
    DATA = 2,
    COMMAND = 3,
    NACK = 4,
    ACK = 5
};

enum Command : uint8_t
{
    FLUSH = 1,
    SQUELCH = 3,
    CC = 4,
    REPAIR_ADV = 5
};

constexpr uint8_t ACK_CC = 1;
constexpr uint8_t ADVERT_IS_CUT = 1;

constexpr uint8_t EXT_CC = 3;
constexpr uint8_t EXT_FTI = 64;
constexpr uint8_t EXT_RATE = 128; //!< from it on, extensions have one word
constexpr uint8_t EXT_CC_WORDS = 3;
constexpr uint8_t EXT_FTI_WORDS = 3;

// Of the headers without their extensions.
constexpr int BARE_WORDS = 4;
constexpr int SYMBOL_WORDS = 5;
constexpr int TIMESTAMP_WORDS = 6;

constexpr int64_t MICROSECONDS = 1000000;

struct CommonHeader
{
    uint8_t type;
    int words;
    uint16_t sequence;
    uint32_t source;

    void Write(WireWriter& wire) const
    {
        wire.U8(VERSION << 4 | type).U8(words).U16(sequence).U32(source);
    }

    static std::optional<CommonHeader> Read(WireReader& wire, uint32_t size)
    {
        const uint8_t first = wire.U8();
        const CommonHeader header{static_cast<uint8_t>(first & 0xf),
                                  wire.U8(),
                                  wire.U16(),
                                  wire.U32()};
        const bool fits = header.words >= BARE_WORDS && 4U * header.words <= size;
        return first >> 4 == VERSION && fits ? std::optional(header) : std::nullopt;
    }
};

void
WriteTimestamp(Time time, WireWriter& wire)
{
    wire.U32(time.GetMicroSeconds() / MICROSECONDS).U32(time.GetMicroSeconds() % MICROSECONDS);
}

Time
ReadTimestamp(WireReader& wire)
{
    const int64_t seconds = wire.U32();
    return MicroSeconds(seconds * MICROSECONDS + wire.U32());
}

void
WriteReport(const std::optional<NormReport>& report, WireWriter& wire)
{
    if (report)
    {
        const auto loss = static_cast<uint32_t>(std::ceil(report->lossRate * UINT32_MAX));
        wire.U8(EXT_CC).U8(EXT_CC_WORDS).U16(report->probe);
        wire.U8(report->flags.bits).U8(EncodeNormRtt(report->rtt)).U16(loss >> 16);
        wire.U16(EncodeNormRate(report->rate)).U16(loss);
    }
}

NormReport
ReadReport(WireReader wire)
{
    NormReport report{wire.U16(), {wire.U8()}, DecodeNormRtt(wire.U8())};
    const uint32_t high = wire.U16();
    report.rate = DecodeNormRate(wire.U16());
    report.lossRate = (high << 16 | wire.U16()) / double{UINT32_MAX};
    return report;
}

struct Extensions
{
    std::optional<NormReport> report;
    std::optional<ObjectLayout> layout;
    std::optional<double> rate;

    /** It passes over those that it does not know, and leaves @p wire at the payload. */
    static std::optional<Extensions> Read(WireReader& wire, int words)
    {
        Extensions found;
        while (words > 0)
        {
            WireReader content = wire;
            const uint8_t type = content.U8();
            const uint8_t stated = content.U8();
            const int length = type >= EXT_RATE ? 1 : stated;
            if (length == 0)
            {
                return {};
            }
            if (type == EXT_CC && length == EXT_CC_WORDS)
            {
                found.report = ReadReport(content);
            }
            else if (type == EXT_FTI && length == EXT_FTI_WORDS)
            {
                found.layout = ObjectLayout::Read(content);
            }
            else if (type == EXT_RATE)
            {
                found.rate = DecodeNormRate(content.U16());
            }
            wire.Skip(size_t{4} * length);
            words -= length;
        }
        return words == 0 ? std::optional(found) : std::nullopt;
    }
};

/** Writes a sender's message, by the kind of its body. */
struct BodyWriter
{
    const NormSenderMessage& message;
    WireWriter& wire;

    WireWriter& Begin(Type type, int words) const
    {
        const auto& [greatestRtt, backoffRtts, groupSize] = message.timing;
        CommonHeader{type, words, message.sequence, message.sender}.Write(wire);
        return wire.U16(message.instance)
            .U8(EncodeNormRtt(greatestRtt))
            .U8(backoffRtts << 4 | EncodeNormGroupSize(groupSize));
    }

    void operator()(std::monostate /*nothing*/) const
    {
    }

    void operator()(const RepairMessage& repair) const
    {
        std::visit(*this, repair);
    }

    void operator()(const RepairSymbol& symbol) const
    {
        Begin(DATA, SYMBOL_WORDS + (symbol.layout ? EXT_FTI_WORDS : 0));
        symbol.id.Write(wire.U8(symbol.flags).U8(REPAIR_FEC_ID));
        if (symbol.layout)
        {
            symbol.layout->Write(wire.U8(EXT_FTI).U8(EXT_FTI_WORDS));
        }
    }

    void operator()(const RepairFlush& flush) const
    {
        flush.last.Write(Begin(COMMAND, SYMBOL_WORDS).U8(FLUSH).U8(REPAIR_FEC_ID));
    }

    void operator()(const RepairSquelch& squelch) const
    {
        squelch.first.Write(Begin(COMMAND, SYMBOL_WORDS).U8(SQUELCH).U8(REPAIR_FEC_ID));
    }

    void operator()(const RepairAdvert& advert) const
    {
        Begin(COMMAND, BARE_WORDS + (message.overheard ? EXT_CC_WORDS : 0));
        wire.U8(REPAIR_ADV).U8(advert.isCut ? ADVERT_IS_CUT : 0).U16(0);
        WriteReport(message.overheard, wire);
        advert.requests.Write(wire);
    }

    void operator()(const NormProbe& probe) const
    {
        Begin(COMMAND, TIMESTAMP_WORDS + (probe.rate ? 1 : 0)).U8(CC).U8(0).U16(probe.number);
        WriteTimestamp(probe.sentAt, wire);
        if (probe.rate)
        {
            wire.U8(EXT_RATE).U8(0).U16(EncodeNormRate(*probe.rate));
        }
        for (const auto& [id, flags, rtt, rate] : probe.nodes)
        {
            wire.U32(id).U8(flags.bits).U8(EncodeNormRtt(rtt)).U16(EncodeNormRate(rate));
        }
    }
};

// Each of these reads a body of a header of so many words, and returns whether it is sound.

bool
ReadSymbol(WireReader& wire, int words, uint8_t flags, NormSenderMessage& message)
{
    const SymbolId id = SymbolId::Read(wire);
    const auto extensions = Extensions::Read(wire, words - SYMBOL_WORDS);
    message.body = RepairSymbol{flags, id, extensions ? extensions->layout : std::nullopt};
    return extensions.has_value();
}

bool
ReadProbe(WireReader& wire, int words, NormSenderMessage& message)
{
    NormProbe probe{wire.U16(), ReadTimestamp(wire)};
    const auto extensions = Extensions::Read(wire, words - TIMESTAMP_WORDS);
    if (!extensions)
    {
        return false;
    }
    probe.rate = extensions->rate;
    while (!wire.IsAtEnd())
    {
        probe.nodes.push_back(
            {wire.U32(), {wire.U8()}, DecodeNormRtt(wire.U8()), DecodeNormRate(wire.U16())});
    }
    message.body = std::move(probe);
    return true;
}

bool
ReadAdvert(WireReader& wire, int words, uint8_t flags, NormSenderMessage& message)
{
    wire.Skip(2);
    const auto extensions = Extensions::Read(wire, words - BARE_WORDS);
    auto requests = extensions ? RepairRequests::Read(wire) : std::nullopt;
    if (!requests)
    {
        return false;
    }
    message.overheard = extensions->report;
    message.body = RepairAdvert{std::move(*requests), (flags & ADVERT_IS_CUT) != 0};
    return true;
}

bool
ReadBody(WireReader& wire, const CommonHeader& header, NormSenderMessage& message)
{
    const uint8_t first = wire.U8();
    const uint8_t second = wire.U8();
    if (header.type == DATA)
    {
        return second == REPAIR_FEC_ID && ReadSymbol(wire, header.words, first, message);
    }
    if (header.type != COMMAND)
    {
        return header.type == INFO;
    }
    switch (first)
    {
    case CC:
        return ReadProbe(wire, header.words, message);
    case REPAIR_ADV:
        return ReadAdvert(wire, header.words, second, message);
    case FLUSH:
        message.body = RepairFlush{SymbolId::Read(wire)};
        break;
    case SQUELCH:
        message.body = RepairSquelch{SymbolId::Read(wire)};
        break;
    default:
        return true;
    }
    return second == REPAIR_FEC_ID && header.words >= SYMBOL_WORDS;
}

} // namespace

WireWriter
NormSenderMessage::Write() const
{
    WireWriter wire;
    std::visit(BodyWriter{*this, wire}, body);
    return wire;
}

std::optional<NormSenderMessage>
NormSenderMessage::Read(const Payload& packet)
{
    WireReader wire(packet);
    const auto header = CommonHeader::Read(wire, packet.GetSize());
    if (!header)
    {
        return {};
    }
    NormSenderMessage message{header->sequence, header->source, wire.U16()};
    const Time greatestRtt = DecodeNormRtt(wire.U8());
    const uint32_t factors = wire.U8();
    message.timing = {greatestRtt, factors >> 4, DecodeNormGroupSize(factors & 0xf)};
    return ReadBody(wire, *header, message) && wire.IsValid() ? std::optional(std::move(message))
                                                              : std::nullopt;
}

WireWriter
NormFeedback::Write() const
{
    WireWriter wire;
    const int words = TIMESTAMP_WORDS + (report ? EXT_CC_WORDS : 0);
    CommonHeader{requests ? NACK : ACK, words, sequence, receiver}.Write(wire);
    wire.U32(sender).U16(instance).U8(requests ? 0 : ACK_CC).U8(0);
    WriteTimestamp(echo, wire);
    WriteReport(report, wire);
    if (requests)
    {
        requests->Write(wire);
    }
    return wire;
}

std::optional<NormFeedback>
NormFeedback::Read(const Payload& packet)
{
    WireReader wire(packet);
    const auto header = CommonHeader::Read(wire, packet.GetSize());
    if (!header || (header->type != NACK && header->type != ACK))
    {
        return {};
    }
    NormFeedback feedback{header->sequence, header->source, wire.U32(), wire.U16()};
    wire.Skip(2);
    feedback.echo = ReadTimestamp(wire);
    const auto extensions = Extensions::Read(wire, header->words - TIMESTAMP_WORDS);
    if (!extensions)
    {
        return {};
    }
    feedback.report = extensions->report;
    if (header->type == NACK)
    {
        feedback.requests = RepairRequests::Read(wire);
    }
    return header->type == ACK || feedback.requests ? std::optional(std::move(feedback))
                                                    : std::nullopt;
}

} // namespace ns3::mcc
