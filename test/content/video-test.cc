// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/video-ladder.h"

#include <gmock/gmock.h>

namespace ns3::mcc
{
namespace
{

/** A symbol has 1,000 bytes, so a segment of 0.5 s takes one for each 16 kb/s. */
VideoLadder
CutThreeRungs(std::vector<double> layers)
{
    return VideoLadder::Cut({160e3, 490e3, 1600e3},
                            Seconds(0.5),
                            Seconds(2),
                            0.1,
                            {1100, 1008, std::move(layers)});
}

auto
IsRung(uint32_t needed, uint32_t sent)
{
    return testing::FieldsAre(testing::_, needed, sent);
}

TEST(VideoLadder, OneStreamSendsEachQualityWhole)
{
    const VideoLadder ladder = CutThreeRungs({});
    EXPECT_THAT(ladder.rungs,
                testing::ElementsAre(IsRung(10, 11), IsRung(31, 35), IsRung(100, 110)));
    EXPECT_DOUBLE_EQ(ladder.GetWireRate(2), 220 * 8800);
    EXPECT_EQ(ladder.FindQualityWithin(0), 0U);
    EXPECT_EQ(ladder.FindQualityWithin(109.9), 1U);
    EXPECT_EQ(ladder.FindQualityWithin(110), 2U);
}

TEST(VideoLadder, LayersSendWhatEachQualityAdds)
{
    const VideoLadder ladder = CutThreeRungs({1e6});
    EXPECT_THAT(ladder.rungs, testing::ElementsAre(IsRung(10, 11), IsRung(21, 24), IsRung(70, 77)));
    EXPECT_DOUBLE_EQ(ladder.GetWireRate(1), 70 * 8800 * 1.02);
}

TEST(SegmentCursor, WaitsForEachSegmentAndGivesItUpAtItsDeadline)
{
    const VideoLadder ladder = CutThreeRungs({});
    SegmentCursor cursor;
    const auto take = [&](double seconds) {
        return cursor.Take(ladder, Seconds(seconds), [](Time) { return 0; });
    };
    for (uint32_t number = 0; number < 11; ++number)
    {
        EXPECT_THAT(take(0.25), testing::Optional(testing::FieldsAre(0, 0, number)));
    }
    EXPECT_FALSE(take(0.499));
    // Segment 1 is filmed from 0 s, and so is due at 2 s.
    EXPECT_THAT(take(0.5), testing::Optional(testing::FieldsAre(1, 0, 0)));
    EXPECT_THAT(take(1.999), testing::Optional(testing::FieldsAre(1, 0, 1)));
    EXPECT_THAT(take(2), testing::Optional(testing::FieldsAre(2, 0, 0)));
    EXPECT_THAT(take(10.25), testing::Optional(testing::FieldsAre(18, 0, 0)));
}

} // namespace
} // namespace ns3::mcc
