// SPDX-License-Identifier: GPL-2.0-only

// The suite that ns-3's test.py runs. The full tests need GoogleTest: ./mcc test.

#include "ns3/mcc-recorder.h"
#include "ns3/mcc-topology.h"
#include "ns3/multicast-helper.h"
#include "ns3/test.h"

using namespace ns3;
using namespace ns3::mcc;

namespace
{

/** Alone on a link, every protocol takes most of it, and the same on both networks. */
class AloneCase : public TestCase
{
  public:
    explicit AloneCase(const std::string& protocol)
        : TestCase(protocol + " alone on 300 kbps"),
          m_protocol(protocol)
    {
    }

  private:
    double MeasureKbps(NetworkKind kind) const
    {
        Dumbbell network({DataRate("300kbps"), MilliSeconds(20), 10},
                         {DataRate("10Mbps"), MilliSeconds(5)},
                         kind);
        const Ptr<Node> sender = network.AddSender();
        const Ptr<Node> receiver = network.AddReceiver();
        MulticastHelper().Install(network.GetNodes());
        MulticastHelper::AssignStreams(network.GetNodes(), 0);
        const Flow flow = FlowHelper(m_protocol).Install("flow", sender, receiver);
        Recorder recorder({{Seconds(20), Seconds(40)}});
        recorder.Add(flow);
        Simulator::Stop(Seconds(40));
        Simulator::Run();
        const double kbps = recorder.GetThroughput(flow.receivers[0]) / 1000;
        Simulator::Destroy();
        return kbps;
    }

    void DoRun() override
    {
        const double standard = MeasureKbps(NetworkKind::STANDARD);
        const double fast = MeasureKbps(NetworkKind::FAST);
        NS_TEST_ASSERT_MSG_EQ_TOL(standard,
                                  250,
                                  51,
                                  "it should take from two thirds to all of the link");
        NS_TEST_ASSERT_MSG_EQ_TOL(fast, standard, 0.03 * standard, "the networks should agree");
    }

    std::string m_protocol;
};

class MccTestSuite : public TestSuite
{
  public:
    MccTestSuite()
        : TestSuite("mcc")
    {
        for (const char* protocol : {"era", "plm", "flid-dl", "tfmcc", "lesbcc", "tcp"})
        {
            AddTestCase(new AloneCase(protocol));
        }
    }
};

MccTestSuite g_suite;

} // namespace
