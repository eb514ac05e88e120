// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/asmp-messages.h"
#include "ns3/lesbcc-messages.h"
#include "ns3/mdp-cc-messages.h"
#include "ns3/pgmcc-messages.h"
#include "ns3/tfmcc-messages.h"

#include <gtest/gtest.h>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

template <typename Message>
void
ExpectSize(const Message& message, uint32_t size)
{
    WireWriter wire;
    message.Write(wire);
    Payload payload = wire.GetPayload();
    EXPECT_EQ(payload.GetSize(), size);

    WireReader whole(payload);
    EXPECT_TRUE(Message::Read(whole));
    EXPECT_TRUE(whole.IsAtEnd());
    payload.bytes.pop_back();
    WireReader cut(payload);
    EXPECT_FALSE(Message::Read(cut));
}

template <typename Message>
class SingleRateMessage : public testing::Test
{
};

using FixedMessages =
    testing::Types<AsmpData, AsmpReport, LesbccNak, MdpCcReport, PgmccData, TfmccData, TfmccReport>;
TYPED_TEST_SUITE(SingleRateMessage, FixedMessages);

TYPED_TEST(SingleRateMessage, HasItsStatedSizeAndIsRefusedIfShorter)
{
    ExpectSize(TypeParam(), TypeParam::SIZE);
}

TEST(SingleRateMessages, ThoseOfVaryingSizeAreRefusedIfShorter)
{
    ExpectSize(MdpCcData(), MdpCcData::GetSize(0));
    // A type, an echo and a loss rate; then the highest packet and the bitmap.
    ExpectSize(PgmccReport{PgmccReport::NAK}, 1 + 4 + 2);
    ExpectSize(PgmccReport{PgmccReport::ACK}, 1 + 4 + 2 + 4 + 4);
}

} // namespace
