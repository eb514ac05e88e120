// SPDX-License-Identifier: GPL-2.0-only

#include "experiment.h"

#include "run-times.h"

#include "ns3/boolean.h"
#include "ns3/global-value.h"
#include "ns3/layer-plan.h"
#include "ns3/leaf-choice.h"
#include "ns3/mcc-content.h"
#include "ns3/mcc-scheduler.h"
#include "ns3/record-json.h"
#include "ns3/rng-seed-manager.h"

namespace ns3::mcc::simulator
{

namespace
{

FlowHelper
MakeHelper(const Json& flow, const Protocol& protocol)
{
    FlowHelper helper(protocol.name);
    for (const auto& [name, value] : flow.at("attributes").items())
    {
        if (const auto cause =
                name == "Layers" ? LayerPlan::FindFault(ReadLayerRates(value)) : std::nullopt)
        {
            throw RunFault(flow.at("name"), {name, *cause});
        }
        const Ptr<AttributeValue> parsed = ParseAttribute(protocol, name, value);
        if (!parsed)
        {
            throw RunFault(flow.at("name"), {name, ""});
        }
        helper.SetAttribute(name, *parsed);
    }
    return helper;
}

void
ThrowIfFaulty(const std::string& flow, const FlowApplication& application)
{
    if (const auto fault = application.FindFault())
    {
        throw RunFault(flow, *fault);
    }
}

template <typename Content>
void
InstallOrThrow(const Content& content, const Flow& flow)
{
    if (const auto cause = content.FindFault(flow))
    {
        throw RunFault(flow.name, {"content", *cause});
    }
    content.Install(flow);
}

void
InstallContent(const Json& content, const Flow& flow)
{
    if (content.at("kind") == "file")
    {
        static const std::map<std::string, FileCode> CODES{{"raptorq", FileCode::RAPTORQ},
                                                           {"reed-solomon", FileCode::REED_SOLOMON},
                                                           {"none", FileCode::NONE}};
        InstallOrThrow(FileContent{content.at("size"), CODES.at(content.at("fec"))}, flow);
        return;
    }
    const std::vector<uint64_t> rates = content.at("rates");
    InstallOrThrow(VideoContent{{rates.begin(), rates.end()},
                                ToTime(content.at("buffer")),
                                content.at("fec"),
                                ToTime(content.at("segment"))},
                   flow);
}

/** Sets what must hold before the first node is made. */
Json&
Prepare(Json& run)
{
    Simulator::SetScheduler(ObjectFactory(LeanScheduler::GetTypeId().GetName()));
    RngSeedManager::SetSeed(1);
    RngSeedManager::SetRun(run.at("seed"));
    if (run.contains("captures"))
    {
        GlobalValue::Bind("ChecksumEnabled", BooleanValue(true));
    }
    return run;
}

} // namespace

Experiment::Experiment(Json run)
    : m_run(std::move(run)),
      m_network(Prepare(m_run))
{
    for (const Json& flow : m_run.at("flows"))
    {
        m_flows.push_back(BuildFlow(flow));
    }
    for (const char* key : {"nodes", "wires", "flows"}) // nearly 1 kB for each receiver
    {
        m_run.erase(key);
    }
}

Flow
Experiment::BuildFlow(const Json& flow) const
{
    const std::string name = flow.at("name");
    const Protocol& protocol = Protocol::Get(flow.at("protocol"));
    const Ptr<Node> sender = m_network.GetNode(flow.at("sender"));
    NodeContainer receivers;
    for (const Json& receiver : flow.at("receivers"))
    {
        const Ptr<Node> node = m_network.GetNode(receiver.at("node"));
        const size_t hops = FindPath(sender, node, protocol.IsMulticast()).size();
        if (hops == 0)
        {
            throw RunFault(name,
                           {"",
                            receiver.at("node").dump() +
                                " is unreachable: no path leads to it from " +
                                flow.at("sender").dump()});
        }
        if (hops > MAX_HOPS)
        {
            throw RunFault(name,
                           {"",
                            receiver.at("node").dump() + " is " + std::to_string(hops) +
                                " hops from " + flow.at("sender").dump() + ", and the limit is " +
                                std::to_string(MAX_HOPS) + " hops, the highest TTL"});
        }
        receivers.Add(node);
    }
    Flow installed = MakeHelper(flow, protocol).Install(name, sender, receivers);
    SetTimes(installed, flow);
    ThrowIfFaulty(name, *installed.sender);
    for (const auto& receiver : installed.receivers)
    {
        ThrowIfFaulty(name, *receiver);
    }
    if (flow.contains("content"))
    {
        InstallContent(flow.at("content"), installed);
    }
    return installed;
}

Json
Experiment::Describe() const
{
    std::vector<Json> flows = m_network.DescribePaths(m_flows, ToTime(m_run.at("duration")));
    for (size_t i = 0; i < flows.size(); ++i)
    {
        flows[i]["attributes"] = ReadAttributes(*m_flows[i].sender);
        flows[i]["attributes"].update(ReadAttributes(*m_flows[i].receivers.at(0)));
    }
    return {{"flows", flows}};
}

void
Experiment::Run(std::ostream& answer, const std::function<Json()>& addKeys) const
{
    std::vector<Window> windows;
    for (const Json& window : m_run.at("windows"))
    {
        windows.push_back({ToTime(window.at(0)), ToTime(window.at(1))});
    }
    Recorder recorder(windows);
    for (const Flow& flow : m_flows)
    {
        recorder.Add(flow, m_run.at("sample_size"));
    }
    const NetDeviceContainer& devices = m_network.GetDevices();
    for (uint32_t i = 0; i < devices.GetN(); ++i)
    {
        recorder.Add(devices.Get(i));
    }

    const Time duration = ToTime(m_run.at("duration"));
    ShowProgress(answer, duration);
    Simulator::Stop(duration);
    ChooseLeaves(m_network.GetNodes());
    Simulator::Run();
    if (Simulator::Now() < duration) // the means would count the rest as silence
    {
        throw std::runtime_error("a protocol stopped the run at " +
                                 std::to_string(Simulator::Now().GetSeconds()) + " s");
    }

    WriteCounts(answer, recorder, m_flows, devices);
    Json further = m_network.GetDraws();
    further.update(addKeys());
    for (const auto& [key, value] : further.items())
    {
        answer << ",\"" << key << "\":" << value;
    }
    answer << "}\n";
}

} // namespace ns3::mcc::simulator
