// SPDX-License-Identifier: GPL-2.0-only

#include "support/hex.h"

#include "ns3/norm-codes.h"
#include "ns3/norm-controller.h"
#include "ns3/norm-responder.h"
#include "ns3/repair-receiver.h"
#include "ns3/repair-sender.h"

#include <gtest/gtest.h>
#include <random>

namespace ns3::mcc
{
namespace
{

// Put together from the figures of RFC 5740. All have the sequence number 7. The sender's have the
// source 10.0.0.1, the instance 9, a GRTT of 0.1 s, a backoff factor of 4 and a group of 10,000.
const std::vector<std::string> NORM_SENDERS_MESSAGES{
    "12 08 0007 0a000001 0009 88 43 01 05 0002 000003 41 40 03 000000989680 0514 40 08",
    "13 05 0007 0a000001 0009 88 43 01 05 0002 000003 3f",
    "13 05 0007 0a000001 0009 88 43 03 05 0002 000003 00",
    "13 07 0007 0a000001 0009 88 43 04 00 0005 00000002 0007a120 80 00 51f4 0000002a 05 88 51f4",
    "13 07 0007 0a000001 0009 88 43 05010000 030300050488400051f40000 01010008 0500000200000340"};
const std::vector<std::string> NORM_FEEDBACK{
    "15 09 0007 0000002a 0a000001 0009 01 00 00000002 0007a120 03 03 0005 04 88 4000 51f4 0000",
    "14 06 0007 0000002a 0a000001 0009 0000 00000002 0007a120 01 01 0008 0500 0002 000003 40"};

TEST(NormCodes, HaveTheValuesOfTheRfcs)
{
    EXPECT_EQ(EncodeNormRate(32000), 0x51f4); // the example of RFC 5740
    EXPECT_NEAR(DecodeNormRate(0x51f4), 32000, 10);
    EXPECT_NEAR(DecodeNormRate(EncodeNormRate(99999.9)), 1e5, 100);
    EXPECT_EQ(EncodeNormRtt(MilliSeconds(100)), 136); // ceil(255 - 13 ln(10,000))
    EXPECT_EQ(EncodeNormRtt(Time()), 0);
    EXPECT_EQ(EncodeNormRtt(Hours(1)), 255);
    for (const auto& [code, size] :
         {std::pair{0, 10}, {8, 50}, {1, 100}, {3, 10000}, {15, 500000000}})
    {
        EXPECT_EQ(EncodeNormGroupSize(size), code);
        EXPECT_EQ(DecodeNormGroupSize(code), size);
    }
    EXPECT_EQ(DecodeNormGroupSize(EncodeNormGroupSize(501)), 1000);
}

TEST(NormMessages, AreWrittenAsTheRfcDrawsThem)
{
    const Time rtt = MilliSeconds(100);
    const NormReport report{5, {NormFlags::HAS_RTT}, rtt, 0.25, 32000};
    const RepairRequests requests{{{RepairRequest::SYMBOLS, {2, 3, 64}, {2, 3, 64}}}};
    const std::vector<decltype(NormSenderMessage::body)> bodies{
        RepairSymbol{RepairSymbol::REPAIR, {2, 3, 65}, ObjectLayout{10'000'000, 1300, 64, 8}},
        RepairFlush{{2, 3, 63}},
        RepairSquelch{{2, 3, 0}},
        NormProbe{5,
                  MilliSeconds(2500),
                  32000,
                  {{42, {NormFlags::CLR | NormFlags::HAS_RTT}, rtt, 32000}}},
        RepairAdvert{requests, true}};
    for (size_t i = 0; i < bodies.size(); ++i)
    {
        const NormSenderMessage message{7, 0x0a000001, 9, {rtt, 4, 10000}, bodies[i], report};
        EXPECT_EQ(ToHex(message.Write().GetPayload()), WithoutSpaces(NORM_SENDERS_MESSAGES[i]));
    }
    const NormFeedback ack{7, 42, 0x0a000001, 9, MilliSeconds(2500), report};
    EXPECT_EQ(ToHex(ack.Write().GetPayload()), WithoutSpaces(NORM_FEEDBACK[0]));
    const NormFeedback nack{7, 42, 0x0a000001, 9, MilliSeconds(2500), {}, requests};
    EXPECT_EQ(ToHex(nack.Write().GetPayload()), WithoutSpaces(NORM_FEEDBACK[1]));
}

TEST(NormMessages, AreReadBackWhole)
{
    for (const std::string& hex : NORM_SENDERS_MESSAGES)
    {
        const auto message = NormSenderMessage::Read(FromHex(hex)).value();
        EXPECT_EQ(ToHex(message.Write().GetPayload()), WithoutSpaces(hex));
        EXPECT_FALSE(NormFeedback::Read(FromHex(hex)));
    }
    for (const std::string& hex : NORM_FEEDBACK)
    {
        const auto feedback = NormFeedback::Read(FromHex(hex)).value();
        EXPECT_EQ(ToHex(feedback.Write().GetPayload()), WithoutSpaces(hex));
        EXPECT_FALSE(NormSenderMessage::Read(FromHex(hex)));
    }
}

TEST(NormMessages, UnknownExtensionsAndCommandsArePassedOver)
{
    const auto data = NormSenderMessage::Read(
        FromHex("12 0b 0007 0a000001 0009 88 43 00 05 0002 000003 01 01 02 0000 00000000 c8 000000"
                "40 03 000000989680 0514 40 08 ffff"));
    EXPECT_EQ(data.value().GetSymbol()->layout.value().size, 10'000'000);
    const auto endOfTransmission =
        NormSenderMessage::Read(FromHex("13 04 0007 0a000001 0009 88 43 02 000000"));
    EXPECT_EQ(endOfTransmission.value().sequence, 7);
}

TEST(NormMessages, OneThatIsCutShortIsRefused)
{
    for (const auto* list : {&NORM_SENDERS_MESSAGES, &NORM_FEEDBACK})
    {
        for (const std::string& hex : *list)
        {
            Payload payload = FromHex(hex);
            const size_t header = size_t{4} * payload.bytes[1];
            while (!payload.bytes.empty())
            {
                payload.bytes.pop_back();
                EXPECT_EQ(NormSenderMessage::Read(payload) || NormFeedback::Read(payload),
                          payload.bytes.size() == header)
                    << hex << " at " << payload.bytes.size();
            }
        }
    }
}

TEST(NormMessages, NoBytesHarmEitherEnd)
{
    std::mt19937 random(1);
    const auto damage = [&random](const std::vector<std::string>& list) {
        Payload payload = FromHex(list[random() % list.size()]);
        payload.bytes.resize(random() % 8 == 0 ? 1 + random() % 80 : payload.bytes.size());
        for (uint32_t changes = random() % 8 == 0 ? 100 : random() % 4; changes > 0; --changes)
        {
            payload.bytes[random() % payload.bytes.size()] = random();
        }
        return payload;
    };
    const auto draw = [] { return 0.5; };
    uint32_t accepted = 0;
    for (int round = 0; round < 100; ++round)
    {
        NormPath path(NormPath::STANDARD, 1, draw);
        NormResponder responder(42, path, draw);
        RepairReceiver receiver(round % 2 == 0, draw);
        NormController controller(Time(), {MilliSeconds(250)}, 1300, 1e7);
        RepairSender sender({2, 8, 256}, {1300, round % 2 == 0 ? 100000U : 0});
        for (Time now = Seconds(2); now < Seconds(7); now += MilliSeconds(50))
        {
            if (const auto message = NormSenderMessage::Read(damage(NORM_SENDERS_MESSAGES)))
            {
                ++accepted;
                path.OnMessage(now, *message, 100, false);
                if (const auto* probe = std::get_if<NormProbe>(&message->body))
                {
                    responder.OnProbe(now, *probe, message->timing);
                }
                else if (const auto* repair = std::get_if<RepairMessage>(&message->body))
                {
                    receiver.OnMessage(now, *repair, message->timing);
                }
            }
            NormFeedback own = responder.TakeFeedback(now);
            for (const RepairRequests& requests : receiver.OnDeadline(now))
            {
                own.requests = requests;
            }
            ASSERT_TRUE(NormFeedback::Read(own.Write().GetPayload()));

            const RepairTiming timing{controller.GetGreatestRtt(), 4, 1000};
            if (const auto feedback = NormFeedback::Read(damage(NORM_FEEDBACK)))
            {
                controller.OnFeedback(now, *feedback, true);
                sender.OnNack(now, feedback->requests.value_or(RepairRequests{}), timing);
            }
            controller.TakeProbe(now, true);
            sender.Take(now, timing);
            ASSERT_TRUE(controller.GetRate() >= 130 && controller.GetRate() <= 1e7);
        }
    }
    EXPECT_GT(accepted, 3000);
}

} // namespace
} // namespace ns3::mcc
