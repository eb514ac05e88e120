// SPDX-License-Identifier: GPL-2.0-only

#include "video-ladder.h"

#include "ns3/mcc-seconds.h"

#include <cmath>

namespace ns3::mcc
{

namespace
{

/** Layers send in bunches and at random gaps, and need some slack to catch up. */
constexpr double LAYERS_SLACK = 1.02;

/** Rounds up, but not for the error in a product such as 10 × 1.1. */
uint32_t
CountSymbols(double amount)
{
    return static_cast<uint32_t>(
        std::clamp<double>(std::ceil(amount - 1e-9), 1, VideoSymbol::MOST_IN_A_SEGMENT));
}

} // namespace

std::optional<VideoSymbol>
VideoSymbol::Unpack(SymbolName name)
{
    const auto quality = static_cast<uint8_t>(name >> 24);
    if (quality == 0)
    {
        return {};
    }
    return VideoSymbol{static_cast<uint32_t>(name >> 32),
                       quality - 1U,
                       static_cast<uint32_t>(name % MOST_IN_A_SEGMENT)};
}

VideoLadder
VideoLadder::Cut(const std::vector<double>& rates,
                 Time segment,
                 Time buffer,
                 double fec,
                 const ContentCarrier& carrier)
{
    VideoLadder ladder{{}, segment, buffer, !carrier.layers.empty(), carrier.packetSize};
    double below = 0;
    for (const double rate : rates)
    {
        const uint32_t needed =
            CountSymbols((rate - below) * ToSeconds(segment) / 8 / carrier.GetSymbolSize());
        ladder.rungs.push_back({rate, needed, CountSymbols(needed * (1 + fec))});
        below = ladder.isStacked ? rate : 0;
    }
    return ladder;
}

int64_t
VideoLadder::FindOldest(Time time) const
{
    return time < GetDeadline(0) ? 0 : FindNewest(time - GetDeadline(0)) + 1;
}

uint32_t
VideoLadder::FindQualityWithin(double symbols) const
{
    uint32_t quality = 0;
    while (quality + 1 < rungs.size() && rungs[quality + 1].sent <= symbols)
    {
        ++quality;
    }
    return quality;
}

double
VideoLadder::GetWireRate(uint32_t quality) const
{
    double symbols = 0;
    for (uint32_t rung = isStacked ? 0 : quality; rung <= quality; ++rung)
    {
        symbols += rungs[rung].sent;
    }
    return symbols * 8 * packetSize / ToSeconds(segment) * (isStacked ? LAYERS_SLACK : 1);
}

} // namespace ns3::mcc
