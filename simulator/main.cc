// SPDX-License-Identifier: GPL-2.0-only

// The program behind ./mcc. It answers in JSON on standard output.

#include "build-info.h"
#include "experiment.h"

#include "ns3/mcc-scheduler.h"
#include "ns3/record-json.h"

#include <cstdlib>
#include <dlfcn.h>
#include <iostream>
#include <new>

using namespace ns3;
using namespace ns3::mcc;
using namespace ns3::mcc::simulator;

namespace
{

/** At once, since destructors may need memory too, and could not throw. */
[[noreturn]] void
ExitForWantOfMemory()
{
    std::cerr << "out of memory\n";
    std::_Exit(1);
}

/** Its protocols register themselves as it loads. */
void
LoadPlugin(const std::string& path)
{
    if (dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL) == nullptr)
    {
        throw std::invalid_argument(std::string("cannot load a plugin: ") + dlerror());
    }
}

Json
DescribeSimulator()
{
    Json protocols;
    for (const auto& [name, protocol] : Protocol::GetAll())
    {
        const auto sender = ObjectFactory(protocol.sender.GetName()).Create<FlowSender>();
        const auto receiver = ObjectFactory(protocol.receiver.GetName()).Create<FlowReceiver>();
        protocols[name] = {
            {"kind", protocol.GetKindName()},
            {"fast", !protocol.needsSockets},
            {"basis", protocol.GetBasisName()},
            {"summary", protocol.summary},
            {"header_bytes", DATAGRAM_OVERHEAD + sender->GetHeaderSize()},
            {"can_return", receiver->CanReturn()},
            {"metrics", Json::parse(DescribeMetrics({name, name, sender, {receiver}}))},
            {"attributes", DescribeAttributes(protocol)}};
    }
    Json queues;
    for (const std::string& name : Link::GetQueueNames())
    {
        const bool isOwn = Link{{}, {}, 1, name}.SuitsFastNetwork();
        queues[name] = {{"fast", isOwn},
                        {"attributes",
                         isOwn ? Json::object() : DescribeAttributes(TypeId::LookupByName(name))}};
    }
    return {{"ns3", NS3_RELEASE},
            {"build", BUILD_HASH},
            {"counters", Json::parse(DescribeCounters())},
            {"queues", queues},
            {"protocols", protocols}};
}

void
Answer(const std::vector<std::string>& words)
{
    if (words.empty() || (words[0] != "describe" && words[0] != "check" && words[0] != "run"))
    {
        throw std::invalid_argument("usage: mcc-simulator describe|check|run [PLUGIN]... < FILE");
    }
    std::for_each(words.begin() + 1, words.end(), LoadPlugin);
    if (words[0] == "describe")
    {
        std::cout << DescribeSimulator() << '\n';
        return;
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
    std::set_new_handler(ExitForWantOfMemory);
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
    catch (const std::bad_alloc&)
    {
        ExitForWantOfMemory();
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
