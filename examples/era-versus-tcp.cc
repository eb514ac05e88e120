// SPDX-License-Identifier: GPL-2.0-only

// An ERA session and a Reno flow share a bottleneck of 400 kb/s. Try --RngRun=2.

#include "ns3/command-line.h"
#include "ns3/mcc-module.h"

#include <iostream>

using namespace ns3;
using namespace ns3::mcc;

int
main(int argc, char* argv[])
{
    CommandLine(__FILE__).Parse(argc, argv);

    const Link bottleneck{DataRate("400kbps"), MilliSeconds(20), /*limit=*/12};
    Dumbbell network(bottleneck, Link{DataRate("10Mbps"), MilliSeconds(5)});
    const Ptr<Node> studio = network.AddSender();
    const Ptr<Node> viewer = network.AddReceiver();
    const Ptr<Node> server = network.AddSender();
    const Ptr<Node> client = network.AddReceiver();
    MulticastHelper().Install(network.GetNodes());

    FlowHelper era("era");
    era.SetAttribute("Layers", LayerPlanValue(LayerPlan::Equal(100, DataRate("20kbps"))));
    const Flow video = era.Install("video", studio, viewer);
    video.receivers[0]->SetStartTime(Seconds(3));

    const Flow download = FlowHelper("tcp").Install("download", server, client);
    download.sender->SetStartTime(Seconds(20));

    Recorder recorder({Window{Seconds(100), Seconds(200)}});
    recorder.Add(video);
    recorder.Add(download);

    Simulator::Stop(Seconds(200));
    Simulator::Run();
    std::cout << "ERA  " << recorder.GetThroughput(video.receivers[0]) / 1000 << " kb/s\n";
    std::cout << "Reno " << recorder.GetThroughput(download.receivers[0]) / 1000 << " kb/s\n";
    Simulator::Destroy();
}
