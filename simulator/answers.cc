// SPDX-License-Identifier: GPL-2.0-only

#include "answers.h"

#include "answer-stream.h"
#include "build-info.h"
#include "experiment.h"

#include "ns3/layered-receiver.h"
#include "ns3/record-json.h"
#include "ns3/single-rate-receiver.h"
#include "ns3/tcp-flow-sender.h"
#include "ns3/wifi-cell.h"

#include <cstdlib>
#include <dlfcn.h>
#include <iostream>
#include <new>
#include <unistd.h>

namespace ns3::mcc::simulator
{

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

/** The kind that its receiver's base class is made for. A plugin may have registered another. */
std::string
NameKindOfBase(Protocol protocol, const FlowReceiver& receiver)
{
    if (dynamic_cast<const LayeredReceiver*>(&receiver) != nullptr)
    {
        protocol.kind = ProtocolKind::LAYERED;
    }
    else if (dynamic_cast<const SingleRateReceiver*>(&receiver) != nullptr)
    {
        protocol.kind = ProtocolKind::SINGLE_RATE;
    }
    return protocol.GetKindName();
}

Json
DescribeWifi()
{
    Json standards;
    for (const auto& [name, unicastRate, multicastRates] : WifiCell::GetStandards())
    {
        standards[name]["unicast_rate"] = unicastRate.GetBitRate();
        for (const DataRate rate : multicastRates)
        {
            standards[name]["multicast_rates"].push_back(rate.GetBitRate());
        }
    }
    return standards;
}

/** Its samples as pairs in one text, which takes Python far less memory than a list; or its fault.
 */
Json
DescribeTrace(const Json& text)
{
    try
    {
        const RateTrace trace = ReadTrace(text);
        std::string samples;
        for (const auto& [nanoseconds, bits] : trace.GetSamples())
        {
            samples += std::to_string(nanoseconds) + ' ' + Json(bits).dump() + ' ';
        }
        return {{"mean_rate", trace.GetMeanRate().GetBitRate()}, {"samples", samples}};
    }
    catch (const std::invalid_argument& fault)
    {
        return {{"fault", fault.what()}};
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
            {"base_kind", NameKindOfBase(protocol, *receiver)},
            {"fast", !protocol.needsSockets},
            {"basis", protocol.GetBasisName()},
            {"summary", protocol.summary},
            {"header_bytes", DATAGRAM_OVERHEAD + sender->GetHeaderSize()},
            {"serves_many", protocol.IsMulticast() || DynamicCast<TcpFlowSender>(sender)},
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
            {"wifi", DescribeWifi()},
            {"protocols", protocols}};
}

void
AnswerRequest(const std::vector<std::string>& words,
              const RunVerbs& verbs,
              std::FILE* request,
              std::ostream& answer)
{
    if (words.empty() ||
        (words[0] != "describe" && words[0] != "traces" && verbs.count(words[0]) == 0))
    {
        throw std::invalid_argument(
            "usage: mcc-simulator describe|traces|check|run [PLUGIN]... < FILE");
    }
    std::for_each(words.begin() + 1, words.end(), LoadPlugin);
    if (words[0] == "describe")
    {
        answer << DescribeSimulator() << '\n';
        return;
    }
    if (words[0] == "traces")
    {
        Json described;
        for (const Json& text : Json::parse(request))
        {
            described["traces"].push_back(DescribeTrace(text));
        }
        // A fault's quotation may end within a character.
        answer << described.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
        return;
    }
    Json run = Json::parse(request);
    if (run.at("build") != BUILD_HASH)
    {
        throw std::invalid_argument("the run was planned for build " +
                                    run.at("build").get<std::string>() + ", but this is build " +
                                    BUILD_HASH);
    }
    verbs.at(words[0])(std::move(run), answer);
}

/** What a plugin prints goes to standard error, so that it cannot get into the answer. */
int
AnswerOnStandardOutput(const std::vector<std::string>& words, const RunVerbs& verbs)
{
    AnswerStream answer(fdopen(dup(STDOUT_FILENO), "w"));
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    try
    {
        AnswerRequest(words, verbs, stdin, answer);
        answer.flush();
        return 0;
    }
    catch (const RunFault& fault)
    {
        answer << Json{{"flow", fault.flow},
                       {"attribute", fault.attribute},
                       {"cause", fault.what()}}
               << '\n'
               << std::flush;
        return 2;
    }
    catch (const std::bad_alloc&)
    {
        ExitForWantOfMemory();
    }
    catch (const std::exception& error)
    {
        std::cerr << error.what() << '\n';
        return 1;
    }
}

/** No exception is caught, so that a debugger stops where it is thrown. */
int
AnswerInFolder(const std::vector<std::string>& words,
               const RunVerbs& verbs,
               const std::string& folder)
{
    std::setvbuf(stdout, nullptr, _IONBF, 0); // a crash would lose what waits in a buffer
    std::FILE* const request = std::fopen((folder + "/request").c_str(), "r");
    std::FILE* const file = std::fopen((folder + "/answer").c_str(), "w");
    NS_ABORT_MSG_UNLESS(request && file, "cannot use the files in " << folder);
    AnswerStream answer(file);
    AnswerRequest(words, verbs, request, answer);
    answer.flush();
    return 0;
}

} // namespace

int
Answer(const std::vector<std::string>& words, const RunVerbs& verbs)
{
    std::set_new_handler(ExitForWantOfMemory);
    const char* const folder = std::getenv("MCC_DEBUG_FOLDER");
    return folder != nullptr ? AnswerInFolder(words, verbs, folder)
                             : AnswerOnStandardOutput(words, verbs);
}

} // namespace ns3::mcc::simulator
