// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/layer-plan.h"

#include <gmock/gmock.h>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

using testing::ElementsAre;

LayerPlan
Parse(const std::string& text)
{
    LayerPlanValue value;
    EXPECT_TRUE(value.DeserializeFromString(text, MakeLayerPlanChecker()));
    return value.Get();
}

TEST(LayerPlan, HasFourSchemes)
{
    EXPECT_THAT(Parse("equal:3:20kbps").GetLayerRates(), ElementsAre(20e3, 20e3, 20e3));
    EXPECT_THAT(Parse("doubling:4:32kbps").GetLayerRates(), ElementsAre(32e3, 32e3, 64e3, 128e3));
    EXPECT_THAT(Parse("multiplicative:3:16kbps:1.5").GetLayerRates(), ElementsAre(16e3, 8e3, 12e3));
    EXPECT_THAT(Parse("listed:10kbps:1.5Mbps").GetLayerRates(), ElementsAre(10e3, 1.5e6));
}

TEST(LayerPlan, ReadsBackWhatItWrites)
{
    const LayerPlanValue plan(LayerPlan::Multiplicative(25, DataRate("12kbps"), 1.3));
    EXPECT_EQ(Parse(plan.SerializeToString(MakeLayerPlanChecker())).GetLayerRates(),
              plan.Get().GetLayerRates());
}

TEST(LayerPlan, FindsTheLevelWithinARate)
{
    const LayerPlan plan = LayerPlan::Doubling(3, DataRate("100kbps"));
    EXPECT_EQ(plan.GetRateAt(0), 0);
    EXPECT_EQ(plan.GetRateAt(3), 400e3);
    EXPECT_EQ(plan.GetLevelWithin(99e3), 0);
    EXPECT_EQ(plan.GetLevelWithin(200e3), 2);
    EXPECT_EQ(plan.GetLevelWithin(1e9), 3);
}

TEST(LayerPlan, RefusesWhatCannotWork)
{
    EXPECT_DEATH(Parse("equal:0:20kbps"), "at least one layer");
    EXPECT_DEATH(Parse("equal:5:0kbps"), "at least 1 bit/s");
    EXPECT_DEATH(Parse("multiplicative:5:20kbps:1"), "factor must be above 1");
    EXPECT_DEATH(Parse("equal:4096:1kbps"), "at most 4095 layers");
    EXPECT_DEATH(Parse("doubling:2000:1kbps"), "more than 100 Gb/s");
    EXPECT_DEATH(Parse("eqal:5:20kbps"), "is not a plan");
}

} // namespace
