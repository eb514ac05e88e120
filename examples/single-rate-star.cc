// SPDX-License-Identifier: GPL-2.0-only

// A slow receiver joins a TFMCC session at 30 s and leaves at 60 s. Try --protocol=lesbcc.

#include "ns3/command-line.h"
#include "ns3/mcc-module.h"

#include <iostream>

using namespace ns3;
using namespace ns3::mcc;

int
main(int argc, char* argv[])
{
    std::string protocol = "tfmcc";
    CommandLine commandLine(__FILE__);
    commandLine.AddValue("protocol", "tfmcc, lesbcc or slesbcc", protocol);
    commandLine.Parse(argc, argv);

    Star network(Link{DataRate("10Mbps"), MilliSeconds(5)});
    const Ptr<Node> source = network.AddSender();
    const Ptr<Node> fast = network.AddLeaf({DataRate("1.5Mbps"), MilliSeconds(20), /*limit=*/15});
    const Ptr<Node> slow = network.AddLeaf({DataRate("300kbps"), MilliSeconds(20), /*limit=*/15});
    MulticastHelper().Install(network.GetNodes());

    const Flow session = FlowHelper(protocol).Install("session", source, NodeContainer(fast, slow));
    session.receivers[1]->SetStartTime(Seconds(30));
    session.receivers[1]->SetStopTime(Seconds(60));

    Recorder recorder(
        {{Seconds(20), Seconds(30)}, {Seconds(50), Seconds(60)}, {Seconds(110), Seconds(120)}});
    recorder.Add(session);

    Simulator::Stop(Seconds(120));
    Simulator::Run();
    size_t window = 0;
    for (const char* when : {"before", "beside", "after"})
    {
        std::cout << "The fast receiver, " << when << " the slow one: "
                  << recorder.GetThroughput(session.receivers[0], window++) / 1000 << " kb/s\n";
    }
    Simulator::Destroy();
}
