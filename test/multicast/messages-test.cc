// SPDX-License-Identifier: GPL-2.0-only

// The expected bytes are laid out by hand from RFC 3376, section 4, and RFC 7761, section 4.9.

#include "support/hex.h"

#include "ns3/igmp-message.h"
#include "ns3/mcc-wire.h"
#include "ns3/pim-message.h"

#include <gmock/gmock.h>
#include <random>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

using testing::ElementsAre;

const SsmChannel CHANNEL_ON_WIRE{Ipv4Address("10.0.0.1"), Ipv4Address("232.1.1.1")};
const SsmChannel OTHER{Ipv4Address("10.0.0.1"), Ipv4Address("232.1.1.2")};

const std::string JOIN_REPORT = "2200 e5f9 0000 0001 05 00 0001 e8010101 0a000001";
const std::string QUERY = "110a f973 e8010101 02 7d 0001 0a000001";
const std::string PIM_JOIN =
    "2300 d7e2 0100 0a000005 00 01 00d2 01000020 e8010101 0001 0000 01000420 0a000001";

/** @p spaced with its checksum filled in. */
Payload
WithChecksum(const std::string& spaced)
{
    WireWriter wire;
    for (const uint8_t byte : FromHex(spaced).bytes)
    {
        wire.U8(byte);
    }
    return wire.Checksum().GetPayload();
}

TEST(IgmpMessage, WritesJoinsLeavesAndCurrentState)
{
    EXPECT_EQ(ToHex(IgmpReport{{{CHANNEL_ON_WIRE}, {}}}.Encode()), WithoutSpaces(JOIN_REPORT));
    EXPECT_EQ(ToHex(IgmpReport{{{}, {CHANNEL_ON_WIRE}}}.Encode()),
              WithoutSpaces("2200 e4f9 0000 0001 06 00 0001 e8010101 0a000001"));
    EXPECT_EQ(ToHex(IgmpReport{{{CHANNEL_ON_WIRE}, {}}, true}.Encode()),
              WithoutSpaces("2200 e9f9 0000 0001 01 00 0001 e8010101 0a000001"));
}

TEST(IgmpMessage, WritesBothKindsOfQuery)
{
    EXPECT_EQ(ToHex(IgmpQuery{Seconds(1), 2, Seconds(125), {CHANNEL_ON_WIRE}}.Encode()),
              WithoutSpaces(QUERY));
    EXPECT_EQ(ToHex(IgmpQuery{Seconds(10), 2, Seconds(125)}.Encode()),
              WithoutSpaces("1164 ec1e 00000000 02 7d 0000"));
}

TEST(IgmpMessage, CodesLongTimesInFloatingPoint)
{
    // 250 tenths round down to (0x10 | 0xf) << 3 = 248, and 1,000 s to (0x10 | 0xf) << 5 = 992.
    const auto packet = IgmpQuery{Seconds(25), 2, Seconds(1000)}.Encode();
    EXPECT_EQ(ToHex(packet).substr(2, 2), "8f");
    EXPECT_EQ(IgmpQuery::Decode(packet).value().maxResponseTime, MilliSeconds(24800));
    EXPECT_EQ(IgmpQuery::Decode(packet).value().queryInterval, Seconds(992));
}

TEST(IgmpMessage, SkipsOtherRecordsAndAuxiliaryData)
{
    const auto report = IgmpReport::Decode(
        WithChecksum("2200 0000 0000 0003  04 00 0001 e8010109 0a000009  05 01 0001 e8010101 "
                     "0a000001 ffffffff  06 00 0001 e8010102 0a000001"));
    EXPECT_THAT(report.value().change.joins, ElementsAre(CHANNEL_ON_WIRE));
    EXPECT_THAT(report.value().change.leaves, ElementsAre(OTHER));
}

TEST(PimMessage, WritesHelloAndJoin)
{
    EXPECT_EQ(ToHex(PimHello{Seconds(105)}.Encode()), WithoutSpaces("2000 df93 0001 0002 0069"));
    EXPECT_EQ(
        ToHex(
            PimJoinPrune{Ipv4Address("10.0.0.5"), Seconds(210), {{CHANNEL_ON_WIRE}, {}}}.Encode()),
        WithoutSpaces(PIM_JOIN));
}

TEST(PimMessage, WritesAnAssert)
{
    // The words sum to 2500 + 0100 + 0020 + e801 + 0101 + 0100 + 0a00 + 0001 + 0003 = 1a27, with
    // the carry.
    EXPECT_EQ(ToHex(PimAssert{CHANNEL_ON_WIRE, 3}.Encode()),
              WithoutSpaces("2500 e5d8 01000020 e8010101 0100 0a000001 00000000 00000003"));
}

TEST(PimMessage, ReadsPrunesAndIgnoresSharedTrees)
{
    const auto message =
        PimJoinPrune::Decode(WithChecksum("2300 0000 0100 0a000005 00 01 00d2 01000020 e8010101 "
                                          "0001 0001 01000720 0a000009 01000420 0a000001"));
    EXPECT_EQ(message.value().holdTime, Seconds(210));
    EXPECT_TRUE(message.value().change.joins.empty());
    EXPECT_THAT(message.value().change.leaves, ElementsAre(CHANNEL_ON_WIRE));
}

TEST(ControlMessages, FitTheirPackets)
{
    EXPECT_EQ(IgmpReport::GetCapacity(1480), 122);  // 8 + 122 * 12 = 1472
    EXPECT_EQ(PimJoinPrune::GetCapacity(1480), 73); // 14 + 73 * 20 = 1474
    EXPECT_EQ(PimJoinPrune::GetCapacity(9000), 255);
}

bool
IsUnderstood(const Payload& packet)
{
    return IgmpReport::Decode(packet) || IgmpQuery::Decode(packet) || PimJoinPrune::Decode(packet);
}

TEST(ControlMessages, AreDroppedIfCutShortOrCorrupted)
{
    std::mt19937 random(1);
    for (const auto& spaced : {JOIN_REPORT, QUERY, PIM_JOIN})
    {
        const std::string whole = WithoutSpaces(spaced);
        EXPECT_TRUE(IsUnderstood(FromHex(whole)));
        for (size_t length = 8; length < whole.size(); length += 2)
        {
            EXPECT_FALSE(IsUnderstood(
                WithChecksum(whole.substr(0, 4) + "0000" + whole.substr(8, length - 8))))
                << whole << " cut at " << length;
        }
        for (int trial = 0; trial < 50; ++trial)
        {
            std::string corrupted = whole;
            char& digit = corrupted[random() % corrupted.size()];
            digit = digit == '3' ? '4' : '3';
            EXPECT_FALSE(IsUnderstood(FromHex(corrupted))) << corrupted;
        }
    }
}

} // namespace
