// SPDX-License-Identifier: GPL-2.0-only

// The program behind ./mcc. It answers in JSON on standard output.

#include "build-info.h"
#include "experiment.h"

#include "ns3/priority-queue-scheduler.h"

#include <fstream>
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
    return {{"ns3", NS3_RELEASE},
            {"build", BUILD_HASH},
            {"queues", Link::GetQueueNames()},
            {"protocols", protocols}};
}

Json
Answer(const std::vector<std::string>& words)
{
    if (words == std::vector<std::string>{"describe"})
    {
        return DescribeSimulator();
    }
    if (words.size() != 2 || (words[0] != "check" && words[0] != "run"))
    {
        throw std::invalid_argument("usage: mcc-simulator describe | check FILE | run FILE");
    }
    Simulator::SetScheduler(ObjectFactory(PriorityQueueScheduler::GetTypeId().GetName()));
    std::ifstream file(words[1]);
    if (!file)
    {
        throw std::invalid_argument("cannot read " + words[1]);
    }
    const Experiment experiment(Json::parse(file));
    return words[0] == "run" ? experiment.Run() : experiment.Describe();
}

} // namespace

int
main(int argc, char* argv[])
{
    int status = 0;
    try
    {
        std::cout << Answer({argv + 1, argv + argc}) << '\n';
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
    Simulator::Destroy();
    return status;
}
