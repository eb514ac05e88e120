// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/file-carousel.h"
#include "ns3/file-decoder.h"
#include "ns3/layer-plan.h"

#include <gmock/gmock.h>
#include <map>
#include <random>

namespace ns3::mcc
{
namespace
{

double
NeverFail()
{
    return 0.5;
}

/** The packets that a receiver of the lowest @p level layers needs, from @p joinSeconds on. */
uint32_t
CountPacketsUntilWhole(const FileBlocks& blocks,
                       const LayerPlan& plan,
                       uint32_t level,
                       double joinSeconds)
{
    FileCarousel carousel({1000, 900, plan.GetLayerRates()}, 1, blocks);
    FileDecoder decoder(blocks, NeverFail);
    std::multimap<double, PacketPlace> due;
    const auto planPacket = [&](uint32_t layer, uint64_t sequence) {
        due.emplace(static_cast<double>(sequence) * 8000 / plan.GetLayerRates()[layer],
                    PacketPlace{layer, sequence});
    };
    for (uint32_t layer = 0; layer < level; ++layer)
    {
        planPacket(layer, std::llround(joinSeconds * plan.GetLayerRates()[layer] / 8000));
    }
    for (uint32_t packets = 1; packets < 100 * blocks.symbols; ++packets)
    {
        const PacketPlace place = due.extract(due.begin()).mapped();
        if (decoder.Add(FileSymbol::Unpack(carousel.NameSymbol(place))))
        {
            return packets;
        }
        planPacket(place.layer, place.sequence + 1);
    }
    return UINT32_MAX;
}

TEST(FileBlocks, AreAsFewAndAsEqualAsTheCodeAllows)
{
    EXPECT_EQ(FileBlocks(56403, FileCode::RAPTORQ).count, 1U);
    EXPECT_EQ(FileBlocks(56404, FileCode::RAPTORQ).count, 2U);
    EXPECT_EQ(FileBlocks(1000000, FileCode::NONE).count, 1U);

    const FileBlocks blocks(1003, FileCode::REED_SOLOMON); // 3 × 126 + 5 × 125
    EXPECT_EQ(blocks.count, 8U);
    EXPECT_EQ(CountPacketsUntilWhole(blocks, LayerPlan::Listed({1e5}), 1, 0), 1003U);
}

TEST(FileDecoder, RaptorQFailsWithTheOddsOfRfc6330)
{
    std::mt19937 random(1);
    std::uniform_real_distribution<double> uniform;
    std::array<int, 3> failures{}; // with K, K + 1 and K + 2 symbols
    for (int block = 0; block < 400000; ++block)
    {
        FileDecoder decoder({2, FileCode::RAPTORQ}, [&] { return uniform(random); });
        ASSERT_FALSE(decoder.Add({0, 0}));
        for (uint32_t extra = 0; extra < failures.size() && !decoder.Add({0, extra + 1}); ++extra)
        {
            ++failures[extra];
        }
    }
    // Three standard deviations of a Poisson count.
    EXPECT_NEAR(failures[0], 4000, 190);
    EXPECT_NEAR(failures[1], 40, 19);
    EXPECT_LE(failures[2], 3);
}

TEST(FileDecoder, ReedSolomonNeedsAnyKDifferentSymbolsOfEachBlock)
{
    FileDecoder decoder({128, FileCode::REED_SOLOMON}, NeverFail); // two blocks of 64
    for (uint32_t number = 0; number < 255; ++number)
    {
        EXPECT_FALSE(decoder.Add({0, number}));
    }
    for (uint32_t number = 192; number < 255; ++number)
    {
        EXPECT_FALSE(decoder.Add({1, number}));
        EXPECT_FALSE(decoder.Add({1, number}));
    }
    EXPECT_FALSE(decoder.Add({1, 255})); // no such symbol
    EXPECT_FALSE(decoder.Add({2, 0}));   // no such block
    EXPECT_TRUE(decoder.Add({1, 7}));
    EXPECT_FALSE(decoder.Add({1, 8}));
}

TEST(FileCarousel, OneLayerRepeatsNothingTooSoon)
{
    for (const FileCode code : {FileCode::RAPTORQ, FileCode::REED_SOLOMON, FileCode::NONE})
    {
        EXPECT_EQ(CountPacketsUntilWhole({1270, code}, LayerPlan::Listed({1e5}), 1, 123), 1270U);
    }
}

TEST(FileCarousel, EachLevelOfDoublingLayersGetsAFileWithoutFecInOnePass)
{
    const LayerPlan plan = LayerPlan::Doubling(6, DataRate("32kbps"));
    for (uint32_t level = 1; level <= 6; ++level)
    {
        EXPECT_LE(CountPacketsUntilWhole({4096, FileCode::NONE}, plan, level, 1000), 4096U + 32);
    }
}

TEST(FileCarousel, AnyLevelSeesFewRepeatsOfReedSolomonWheneverItJoins)
{
    for (const LayerPlan& plan : {LayerPlan::Equal(100, DataRate("20kbps")),
                                  LayerPlan::Doubling(7, DataRate("32kbps")),
                                  LayerPlan::Multiplicative(20, DataRate("24kbps"), 1.3),
                                  LayerPlan::Listed({500e3, 70e3, 1.1e6, 230e3})})
    {
        for (uint32_t level = 1; level <= plan.GetCount(); ++level)
        {
            for (const double join : {0.0, 77.7, 5000.0})
            {
                EXPECT_LT(CountPacketsUntilWhole({3000, FileCode::REED_SOLOMON}, plan, level, join),
                          3000 * 1.15)
                    << plan.GetCount() << " layers, level " << level << ", from " << join << " s";
            }
        }
    }
}

} // namespace
} // namespace ns3::mcc
