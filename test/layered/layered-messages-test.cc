// SPDX-License-Identifier: GPL-2.0-only

#include "support/hex.h"

#include "ns3/era-messages.h"
#include "ns3/flid-dl-messages.h"
#include "ns3/layered-messages.h"
#include "ns3/rlc-messages.h"
#include "ns3/rlm-messages.h"

#include <gtest/gtest.h>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

template <typename Message>
Payload
Write(const Message& message)
{
    WireWriter wire;
    message.Write(wire);
    return wire.GetPayload();
}

/** @p header is written as @p spaced, in SIZE bytes, and is read back only if it is whole. */
template <typename Header>
void
ExpectFormat(const Header& header, const std::string& spaced)
{
    Payload payload = Write(header);
    EXPECT_EQ(ToHex(payload), WithoutSpaces(spaced));
    EXPECT_EQ(payload.GetSize(), Header::SIZE);
    WireReader whole(payload);
    EXPECT_EQ(ToHex(Write(Header::Read(whole).value())), WithoutSpaces(spaced));
    payload.bytes.pop_back();
    WireReader cut(payload);
    EXPECT_FALSE(Header::Read(cut));
}

TEST(LayeredMessages, EachHeaderTakesItsSize)
{
    ExpectFormat(LayeredHeader{1, false, 2, 3, NanoSeconds(4)},
                 "2 002 00000001 00000003 0000000000000004");
    ExpectFormat(FlidDlHeader{258, 7}, "00000102 0007");
    ExpectFormat(RlcHeader{3, true}, "0003 0001");
}

TEST(RlmAnnouncement, IsAWholePacketOfItsSizeAndType)
{
    const Payload packet = Write(RlmAnnouncement{3, 258});
    EXPECT_EQ(ToHex(packet), WithoutSpaces("4a01 0003 00000102"));
    EXPECT_EQ(packet.GetSize(), RlmAnnouncement::SIZE);
    EXPECT_EQ(ToHex(Write(RlmAnnouncement::Read(packet).value())), ToHex(packet));
    for (const char* other : {"4a01 0003 000001", "4a01 0003 00000102 00", "4a02 0003 00000102"})
    {
        EXPECT_FALSE(RlmAnnouncement::Read(FromHex(other))) << other;
    }
}

TEST(LayeredHeader, HasTheFieldsOfTable51)
{
    const std::string bytes = WithoutSpaces("3 00e 00000007 00000102 000000003b9aca00");
    WireWriter writer;
    LayeredHeader{7, true, 14, 258, Seconds(1)}.Write(writer);
    EXPECT_EQ(ToHex(writer.GetPayload()), bytes);

    Payload payload = FromHex(bytes);
    WireReader whole(payload);
    const LayeredHeader header = LayeredHeader::Read(whole).value();
    EXPECT_EQ(std::tuple(header.object,
                         header.startsBunch,
                         header.channel,
                         header.sequence,
                         header.sentAt),
              std::tuple(7, true, 14, 258, Seconds(1)));
    payload.bytes.pop_back();
    WireReader cut(payload);
    EXPECT_FALSE(LayeredHeader::Read(cut));
}

TEST(EraAnnouncement, CarriesTheSessionAndIsDroppedIfCutShort)
{
    const EraAnnouncement session{Ipv4Address("10.0.0.1"),
                                  Ipv4Address("232.0.16.1"),
                                  5000,
                                  512,
                                  2,
                                  0,
                                  Seconds(1),
                                  LayerPlan::Listed({2, 2, 1})};
    const std::string bytes =
        WithoutSpaces("53414d31 0a000001 e8001001 1388 0200 0002 0000000000000000 000000003b9aca00 "
                      "0003 0002 4000000000000000 0001 3ff0000000000000");
    EXPECT_EQ(ToHex(Write(session)), bytes);
    EXPECT_EQ(ToHex(Write(EraAnnouncement::Read(FromHex(bytes)).value())), bytes);
    for (size_t length = 0; length < bytes.size(); length += 2)
    {
        EXPECT_FALSE(EraAnnouncement::Read(FromHex(bytes.substr(0, length))));
    }
}

} // namespace
