// SPDX-License-Identifier: GPL-2.0-only

#include "support/dumbbell.h"

#include "ns3/config.h"
#include "ns3/string.h"

using namespace ns3;
using namespace ns3::mcc;

namespace
{

using Ns3ToolsTest = DumbbellTest;

// ConfigStore saves each attribute as text, and loads it through Config::SetDefault.
TEST_F(Ns3ToolsTest, EveryAttributeSurvivesTheWayThroughText)
{
    int checked = 0;
    for (uint16_t i = 0; i < TypeId::GetRegisteredN(); ++i)
    {
        const TypeId type = TypeId::GetRegistered(i);
        for (size_t j = 0; type.GetGroupName() == "Mcc" && j < type.GetAttributeN(); ++j, ++checked)
        {
            const auto attribute = type.GetAttribute(j);
            const auto toText = [&](const AttributeValue& value) {
                return attribute.checker->CreateValidValue(value)->SerializeToString(
                    attribute.checker);
            };
            const std::string text = toText(*attribute.initialValue);
            EXPECT_TRUE(Config::SetDefaultFailSafe(type.GetAttributeFullName(j), StringValue(text)))
                << attribute.name;
            EXPECT_EQ(toText(*type.GetAttribute(j).initialValue), text) << attribute.name;
        }
    }
    // And none of them now counts as the user's choice: 512 bytes take 4.096 ms at 1 Mb/s.
    Build(MakeLink("1Mbps", 20));
    TimeValue jitter;
    Add(FlowHelper("tcp")).sender->GetAttribute("SendJitter", jitter);
    Config::Reset();
    EXPECT_EQ(jitter.Get(), MicroSeconds(4096));
    EXPECT_GT(checked, 40);
}

TEST_F(Ns3ToolsTest, NoResultDependsOnStreamsThatNs3NumbersByItself)
{
    m_kind = NetworkKind::STANDARD;
    const auto count = [this](const std::string& queue, int64_t firstStream) {
        Restart(1);
        Build({DataRate("500kbps"), MilliSeconds(10), 30, queue, 0.01}, 1);
        std::vector<Flow> flows;
        for (const auto& protocol : Protocol::GetAll())
        {
            firstStream +=
                flows.emplace_back(Add(FlowHelper(protocol.first))).AssignStreams(firstStream);
        }
        Measure(0, 4);
        std::vector<double> delays;
        delays.reserve(flows.size());
        for (const Flow& flow : flows)
        {
            delays.push_back(m_recorder->Get(flow.receivers[0]).windows[0].delaySeconds);
        }
        return delays;
    };
    for (const std::string queue : {"ns3::RedQueueDisc", "ns3::PieQueueDisc"})
    {
        // Each run moves ns-3's counter of automatic streams on.
        const std::vector<double> first = count(queue, 1000);
        EXPECT_EQ(count(queue, 1000), first);
        EXPECT_NE(count(queue, 2000), first);
    }
}

} // namespace
