// SPDX-License-Identifier: GPL-2.0-only

#include "file-carousel.h"

#include "ns3/reversed-bits.h"

#include <algorithm>
#include <numeric>

namespace ns3::mcc
{

namespace
{

constexpr double ROUNDING = 1e-9;

/**
 * The base layer has a power of 2 of readers, which it spreads evenly. They are slowed towards the
 * slowest layer's rate, as long as the cycle has room for all.
 */
double
ChooseReadersRate(const std::vector<double>& layers, uint32_t cycle)
{
    const double slowest = *std::min_element(layers.begin(), layers.end());
    const double total = std::accumulate(layers.begin(), layers.end(), 0.0);
    double rate = layers[0];
    while (rate > slowest * (1 + ROUNDING) && 4 * total / rate <= cycle)
    {
        rate /= 2;
    }
    return rate;
}

} // namespace

FileCarousel::FileCarousel(const ContentCarrier& carrier, uint64_t size, const FileBlocks& blocks)
    : ContentSource(carrier, {size}),
      m_blocks(blocks)
{
    const std::vector<double> layers = carrier.layers.empty() ? std::vector{1.0} : carrier.layers;
    const double readersRate = ChooseReadersRate(layers, blocks.GetCycle());
    uint64_t readers = 0;
    for (const double rate : layers)
    {
        const double own = std::max(std::ceil(rate / readersRate - ROUNDING), 1.0);
        m_lanes.push_back({static_cast<uint32_t>(ReverseBits(m_lanes.size()) * blocks.count),
                           readers,
                           static_cast<uint64_t>(own),
                           std::max(own * readersRate / rate, 1.0)});
        readers += m_lanes.back().readers;
    }
}

SymbolName
FileCarousel::NameSymbol(const PacketPlace& place)
{
    const Lane& lane = m_lanes.at(place.layer);
    const auto block = static_cast<uint32_t>((lane.firstBlock + place.sequence) % m_blocks.count);
    const uint64_t round = place.sequence / m_blocks.count;
    if (m_blocks.code == FileCode::RAPTORQ)
    {
        return FileSymbol{block, static_cast<uint32_t>(round * m_lanes.size() + place.layer)}
            .Pack();
    }
    const auto turn = static_cast<uint64_t>(static_cast<double>(round) * lane.stride);
    const uint32_t cycle = m_blocks.GetCycle();
    const auto origin =
        static_cast<uint64_t>(ReverseBits(lane.firstReader + turn % lane.readers) * cycle);
    return FileSymbol{block, static_cast<uint32_t>((origin + turn / lane.readers) % cycle)}.Pack();
}

} // namespace ns3::mcc
