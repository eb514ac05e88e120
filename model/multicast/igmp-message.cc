// SPDX-License-Identifier: GPL-2.0-only

#include "igmp-message.h"

#include "ns3/mcc-wire.h"

namespace ns3::mcc
{

namespace
{

constexpr uint8_t QUERY = 0x11;
constexpr uint8_t REPORT = 0x22;

/** The 8-bit code of RFC 3376, 4.1.1: exact below 128, floating-point above, rounded down. */
uint8_t
ToCode(int64_t value)
{
    if (value < 128)
    {
        return value;
    }
    int exponent = 0;
    while (value >> (exponent + 3) > 0x1f)
    {
        ++exponent;
    }
    return exponent > 7 ? 0xff : 0x80 | exponent << 4 | (value >> (exponent + 3) & 0x0f);
}

int64_t
FromCode(uint8_t code)
{
    return code < 128 ? code : ((code & 0x0f) | 0x10) << ((code >> 4 & 0x07) + 3);
}

void
WriteRecords(WireWriter& wire, uint8_t type, const SsmChannels& channels)
{
    for (const auto& channel : channels)
    {
        wire.U8(type).U8(0).U16(1).Address(channel.group).Address(channel.source);
    }
}

} // namespace

Payload
IgmpQuery::Encode() const
{
    WireWriter wire;
    wire.U8(QUERY).U8(ToCode(maxResponseTime.GetMilliSeconds() / 100)).U16(0);
    wire.Address(channels.empty() ? Ipv4Address::GetAny() : channels.front().group);
    wire.U8(robustness > 7 ? 0 : robustness).U8(ToCode(queryInterval.GetMilliSeconds() / 1000));
    wire.U16(channels.size());
    for (const auto& channel : channels)
    {
        wire.Address(channel.source);
    }
    return wire.Checksum().GetPayload();
}

std::optional<IgmpQuery>
IgmpQuery::Decode(const Payload& packet)
{
    WireReader wire(packet);
    if (wire.U8() != QUERY || !wire.HasGoodChecksum())
    {
        return {};
    }
    IgmpQuery query;
    query.maxResponseTime = MilliSeconds(100 * FromCode(wire.U8()));
    wire.Skip(2);
    const Ipv4Address group = wire.Address();
    query.robustness = wire.U8() & 0x07;
    query.queryInterval = MilliSeconds(1000 * FromCode(wire.U8()));
    for (uint16_t count = wire.U16(); count > 0 && wire.IsValid(); --count)
    {
        query.channels.push_back({wire.Address(), group});
    }
    return wire.IsValid() ? std::optional(query) : std::nullopt;
}

size_t
IgmpReport::GetCapacity(size_t bytes)
{
    return (bytes - 8) / 12;
}

Payload
IgmpReport::Encode() const
{
    WireWriter wire;
    wire.U8(REPORT).U8(0).U16(0).U16(0).U16(change.GetSize());
    WriteRecords(wire,
                 isCurrentState ? IgmpRecord::MODE_IS_INCLUDE : IgmpRecord::ALLOW_NEW_SOURCES,
                 change.joins);
    WriteRecords(wire, IgmpRecord::BLOCK_OLD_SOURCES, change.leaves);
    return wire.Checksum().GetPayload();
}

std::optional<IgmpReport>
IgmpReport::Decode(const Payload& packet)
{
    const auto records = IgmpRecord::DecodeReport(packet);
    if (!records)
    {
        return {};
    }
    IgmpReport report;
    for (const auto& [type, group, sources] : *records)
    {
        for (const Ipv4Address source : sources)
        {
            if (type == IgmpRecord::MODE_IS_INCLUDE || type == IgmpRecord::ALLOW_NEW_SOURCES)
            {
                report.change.joins.push_back({source, group});
            }
            else if (type == IgmpRecord::BLOCK_OLD_SOURCES)
            {
                report.change.leaves.push_back({source, group});
            }
        }
        report.isCurrentState |= type == IgmpRecord::MODE_IS_INCLUDE;
    }
    return report;
}

std::optional<std::vector<IgmpRecord>>
IgmpRecord::DecodeReport(const Payload& packet)
{
    WireReader wire(packet);
    if (wire.U8() != REPORT || !wire.HasGoodChecksum())
    {
        return {};
    }
    wire.Skip(5);
    std::vector<IgmpRecord> records;
    for (uint16_t count = wire.U16(); count > 0 && wire.IsValid(); --count)
    {
        const uint8_t type = wire.U8();
        const size_t auxiliaryWords = wire.U8();
        uint16_t sources = wire.U16();
        IgmpRecord& record = records.emplace_back(IgmpRecord{type, wire.Address()});
        while (sources-- > 0 && wire.IsValid())
        {
            record.sources.push_back(wire.Address());
        }
        wire.Skip(4 * auxiliaryWords);
    }
    return wire.IsValid() ? std::optional(std::move(records)) : std::nullopt;
}

} // namespace ns3::mcc
