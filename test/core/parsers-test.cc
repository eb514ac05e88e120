// SPDX-License-Identifier: GPL-2.0-only

// Every parser meets truncated and random bytes. The sanitized build is what makes this strict.

#include "support/dumbbell.h"

#include "ns3/era-messages.h"
#include "ns3/igmp-message.h"
#include "ns3/pim-message.h"

#include <random>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

/** @p sample cut short, with some bytes changed, or both. */
Payload
Mutate(Payload sample, std::mt19937& random)
{
    sample.bytes.resize(random() % 2 == 0 ? sample.GetSize() : random() % (sample.GetSize() + 1));
    sample.padding = 0;
    for (uint32_t changes = random() % 5; changes > 0 && !sample.bytes.empty(); --changes)
    {
        sample.bytes[random() % std::min<size_t>(sample.bytes.size(), 48)] =
            random() % 3 == 0 ? 0xff : random();
    }
    return sample;
}

/** Or it would never get past the checksum. */
Payload
WithChecksum(const Payload& payload)
{
    WireWriter wire;
    for (size_t i = 0; i < payload.bytes.size(); ++i)
    {
        wire.U8(i / 2 == 1 ? 0 : payload.bytes[i]);
    }
    return payload.bytes.size() < 4 ? payload : wire.Checksum().GetPayload();
}

/** An announcement with the two functions that Fuzz() calls. */
struct EncodedAnnouncement : EraAnnouncement
{
    Payload Encode() const
    {
        WireWriter wire;
        Write(wire);
        return wire.GetPayload();
    }

    static std::optional<EncodedAnnouncement> Decode(const Payload& packet)
    {
        const auto session = Read(packet);
        return session ? std::optional(EncodedAnnouncement{*session}) : std::nullopt;
    }
};

/** What a parser accepts, it must be able to write and read again. */
template <typename Message>
void
Fuzz(const Message& sample, bool hasChecksum = true)
{
    std::mt19937 random(1);
    int accepted = 0;
    for (int trial = 0; trial < 2000; ++trial)
    {
        const Payload mutant = Mutate(sample.Encode(), random);
        if (const auto message = Message::Decode(hasChecksum ? WithChecksum(mutant) : mutant))
        {
            ++accepted;
            ASSERT_TRUE(Message::Decode(message->Encode())) << trial;
        }
    }
    EXPECT_THAT(accepted, testing::AllOf(testing::Gt(200), testing::Lt(1800)));
}

TEST(Parsers, OfMessagesTakeAnyBytes)
{
    const SsmChannel channel{Ipv4Address("10.0.0.1"), Ipv4Address("232.1.1.1")};
    Fuzz(IgmpQuery{Seconds(1), 2, Seconds(125), {channel}});
    Fuzz(IgmpReport{{{channel}, {channel}}});
    Fuzz(PimHello{Seconds(105)});
    Fuzz(PimJoinPrune{channel.source, Seconds(210), {{channel}, {channel}}});
    Fuzz(PimAssert{channel, 3});
    Fuzz(EncodedAnnouncement{{channel.source,
                              channel.group,
                              1,
                              512,
                              2,
                              0,
                              Seconds(1),
                              LayerPlan::Listed({2, 2, 1})}},
         false);
}

class EachFlow : public DumbbellTest, public testing::WithParamInterface<std::string>
{
  protected:
    /** An endpoint beside @p hearer gives each packet to one beside @p speaker, which sends a
     * mutant of it. */
    void Echo(const FlowApplication& speaker,
              const FlowApplication& hearer,
              const SsmChannels& groups)
    {
        const auto mouth = EndpointFactory::Of(speaker.GetNode())->Open(speaker.GetPort(), nullptr);
        const auto ear =
            EndpointFactory::Of(hearer.GetNode())
                ->Open(hearer.GetPort(), [this, mouth](const Datagram& heard) {
                    if (m_mutants < 1500 && m_random() % 2 == 0)
                    {
                        ++m_mutants;
                        mouth->Send(Mutate(heard.payload, m_random), heard.envelope.destination);
                    }
                });
        At(0, [ear, groups] { ear->Subscribe({groups, {}}); });
    }

    std::mt19937 m_random{1};
    int m_mutants{0};
};

TEST_P(EachFlow, TakesMutantsOfItsOwnPackets)
{
    Build(MakeLink("500kbps", 10, 20));
    const Flow flow = Add(FlowHelper(GetParam()));
    const Ipv4Address source = EndpointFactory::Of(flow.sender->GetNode())->GetAddress();
    SsmChannels groups;
    for (uint32_t i = 0; i < 10 && flow.sender->GetDestination().IsMulticast(); ++i)
    {
        groups.push_back({source, Ipv4Address(flow.sender->GetDestination().Get() + i)});
    }
    Echo(*flow.sender, *flow.receivers[0], groups);
    Echo(*flow.receivers[0], *flow.sender, {});
    Measure(0, 100);
    EXPECT_GT(m_mutants, 10);
    EXPECT_GT(Kbps(flow), 0);
}

std::vector<std::string>
ListProtocolsWithOwnHeaders()
{
    std::vector<std::string> names;
    for (const auto& [name, protocol] : Protocol::GetAll())
    {
        if (!protocol.needsSockets)
        {
            names.push_back(name);
        }
    }
    return names;
}

INSTANTIATE_TEST_SUITE_P(Parsers, EachFlow, testing::ValuesIn(ListProtocolsWithOwnHeaders()));

} // namespace
