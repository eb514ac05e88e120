// SPDX-License-Identifier: GPL-2.0-only

#include "support/hex.h"

#include "ns3/repair-receiver.h"
#include "ns3/repair-sender.h"

#include <gmock/gmock.h>
#include <random>
#include <set>

namespace ns3::mcc
{
namespace
{

using testing::ElementsAre;
using Places = std::vector<std::pair<int64_t, uint32_t>>;

/** Five blocks of four symbols of 100 bytes, each with two of parity. */
constexpr ObjectLayout SMALL_FILE{2000, 100, 4, 2};

RepairTiming
MakeRepairTiming()
{
    return {MilliSeconds(100), 4, 1000};
}

BlockSymbols
Symbols(std::initializer_list<uint32_t> numbers)
{
    BlockSymbols symbols;
    for (const uint32_t number : numbers)
    {
        symbols.set(number);
    }
    return symbols;
}

Places
TakeAll(RepairSchedule& schedule)
{
    schedule.Release();
    Places places;
    while (const auto repair = schedule.Take())
    {
        places.emplace_back(repair->block, repair->symbol);
    }
    return places;
}

TEST(RepairBlocks, TheFirstBlocksAreOneSymbolLonger)
{
    // RFC 5052, 9.1: T = 7,693 symbols in N = 121 blocks, of which 7,693 - 63 * 121 = 70 have 64.
    const RepairBlocks blocks({10'000'000, 1300, 64, 8});
    EXPECT_EQ(blocks.GetCount(), 121);
    EXPECT_EQ(blocks.GetLength(69), 64);
    EXPECT_EQ(blocks.GetLength(70), 63);
    EXPECT_EQ(blocks.GetLength(121), 64) << "the next object begins";
}

TEST(RepairBlocks, NumbersGoOnWhereObjectIdentifiersWrap)
{
    const RepairBlocks blocks(SMALL_FILE);
    const int64_t wrap = int64_t{65536} * 5;
    EXPECT_EQ(blocks.GetId(wrap + 2, 3), (SymbolId{0, 2, 3}));
    EXPECT_EQ(blocks.Find({0, 2, 0}, wrap - 1), wrap + 2);
    EXPECT_EQ(blocks.Find({65535, 4, 0}, wrap + 2), wrap - 1);
}

TEST(RepairRequests, AreListsOfItemsAndRanges)
{
    RepairRequests requests =
        RepairBlocks(SMALL_FILE).Encode({{1, 2, Symbols({0, 1, 3, 4, 5})}, {3, 7}});
    WireWriter wire;
    requests.Write(wire);
    // RFC 5740, figures 18 and 19. A range of blocks ends with its object.
    EXPECT_EQ(ToHex(wire.GetPayload()),
              WithoutSpaces("01 01 0010 0500 0000 000001 00 0500 0000 000001 01"
                            "02 01 0010 0500 0000 000001 03 0500 0000 000001 05"
                            "02 02 0020 0500 0000 000003 00 0500 0000 000004 00"
                            "           0500 0001 000000 00 0500 0001 000001 00"));
    EXPECT_FALSE(requests.Shorten(76));
    EXPECT_TRUE(requests.Shorten(59));
    EXPECT_EQ(requests.items.size(), 3);
}

TEST(RepairRequests, ARequestForAnObjectMeansAllOfItsBlocks)
{
    const Payload payload = FromHex("01 08 0008 0500 0001 000000 00");
    WireReader wire(payload);
    const auto needs = RepairBlocks(SMALL_FILE).Decode(RepairRequests::Read(wire).value(), 0);
    ASSERT_EQ(needs.size(), 1);
    EXPECT_EQ(needs[0].first, 5);
    EXPECT_EQ(needs[0].end, 10);
}

TEST(RepairGaps, AsksForParityAndThenForTheHighestSourceSymbols)
{
    RepairGaps gaps(0);
    for (const auto& [block, symbol] : Places{{0, 0}, {0, 1}, {0, 3}, {1, 2}, {1, 2}, {4, 0}})
    {
        gaps.Add(block, symbol, 4);
    }
    const RepairBlocks blocks(SMALL_FILE);
    const auto needs = gaps.ListNeeds(blocks, 4, 10);
    ASSERT_EQ(needs.size(), 3);
    EXPECT_EQ(needs[0].symbols, Symbols({4}));
    EXPECT_EQ(needs[1].symbols, Symbols({3, 4, 5}));
    EXPECT_EQ(std::tuple(needs[2].first, needs[2].end, needs[2].IsWhole()), std::tuple(2, 4, true));
    gaps.Add(0, 5, 4);
    EXPECT_EQ(gaps.GetFirst(), 1) << "any parity will do";
}

TEST(RepairSchedule, OneRoundOfFreshParityServesAllAndRepeatsFollowWhenItIsUsedUp)
{
    RepairSchedule schedule{RepairBlocks(SMALL_FILE)};
    schedule.Gather(1, Symbols({4}));
    schedule.Gather(1, Symbols({4}));
    EXPECT_EQ(TakeAll(schedule), (Places{{1, 4}}));
    schedule.Gather(1, Symbols({4}));
    EXPECT_EQ(TakeAll(schedule), (Places{{1, 5}}));
    schedule.Gather(1, Symbols({4}));
    schedule.Gather(0, Symbols({3, 4, 5}));
    schedule.Gather(2, Symbols({4}));
    schedule.Gather(2, {});
    EXPECT_EQ(TakeAll(schedule),
              (Places{{0, 3}, {0, 4}, {0, 5}, {1, 4}, {2, 0}, {2, 1}, {2, 2}, {2, 3}}));
}

class RepairSenderTest : public testing::Test
{
  protected:
    /** What it sends at that time: D for data, R for a repair, and F, S and A for its commands. */
    std::string Take(int milliseconds, size_t most = 100)
    {
        std::string letters;
        while (letters.size() < most)
        {
            const auto message = m_sender.Take(MilliSeconds(milliseconds), MakeRepairTiming());
            if (!message)
            {
                break;
            }
            const auto* symbol = std::get_if<RepairSymbol>(&*message);
            letters += symbol != nullptr && symbol->flags != 0 ? 'R' : "DFSA"[message->index()];
        }
        return letters;
    }

    void Nack(int milliseconds, int64_t block)
    {
        const auto requests = RepairBlocks(SMALL_FILE).Encode({{block, block + 1, Symbols({4})}});
        m_sender.OnNack(MilliSeconds(milliseconds), requests, MakeRepairTiming());
    }

    RepairSender m_sender{{4, 2, 3}, {100, 2000}};
};

TEST_F(RepairSenderTest, GathersForFiveRttsThenRepairsAndHoldsOffForOne)
{
    EXPECT_EQ(Take(0), std::string(20, 'D') + "F");
    EXPECT_EQ(m_sender.GetWakeTime(), MilliSeconds(200));
    Nack(50, 1);
    EXPECT_EQ(Take(50), "A");
    EXPECT_EQ(Take(549), "");
    EXPECT_EQ(Take(550), "RF");
    Nack(649, 1);
    EXPECT_EQ(Take(649), "");
    Nack(650, 1);
    EXPECT_EQ(Take(650), "A");
}

TEST_F(RepairSenderTest, FlushesTwentyTimesAndThenOnceASecond)
{
    for (int flush = 0; flush < 20; ++flush)
    {
        Take(200 * flush);
        EXPECT_TRUE(m_sender.IsActive());
    }
    EXPECT_EQ(Take(4000), "F");
    EXPECT_FALSE(m_sender.IsActive());
    EXPECT_EQ(m_sender.GetWakeTime(), Seconds(5));
}

TEST_F(RepairSenderTest, SquelchesWhatHasLeftTheWindowOfAStream)
{
    m_sender = RepairSender({4, 2, 3}, {100, 0});
    Take(0, 20);
    Nack(10, 1);
    EXPECT_EQ(Take(10, 2), "SD");
    Nack(20, 2);
    EXPECT_EQ(Take(20, 2), "AD");
}

class RepairReceiverTest : public testing::Test
{
  protected:
    void Hear(int milliseconds, const RepairMessage& message)
    {
        m_receiver.OnMessage(MilliSeconds(milliseconds), message, MakeRepairTiming());
    }

    void HearSymbols(int milliseconds, const Places& places)
    {
        for (const auto& [block, symbol] : places)
        {
            Hear(milliseconds, RepairSymbol{0, m_blocks.GetId(block, symbol), SMALL_FILE});
        }
    }

    /** The first block of each need of the NACK at its deadline. */
    std::vector<int64_t> TakeNack()
    {
        std::vector<int64_t> blocks;
        const auto nack = m_receiver.OnDeadline(m_receiver.GetDeadline());
        for (const RepairNeed& need : m_blocks.Decode(nack.empty() ? RepairRequests{} : nack[0], 0))
        {
            blocks.push_back(need.first);
        }
        return blocks;
    }

    RepairBlocks m_blocks{SMALL_FILE};
    RepairReceiver m_receiver{true, [] { return 0.5; }};
};

TEST_F(RepairReceiverTest, BacksOffFromTheEndOfABlockAndThenHoldsOffForSixRtts)
{
    HearSymbols(0, {{0, 0}, {0, 2}, {0, 3}});
    EXPECT_EQ(m_receiver.GetDeadline(), Seconds(4)) << "only 40 RTTs of silence would start one";
    HearSymbols(0, {{1, 1}});
    // RFC 5401: lambda = ln(1000) + 1 = 7.908, and 0.4 s * ln(1 + (e^lambda - 1) / 2) / lambda.
    EXPECT_NEAR(m_receiver.GetDeadline().GetSeconds(), 0.365, 0.001);
    EXPECT_THAT(TakeNack(), ElementsAre(0));
    HearSymbols(960, {{2, 0}});
    EXPECT_GT(m_receiver.GetDeadline(), Seconds(4));
    HearSymbols(970, {{3, 0}});
    EXPECT_THAT(TakeNack(), ElementsAre(0, 1, 2));
}

TEST_F(RepairReceiverTest, OnlyAnAdvertisementOfAllThatItNeedsSilencesIt)
{
    HearSymbols(0, {{0, 0}, {0, 3}, {1, 0}});
    Hear(100, RepairAdvert{m_blocks.Encode({{0, 1, Symbols({4})}})});
    EXPECT_THAT(TakeNack(), ElementsAre(0));
    HearSymbols(1000, {{2, 0}});
    Hear(1100, RepairAdvert{m_blocks.Encode({{0, 1, Symbols({4, 5})}, {1, 2}})});
    EXPECT_THAT(TakeNack(), ElementsAre());
}

TEST_F(RepairReceiverTest, AFlushAloneMakesItAskForTheWholeFile)
{
    Hear(0, RepairFlush{{0, 4, 3}});
    const auto nack = m_receiver.OnDeadline(m_receiver.GetDeadline()).at(0);
    ASSERT_EQ(nack.items.size(), 1);
    EXPECT_EQ(nack.items[0].level, RepairRequest::BLOCKS);
    EXPECT_EQ(std::pair(nack.items[0].first.block, nack.items[0].last.block), std::pair(0U, 4U));
}

TEST_F(RepairReceiverTest, OfAStreamItWantsOnlyWhatFollowsItsJoinAndIsNotSquelched)
{
    m_receiver = RepairReceiver(false, [] { return 0.5; });
    HearSymbols(0, {{7, 2}, {12, 0}});
    EXPECT_THAT(TakeNack(), ElementsAre(7, 8, 10));
    Hear(1000, RepairSquelch{m_blocks.GetId(11, 0)});
    HearSymbols(1000, {{13, 0}});
    EXPECT_THAT(TakeNack(), ElementsAre(11, 12));
}

/** A receiver, and beside it the plain count of the different symbols that it got of each block. */
struct CheckedReceiver
{
    RepairReceiver receiver;
    uint32_t lossPercent;
    Time joinsAt;
    std::map<uint32_t, std::set<uint8_t>> symbols{};

    bool CouldDecode(const RepairBlocks& blocks)
    {
        for (uint32_t block = 0; block < blocks.GetCount(); ++block)
        {
            if (symbols[block].size() < blocks.GetLength(block))
            {
                return false;
            }
        }
        return true;
    }
};

TEST(RepairTransfer, AnyGroupCompletesAnyFileExactlyWhenItCouldDecodeIt)
{
    for (uint32_t seed = 1; seed <= 40; ++seed)
    {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const auto below = [&random](uint32_t end) {
            return static_cast<uint32_t>(random() % end);
        };
        const RepairSender::Settings settings{1 + below(20), below(5), 1};
        const RepairSender::Load load{1 + below(100), 1 + below(150)};
        const RepairBlocks blocks(RepairSender::MakeLayout(settings, load));
        RepairSender sender(settings, load);
        std::vector<CheckedReceiver> group;
        while (group.size() < 4)
        {
            const auto draw = [&below] { return below(1000) / 1000.0; };
            group.push_back(
                {{true, draw}, below(50), MilliSeconds(below(2) == 0 ? 0 : below(20000))});
        }
        for (Time now; !group.empty(); now += MilliSeconds(20))
        {
            ASSERT_LT(now, Seconds(600));
            const auto message = sender.Take(now, MakeRepairTiming());
            for (auto each = group.begin(); each != group.end();)
            {
                if (message && now >= each->joinsAt && below(100) >= each->lossPercent)
                {
                    each->receiver.OnMessage(now, *message, MakeRepairTiming());
                    if (const auto* symbol = std::get_if<RepairSymbol>(&*message))
                    {
                        each->symbols[symbol->id.block].insert(symbol->id.symbol);
                    }
                    ASSERT_EQ(each->receiver.HasFile(), each->CouldDecode(blocks));
                }
                for (const RepairRequests& nack : each->receiver.OnDeadline(now))
                {
                    if (below(100) >= each->lossPercent)
                    {
                        sender.OnNack(now, nack, MakeRepairTiming());
                    }
                }
                each = each->receiver.HasFile() ? group.erase(each) : each + 1;
            }
        }
    }
}

} // namespace
} // namespace ns3::mcc
