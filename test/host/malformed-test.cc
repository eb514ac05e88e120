// SPDX-License-Identifier: GPL-2.0-only

// Every protocol, among datagrams that no sender of ours would write, as on a real wire.
// --gtest_repeat=N --gtest_shuffle tries other seeds.

#include "support/fake-host-flow.h"
#include "support/protocols.h"

#include "ns3/stand-in.h"

#include <random>

using namespace ns3;
using namespace ns3::mcc;

namespace
{

class MalformedTest : public FakeHostTest
{
  protected:
    /** Cut short, or with a few bytes of its header at their extremes or at random. */
    Payload Mutate(const Payload& sound)
    {
        const auto bytes = sound.Spell();
        Payload changed{{bytes.begin(), bytes.end()}};
        if (m_random() % 8 == 0)
        {
            changed.bytes.resize(m_random() % bytes.size());
            return changed;
        }
        const uint32_t kind = m_random() % 4;
        size_t at = m_random() % sound.bytes.size();
        for (const size_t end = std::min<size_t>(at + (1 << m_random() % 4), bytes.size());
             at < end;
             ++at)
        {
            changed.bytes[at] = kind == 0 ? 0 : kind == 1 ? UINT8_MAX : m_random();
        }
        return changed;
    }

    static uint32_t GetFirstSeed()
    {
        return GTEST_FLAG_GET(shuffle) ? 100 * testing::UnitTest::GetInstance()->random_seed() : 0;
    }

    std::mt19937 m_random;
};

TEST_P(MalformedTest, NoiseIsCountedAndChangesNothing)
{
    std::vector<Log> logs;
    for (const bool isNoisy : {false, true})
    {
        Build(GetParam());
        const auto sender = AddSender();
        std::map<FakeHost*, uint64_t> forged;
        for (FakeHost* const host : {PeekPointer(m_source), PeekPointer(m_sink)})
        {
            host->forge = [this, isNoisy, &count = forged[host]](const Payload&) {
                Payload noise;
                noise.bytes.resize(m_random() % 2 == 0 ? m_random() % 20 : m_random() % 1500);
                std::generate(noise.bytes.begin(), noise.bytes.end(), std::ref(m_random));
                std::fill_n(noise.bytes.begin(), std::min<size_t>(noise.bytes.size(), 1), 0xee);
                count += isNoisy ? 1 : 0;
                return isNoisy ? std::optional(noise) : std::nullopt;
            };
        }
        RunUntil(15);
        logs.push_back(m_log);
        EXPECT_EQ(FlowHandle(*sender).CountMalformed(), forged[PeekPointer(m_sink)]);
        // What was on its way when the receiver left a layer never reaches it.
        const auto sent = static_cast<double>(forged[PeekPointer(m_source)]);
        EXPECT_NEAR(FlowHandle(*m_receiver).CountMalformed(), sent, sent / 4);
    }
    EXPECT_GT(List("Received").size(), 20);
    EXPECT_EQ(logs[0], logs[1]);
}

// Such a datagram may still be well formed, and then it may mislead a protocol, but not break it.
TEST_P(MalformedTest, NoChangeToAPacketBreaksAnEnd)
{
    for (uint32_t seed = GetFirstSeed(); seed < GetFirstSeed() + 12; ++seed)
    {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Build(GetParam());
        m_random.seed(seed);
        const auto sender = AddSender();
        sender->SetAttributeFailSafe("MaxRate", StringValue("1Mbps"));
        sender->SetAttributeFailSafe("Repair", StringValue(seed % 2 == 0 ? "true" : "false"));
        m_receiver->SetAttributeFailSafe("Repair", StringValue(seed % 2 == 0 ? "true" : "false"));
        Listen<double>(sender, "Rate", [](double rate) { EXPECT_TRUE(rate >= 0 && rate < 1e100); });
        const uint32_t rarity = 1 << seed % 3 * 2;
        (seed / 3 % 2 == 0 ? m_source : m_sink)->forge = [this, rarity](const Payload& sound) {
            return m_random() % rarity == 0 ? std::optional(Mutate(sound)) : std::nullopt;
        };
        while (Now() < 10)
        {
            const uint64_t before = Simulator::GetEventCount();
            RunUntil(Now() + 0.5);
            ASSERT_LT(Simulator::GetEventCount() - before, 50000);
        }
        for (const auto& [at, trace, value] : m_log)
        {
            ASSERT_TRUE(std::isfinite(value)) << trace << " at " << at;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(FakeHost,
                         MalformedTest,
                         EachProtocol([](const Protocol& each) { return !each.needsSockets; }),
                         NameAfterProtocol);

} // namespace
