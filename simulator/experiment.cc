// SPDX-License-Identifier: GPL-2.0-only

#include "experiment.h"

#include "run-links.h"
#include "run-times.h"

#include "ns3/boolean.h"
#include "ns3/global-value.h"
#include "ns3/layer-plan.h"
#include "ns3/mcc-named-stream.h"
#include "ns3/multicast-helper.h"
#include "ns3/point-to-point-helper.h"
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

} // namespace

Experiment::Experiment(Json run)
    : m_run(std::move(run)),
      m_topology(m_run.at("network") == "fast" ? NetworkKind::FAST : NetworkKind::STANDARD,
                 m_run.at("mtu").get<uint16_t>())
{
    RngSeedManager::SetSeed(1);
    RngSeedManager::SetRun(m_run.at("seed"));
    if (m_run.contains("captures"))
    {
        GlobalValue::Bind("ChecksumEnabled", BooleanValue(true));
    }
    BuildNetwork();
    for (const Json& flow : m_run.at("flows"))
    {
        m_flows.push_back(BuildFlow(flow));
    }
}

void
Experiment::BuildNetwork()
{
    for (const Json& name : m_run.at("nodes"))
    {
        m_topology.AddNode(name);
    }
    LinkReader reader;
    for (const Json& wire : m_run.at("wires"))
    {
        const DuplexLink link = reader.Read(m_run.at("links").at(wire.at(2).get<size_t>()));
        m_devices.Add(m_topology.ConnectDuplex(wire.at(0), wire.at(1), link));
        m_firstRates.push_back(link.forward.rate.GetBitRate());
        m_firstRates.push_back(link.reverse.rate.GetBitRate());
    }
    const Json captures = m_run.value("captures", Json::array());
    for (size_t link = 0; link < captures.size(); ++link)
    {
        // One end sees both directions.
        PointToPointHelper().EnablePcap(captures[link].get<std::string>(),
                                        m_devices.Get(2 * link + 1),
                                        true,
                                        true);
    }
    MulticastHelper multicast;
    multicast.SetAttribute("LeaveLatency", TimeValue(ToTime(m_run.at("leave_latency"))));
    multicast.Install(m_topology.GetNodes());
    for (const Json& name : m_run.at("nodes"))
    {
        MulticastHelper::AssignStreams(m_topology.GetNode(name), NamedStream(name, "multicast"));
    }
}

Flow
Experiment::BuildFlow(const Json& flow) const
{
    const std::string name = flow.at("name");
    const Protocol& protocol = Protocol::Get(flow.at("protocol"));
    const Ptr<Node> sender = m_topology.GetNode(flow.at("sender"));
    NodeContainer receivers;
    for (const Json& receiver : flow.at("receivers"))
    {
        const Ptr<Node> node = m_topology.GetNode(receiver.at("node"));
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
    return installed;
}

Json
Experiment::Describe() const
{
    std::map<Ptr<NetDevice>, uint32_t> hops;
    for (uint32_t i = 0; i < m_devices.GetN(); ++i)
    {
        hops[m_devices.Get(i)] = i;
    }
    Json flows = Json::array();
    for (const Flow& flow : m_flows)
    {
        Json attributes = ReadAttributes(*flow.sender);
        attributes.update(ReadAttributes(*flow.receivers.at(0)));
        std::vector<std::vector<uint32_t>> paths;
        for (const Path& path : flow.paths)
        {
            paths.emplace_back();
            for (const Hop& hop : path)
            {
                paths.back().push_back(hops.at(hop.from));
            }
        }
        flows.push_back({{"attributes", attributes}, {"paths", paths}});
    }
    return {{"flows", flows}};
}

void
Experiment::Run(std::ostream& answer) const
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
    for (uint32_t i = 0; i < m_devices.GetN(); ++i)
    {
        recorder.Add(m_devices.Get(i));
    }

    const Time duration = ToTime(m_run.at("duration"));
    ShowProgress(answer, duration);
    Simulator::Stop(duration);
    Simulator::Run();
    if (Simulator::Now() < duration) // the means would count the rest as silence
    {
        throw std::runtime_error("a protocol stopped the run at " +
                                 std::to_string(Simulator::Now().GetSeconds()) + " s");
    }

    WriteCounts(answer, recorder, m_flows, m_devices);
    answer << R"(,"first_rates":)" << Json(m_firstRates) << "}\n";
}

} // namespace ns3::mcc::simulator
