// SPDX-License-Identifier: GPL-2.0-only

#include "run-network.h"

#include "ns3/mcc-named-stream.h"
#include "ns3/multicast-helper.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/route-mover.h"

namespace ns3::mcc::simulator
{

RunNetwork::RunNetwork(Json& run)
    : Topology(run.at("network") == "fast" ? NetworkKind::FAST : NetworkKind::STANDARD,
               run.at("mtu").get<uint16_t>())
{
    SetRouting(run.value("routing", "hops") == "delay" ? Routing::DELAY : Routing::HOPS);
    if (run.contains("reroute_after"))
    {
        SetRerouteDelay(ToTime(run.at("reroute_after")));
    }
    for (const Json& name : run.at("nodes"))
    {
        AddNode(name);
    }
    AddWires(run);
    Capture(run.value("captures", Json::array()));
    MulticastHelper multicast;
    multicast.SetAttribute("LeaveLatency", TimeValue(ToTime(run.at("leave_latency"))));
    multicast.Install(GetNodes());
    for (const Json& name : run.at("nodes"))
    {
        MulticastHelper::AssignStreams(GetNode(name), NamedStream(name, "multicast"));
    }
}

const NetDeviceContainer&
RunNetwork::GetDevices() const
{
    return m_devices;
}

const Json&
RunNetwork::GetDraws() const
{
    return m_draws;
}

std::vector<Json>
RunNetwork::DescribePaths(const std::vector<Flow>& flows, Time end) const
{
    std::map<Ptr<NetDevice>, uint32_t> numbers; // a shared medium has that of its first wire
    for (uint32_t i = 0; i < m_devices.GetN(); ++i)
    {
        numbers.emplace(m_devices.Get(i), i);
    }
    const auto describe = [&numbers](const Path& path) {
        Json hops = Json::array();
        for (const Hop& hop : path)
        {
            hops.push_back(numbers.at(hop.from));
        }
        return hops;
    };
    std::vector<Json> answer;
    std::vector<std::vector<Path>> present;
    for (const Flow& flow : flows)
    {
        answer.push_back({{"paths", Json::array()}, {"moves", Json::array()}});
        for (const Path& path : present.emplace_back(flow.paths))
        {
            answer.back()["paths"].push_back(describe(path));
        }
    }
    GetRouteMover().Preview(end, [&](Time at) {
        for (size_t i = 0; i < flows.size(); ++i)
        {
            const FlowSender& sender = *flows[i].sender;
            for (size_t k = 0; k < present[i].size(); ++k)
            {
                const Path path = FindPath(sender.GetNode(),
                                           flows[i].receivers[k]->GetNode(),
                                           sender.GetDestination().IsMulticast());
                if (std::exchange(present[i][k], path) != path)
                {
                    answer[i]["moves"].push_back({at.GetNanoSeconds(), k, describe(path)});
                }
            }
        }
    });
    return answer;
}

void
RunNetwork::AddWires(Json& run)
{
    LinkReader reader(run);
    const Json& wires = run.at("wires");
    for (size_t next = 0; next < wires.size(); next = m_devices.GetN() / 2)
    {
        const Json& link = run.at("links").at(wires[next].at(2).get<size_t>());
        if (link.at("forward").contains("medium"))
        {
            AddMedium(wires, next, link.at("forward").at("medium"), reader);
        }
        else
        {
            m_devices.Add(ConnectDuplex(wires[next].at(0), wires[next].at(1), reader.ReadNext()));
        }
    }
    m_draws = reader.GetDraws();
}

void
RunNetwork::AddMedium(const Json& wires, size_t first, const Json& medium, LinkReader& reader)
{
    const Json& router = wires[first].at(0);
    std::vector<std::string> hosts;
    std::vector<LinkDirection> ways;
    for (size_t next = first; next < wires.size() && wires[next].at(0) == router; ++next)
    {
        hosts.push_back(wires[next].at(1));
        ways.push_back(reader.ReadNext().forward);
    }
    SharedMedium shared;
    if (medium.at("kind") == "wifi")
    {
        shared =
            {SharedMedium::Kind::WIFI, 0, 0, medium.at("standard"), ways[0].rate, ways[0].limit};
    }
    const NetDeviceContainer devices = ShareWays(router, hosts, shared, ways);
    for (uint32_t i = 1; i < devices.GetN(); ++i)
    {
        m_devices.Add(devices.Get(0));
        m_devices.Add(devices.Get(i));
    }
}

void
RunNetwork::Capture(const Json& paths) const
{
    for (const Json& wireAndPath : paths)
    {
        // One end sees both directions.
        PointToPointHelper().EnablePcap(wireAndPath.at(1).get<std::string>(),
                                        m_devices.Get(2 * wireAndPath.at(0).get<uint32_t>() + 1),
                                        true,
                                        true);
    }
}

} // namespace ns3::mcc::simulator
