// SPDX-License-Identifier: GPL-2.0-only

// Uses the public classes of the first release's manual.

#include "ns3/core-module.h"
#include "ns3/mcc-module.h"

#include <iostream>

using namespace ns3;
using namespace ns3::mcc;

int
main(int argc, char* argv[])
{
    std::string rate = "100kbps";
    CommandLine commandLine(__FILE__);
    commandLine.AddValue("rate", "Of the CBR flow", rate);
    commandLine.Parse(argc, argv);

    const Link access{DataRate("10Mbps"), MilliSeconds(5)};
    Link bottleneck{DataRate("1Mbps"), MilliSeconds(20), /*limit=*/15, "fq"};
    bottleneck.changes = {LinkChange{Seconds(5), DataRate("800kbps")},
                          {Seconds(8), {}, {}, /*loss=*/0.001}};
    Dumbbell network(bottleneck, access, NetworkKind::STANDARD);
    const Ptr<Node> source = network.AddSender();
    const Ptr<Node> viewer = network.AddReceiver();
    const Ptr<Node> guest = network.AddReceiver();

    Link active = access;
    active.queue = "ns3::CoDelQueueDisc";
    active.queueAttributes = {{"Target", "10ms"}, {"UseEcn", "true"}};
    Topology& topology = network;
    const Ptr<Node> far = topology.AddNode("far");
    topology.Connect("right", "far", active);

    MulticastHelper multicast;
    multicast.SetAttribute("LeaveLatency", TimeValue(Seconds(2)));
    multicast.Install(topology.GetNodes());
    const int64_t streams = MulticastHelper::AssignStreams(topology.GetNodes(), 0);
    MulticastHelper::Join(guest, source, Ipv4Address("232.1.1.1"), Seconds(1), Seconds(9));
    const Ptr<Endpoint> endpoint = EndpointFactory::Of(guest)->OpenForMembership();

    FlowHelper era("era");
    era.SetAttribute("Layers", LayerPlanValue(LayerPlan::Equal(50, DataRate("20kbps"))));
    const Flow video = era.Install("video", source, NodeContainer(viewer, topology.GetNode("far")));
    video.AssignStreams(streams);
    video.receivers[1]->SetStartTime(Seconds(1));
    FlowHelper cbr("cbr");
    cbr.SetAttribute("Rate", StringValue(rate));
    const Flow noise = cbr.Install("noise", source, far);
    const Flow download = FlowHelper("tcp").Install("download", source, guest);
    download.sender->SetStartTime(Seconds(2));

    Star star(access, NetworkKind::FAST);
    const Ptr<Node> studio = star.AddSender();
    const Ptr<Node> leaf = star.AddLeaf({DataRate("300kbps"), MilliSeconds(10), /*limit=*/10});
    MulticastHelper().Install(star.GetNodes());
    const Flow radio = FlowHelper("tfmcc").Install("radio", studio, leaf);

    Recorder recorder({Window{Seconds(4), Seconds(12), "steady"}});
    for (const Flow& flow : {video, noise, download, radio})
    {
        recorder.Add(flow);
    }
    Simulator::Stop(Seconds(12));
    Simulator::Run();

    const Record& record = recorder.Get(video.receivers[0]);
    const Tally& tally = record.windows[0];
    std::cout << video.name << ": " << tally.receivedPackets << " packets, "
              << recorder.GetThroughput(video.receivers[0]) << " bit/s, a loss of "
              << recorder.GetLossRatio(video.receivers[0]) << '\n'
              << FairQueueDisc::GetTypeId().GetName() << '\n';
    Simulator::Destroy();
}
