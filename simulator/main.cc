// SPDX-License-Identifier: GPL-2.0-only

// The program behind ./mcc. It answers in JSON on standard output.

#include "build-info.h"
#include "experiment.h"

#include "ns3/mcc-scheduler.h"

#include <iostream>

using namespace ns3;
using namespace ns3::mcc;
using namespace ns3::mcc::simulator;

namespace
{

std::string
GetKindName(ProtocolKind kind)
{
    switch (kind)
    {
    case ProtocolKind::LAYERED:
        return "layered";
    case ProtocolKind::SINGLE_RATE:
        return "single-rate";
    case ProtocolKind::TCP:
        return "tcp";
    case ProtocolKind::UNRESPONSIVE:
        return "unresponsive";
    }
    return {};
}

Json
DescribeSimulator()
{
    Json protocols;
    for (const auto& [name, protocol] : Protocol::GetAll())
    {
        const auto sender = ObjectFactory(protocol.sender.GetName()).Create<FlowSender>();
        protocols[name] = {{"kind", GetKindName(protocol.kind)},
                           {"summary", protocol.summary},
                           {"header_bytes", DATAGRAM_OVERHEAD + sender->GetHeaderSize()},
                           {"attributes", DescribeAttributes(protocol)}};
    }
    Json queues;
    for (const std::string& name : Link::GetQueueNames())
    {
        queues[name] = {{"fast", Link{{}, {}, 1, name}.SuitsFastNetwork()}};
    }
    return {{"ns3", NS3_RELEASE},
            {"build", BUILD_HASH},
            {"queues", queues},
            {"protocols", protocols}};
}

void
Answer(const std::vector<std::string>& words)
{
    if (words == std::vector<std::string>{"describe"})
    {
        std::cout << DescribeSimulator() << '\n';
        return;
    }
    if (words.size() != 1 || (words[0] != "check" && words[0] != "run"))
    {
        throw std::invalid_argument("usage: mcc-simulator describe | check < FILE | run < FILE");
    }
    Simulator::SetScheduler(ObjectFactory(LeanScheduler::GetTypeId().GetName()));
    Json run = Json::parse(std::cin);
    if (run.at("build") != BUILD_HASH)
    {
        throw std::invalid_argument("the run was planned for build " +
                                    run.at("build").get<std::string>() + ", but this is build " +
                                    BUILD_HASH);
    }
    const Experiment experiment(std::move(run));
    if (words[0] == "run")
    {
        experiment.Run(std::cout);
    }
    else
    {
        std::cout << experiment.Describe() << '\n';
    }
}

} // namespace

int
main(int argc, char* argv[])
{
    std::ios::sync_with_stdio(false);
    int status = 0;
    try
    {
        Answer({argv + 1, argv + argc});
    }
    catch (const RunFault& fault)
    {
        std::cout << Json{{"flow", fault.flow},
                          {"attribute", fault.attribute},
                          {"cause", fault.what()}}
                  << '\n';
        status = 2;
    }
    catch (const std::exception& error)
    {
        std::cerr << error.what() << '\n';
        status = 1;
    }
    std::cout.flush();
    Simulator::Destroy();
    return status;
}
