// SPDX-License-Identifier: GPL-2.0-only

#include "asmp-messages.h"

#include <algorithm>
#include <cmath>

namespace ns3::mcc
{

void
AsmpData::Write(WireWriter& wire) const
{
    wire.U32(timestamp).U32(
        std::min<int64_t>(groupInterval.GetNanoSeconds() / 1000000, UINT32_MAX));
    wire.U64(echo.receiver).U32(echo.microseconds);
}

std::optional<AsmpData>
AsmpData::Read(WireReader& wire)
{
    const AsmpData data{wire.U32(), MilliSeconds(wire.U32()), {wire.U64(), wire.U32()}};
    return wire.IsValid() ? std::optional(data) : std::nullopt;
}

void
AsmpReport::Write(WireWriter& wire) const
{
    wire.U8(isBye ? 1 : 0).U32(timestamp).Real(rate);
}

std::optional<AsmpReport>
AsmpReport::Read(WireReader& wire)
{
    const AsmpReport report{wire.U8() != 0, wire.U32(), wire.Real()};
    return wire.IsValid() && std::isfinite(report.rate) ? std::optional(report) : std::nullopt;
}

} // namespace ns3::mcc
