// SPDX-License-Identifier: GPL-2.0-only

#include "support/loss-finder.h"

#include "ns3/settling-queue.h"

#include <gmock/gmock.h>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

/** The packet that proves a loss, the first that is lost, and how many are. */
using Proof = std::array<uint32_t, 3>;

std::vector<Proof>
Prove(uint32_t threshold, std::initializer_list<uint32_t> sequences)
{
    LossFinder finder(threshold);
    std::vector<Proof> proofs;
    for (const uint32_t sequence : sequences)
    {
        if (const ProvenLoss loss = finder.OnPacket(Time(), sequence); loss.packets > 0)
        {
            proofs.push_back({sequence, loss.first, loss.packets});
        }
    }
    return proofs;
}

TEST(LossDetector, WithAThresholdOfOneEachGapIsALoss)
{
    EXPECT_THAT(Prove(1, {0, 3, 1, 4, 6}), ElementsAre(Proof{3, 1, 2}, Proof{6, 5, 1}));
}

TEST(LossDetector, OnlyLaterPacketsProveALoss)
{
    EXPECT_THAT(Prove(2, {0, 4, 1, 2, 3, 5}), IsEmpty());
    EXPECT_THAT(Prove(2, {0, 4, 4, 1, 5}), ElementsAre(Proof{5, 2, 2}));
}

TEST(LossDetector, ALatePacketSplitsItsGapAndIsLaterThanTheLowerPart)
{
    EXPECT_THAT(Prove(3, {0, 6, 3, 7, 8}), ElementsAre(Proof{7, 1, 2}, Proof{8, 4, 2}));
    EXPECT_THAT(Prove(2, {0, 6, 3}), ElementsAre(Proof{3, 1, 2}));
}

TEST(LossDetector, NumbersWrap)
{
    EXPECT_THAT(Prove(3, {UINT32_MAX - 2, 1, UINT32_MAX - 1, 2, 3}),
                ElementsAre(Proof{3, UINT32_MAX, 2}));
}

TEST(LossDetector, OtherChannelsProveALossButFillNoGap)
{
    LossDetector losses(3);
    EXPECT_EQ(losses.OnPacket(Time(), 7, {2}, 1).packets, 0);
    EXPECT_EQ(losses.OnPacket(Time(), 6, {0, true}, 2).packets, 0);
    EXPECT_TRUE(losses.Awaits(6, 1));
    EXPECT_EQ(losses.CountUnsettled(), 2);
    const ProvenLoss loss = losses.OnPacket(Time(), 0, {}, 3);
    EXPECT_EQ(loss.packets, 2);
    EXPECT_EQ(loss.age, 2);
    EXPECT_EQ(losses.CountUnsettled(), 0);
}

TEST(LossDetector, AChannelThatIsForgottenLosesNothing)
{
    LossDetector losses(2);
    losses.OnPacket(Time(), 7, {2}, 1);
    losses.Forget(1);
    EXPECT_EQ(losses.OnPacket(Time(), 0, {}, 2).packets, 0);
}

TEST(SettlingQueue, GivesALossToThePacketThatShowedItsGap)
{
    SequenceTracker sequences;
    LossDetector losses(3);
    SettlingQueue<uint32_t> queue;
    std::vector<std::pair<uint32_t, uint32_t>> settled;
    for (const uint32_t sequence : {0, 3, 1, 5, 6, 4, 8})
    {
        const ProvenLoss loss =
            losses.OnPacket(Time(), sequence, sequences.OnPacket(sequence).value());
        LayeredArrival arrival;
        arrival.lost = loss.packets;
        arrival.lossAge = loss.age;
        arrival.unsettled = losses.CountUnsettled();
        queue.OnPacket(arrival, sequence, [&](uint32_t note, uint32_t lost) {
            settled.emplace_back(note, lost);
        });
    }
    EXPECT_THAT(
        settled,
        ElementsAre(Pair(0, 0), Pair(3, 1), Pair(1, 0), Pair(5, 0), Pair(6, 0), Pair(4, 0)));
}

} // namespace
