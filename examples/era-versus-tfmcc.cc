// SPDX-License-Identifier: GPL-2.0-only

// ERA and TFMCC share a link of a network made with ns-3's own helpers.
// For figures with intervals: ./mcc run --program examples/era-versus-tfmcc.cc

#include "ns3/core-module.h"
#include "ns3/internet-module.h"
#include "ns3/mcc-module.h"
#include "ns3/point-to-point-module.h"

using namespace ns3;
using namespace ns3::mcc;

int
main(int argc, char* argv[])
{
    std::string bottleneck = "1Mbps";
    CommandLine commandLine(__FILE__);
    commandLine.AddValue("bottleneck", "The shared link's rate", bottleneck);
    commandLine.Parse(argc, argv);

    NodeContainer nodes; // the source, a router and two viewers
    nodes.Create(4);
    InternetStackHelper().Install(nodes);
    PointToPointHelper link;
    link.SetChannelAttribute("Delay", StringValue("20ms"));
    link.SetQueue("ns3::DropTailQueue", "MaxSize", StringValue("2p"));
    Ipv4AddressHelper addresses("10.1.1.0", "255.255.255.0");
    for (uint32_t i = 1; i < 4; ++i)
    {
        link.SetDeviceAttribute("DataRate", StringValue(i == 1 ? bottleneck : "10Mbps"));
        addresses.Assign(link.Install(nodes.Get(i == 1 ? 0 : 1), nodes.Get(i))); // adds FqCoDel!
        addresses.NewNetwork();
    }
    Ipv4GlobalRoutingHelper::PopulateRoutingTables();
    MulticastHelper().Install(nodes);

    Recorder recorder({{Seconds(30), Seconds(60), "steady"}});
    const NodeContainer viewers(nodes.Get(2), nodes.Get(3));
    std::vector<Flow> flows;
    for (const std::string protocol : {"era", "tfmcc"})
    {
        recorder.Add(
            flows.emplace_back(FlowHelper(protocol).Install(protocol, nodes.Get(0), viewers)));
    }

    Simulator::Stop(Seconds(60));
    Simulator::Run();
    for (const Flow& flow : flows)
    {
        std::cout << flow.name << ": " << recorder.GetThroughput(flow.receivers[0]) << " bit/s\n";
    }
    Simulator::Destroy();
}
