// SPDX-License-Identifier: GPL-2.0-only

#include "support/stock-network.h"

#include "ns3/mcc-recorder.h"
#include "ns3/mcc-topology.h"

using namespace ns3;
using namespace ns3::mcc;

namespace
{

class LongPathTest : public StockNetworkTest
{
  protected:
    static NodeContainer MakeChain(NetworkKind kind, uint32_t hops)
    {
        Topology chain(kind);
        chain.AddNode("0");
        for (uint32_t i = 1; i <= hops; ++i)
        {
            chain.AddNode(std::to_string(i));
            chain.Connect(std::to_string(i - 1), std::to_string(i), MakeLink("1Gbps", 1));
        }
        MulticastHelper().Install(chain.GetNodes());
        return chain.GetNodes();
    }

    /** Each of these gets beyond its first window only if its feedback arrives too. */
    static void ExpectDelivery(const NodeContainer& chain,
                               const std::vector<std::string>& protocols)
    {
        std::map<std::string, int> packets;
        for (const std::string& protocol : protocols)
        {
            const Flow flow =
                FlowHelper(protocol).Install(protocol, chain.Get(0), chain.Get(chain.GetN() - 1));
            flow.sender->SetStartTime(Seconds(0.5));
            Listen<uint32_t, Time>(flow.receivers[0],
                                   "Received",
                                   [&packets, protocol](uint32_t, Time) { ++packets[protocol]; });
        }
        const auto isDone = [&](const std::string& protocol) { return packets[protocol] > 10; };
        while (Now() < 5 && !std::all_of(protocols.begin(), protocols.end(), isDone))
        {
            RunUntil(Now() + 0.01);
        }
        EXPECT_THAT(protocols, testing::Each(testing::Truly(isDone)));
        Restart(1);
    }
};

TEST_F(LongPathTest, APathOf255HopsCarriesDataAndFeedback)
{
    ExpectDelivery(MakeChain(NetworkKind::FAST, 255), {"tcp", "pgmcc"});
    ExpectDelivery(MakeChain(NetworkKind::STANDARD, 255), {"tcp-newreno", "pgmcc"});
}

TEST_F(LongPathTest, ALongerOneIsRefusedAsThat)
{
    const NodeContainer chain = MakeChain(NetworkKind::FAST, 256);
    EXPECT_DEATH(FlowHelper("cbr").Install("cbr", chain.Get(0), chain.Get(256)),
                 "is 256 hops from its sender, and the limit is 255 hops");
}

TEST_F(LongPathTest, Ns3sTtlOf64IsRaisedForAPathThatNeedsIt)
{
    AddNodes(66);
    for (uint32_t i = 0; i < 65; ++i)
    {
        Wire(i, i + 1);
    }
    Route();
    ExpectDelivery(m_nodes, {"tcp-newreno", "pgmcc"});
}

} // namespace
