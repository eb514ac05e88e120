// SPDX-License-Identifier: GPL-2.0-only

#include "program-report.h"

#include "record-json.h"

#include "ns3/channel.h"
#include "ns3/ipv4.h"
#include "ns3/link-hardware.h"
#include "ns3/names.h"
#include "ns3/rng-seed-manager.h"

#include <cstdlib>
#include <iostream>

namespace ns3::mcc
{

namespace
{

bool
IsAsked()
{
    return std::getenv("MCC_REPORT") != nullptr;
}

std::string
NameNode(Ptr<Node> node)
{
    const std::string name = Names::FindName(node);
    return QuoteJson(name.empty() ? "node" + std::to_string(node->GetId()) : name);
}

/** From the device or its channel, in JSON. */
std::string
DescribeDelay(Ptr<NetDevice> device)
{
    TimeValue delay;
    const bool isKnown =
        device->GetAttributeFailSafe("Delay", delay) ||
        (device->GetChannel() && device->GetChannel()->GetAttributeFailSafe("Delay", delay));
    return isKnown ? std::to_string(delay.Get().GetNanoSeconds()) : "null";
}

std::string
ListAttributes(const FlowApplication& application)
{
    std::vector<std::string> pairs;
    for (TypeId type = application.GetInstanceTypeId(); type != Application::GetTypeId();
         type = type.GetParent())
    {
        for (size_t i = 0; i < type.GetAttributeN(); ++i)
        {
            const TypeId::AttributeInformation attribute = type.GetAttribute(i);
            const Ptr<AttributeValue> value = attribute.checker->Create();
            if (application.GetAttributeFailSafe(attribute.name, *value))
            {
                pairs.push_back('[' + QuoteJson(attribute.name) + ',' +
                                QuoteJson(value->SerializeToString(attribute.checker)) + ']');
            }
        }
    }
    return ListJson(pairs, [](const std::string& pair) { return pair; });
}

} // namespace

std::vector<Window>
ProgramReport::AddWholeRun(std::vector<Window> windows)
{
    if (IsAsked() && !windows.empty())
    {
        const auto endsSooner = [](const Window& one, const Window& other) {
            return one.to < other.to;
        };
        windows.push_back(
            {Time(), std::max_element(windows.begin(), windows.end(), endsSooner)->to, "all"});
    }
    return windows;
}

std::unique_ptr<ProgramReport>
ProgramReport::MakeIfAsked(Recorder& recorder, const std::vector<Window>& windows)
{
    static int recorders = 0;
    NS_ABORT_MSG_IF(IsAsked() && (++recorders > 1 || windows.empty()),
                    "mcc run --program needs one Recorder, with at least one window");
    return IsAsked() ? std::make_unique<ProgramReport>(recorder, windows) : nullptr;
}

ProgramReport::ProgramReport(Recorder& recorder, const std::vector<Window>& windows)
    : m_recorder(recorder),
      m_windows(windows)
{
    const Time left = windows.back().to - Simulator::Now();
    ShowProgress(std::cout, left);
    m_end.Set(left - TimeStep(1)); // just before a Simulator::Stop at that time
}

void
ProgramReport::Add(const Flow& flow, size_t sampleSize)
{
    m_flows.push_back(flow);
    m_sampleSize = std::max(m_sampleSize, sampleSize);
    for (const Path& path : flow.paths)
    {
        for (const Hop& hop : path)
        {
            uint64_t& rate = m_rates.at(NumberHop(hop));
            rate = rate == FindRate(hop.from) ? rate : 0;
        }
    }
}

size_t
ProgramReport::NumberHop(const Hop& hop)
{
    const auto [known, isNew] =
        m_hops.try_emplace({PeekPointer(hop.from), PeekPointer(hop.to)}, m_devices.GetN());
    if (isNew)
    {
        m_hops[{PeekPointer(hop.to), PeekPointer(hop.from)}] = known->second + 1;
        for (const auto& device : {hop.from, hop.to})
        {
            m_devices.Add(device);
            m_rates.push_back(FindRate(device));
            m_recorder.Add(device);
        }
    }
    return known->second;
}

void
ProgramReport::Write()
{
    std::vector<std::string> links;
    for (size_t forward = 0; forward < m_devices.GetN(); forward += 2)
    {
        links.push_back(DescribeLink(forward));
    }
    const auto describeWindow = [](const Window& window) {
        return '[' + QuoteJson(window.name) + ',' + std::to_string(window.from.GetNanoSeconds()) +
               ',' + std::to_string(window.to.GetNanoSeconds()) + ']';
    };
    std::ostringstream text; // the program may have set formats on std::cout
    WriteCounts(text, m_recorder, m_flows, m_devices);
    text << R"(,"program":{"run":)" << RngSeedManager::GetRun() << R"(,"sample_size":)"
         << m_sampleSize << R"(,"windows":)" << ListJson(m_windows, describeWindow)
         << R"(,"links":)" << ListJson(links, [](const std::string& link) { return link; })
         << R"(,"flows":)"
         << ListJson(m_flows, [this](const Flow& flow) { return DescribeFlow(flow); }) << "}}";
    std::cout << '\n' << text.str() << '\n' << std::flush;
}

std::string
ProgramReport::DescribeFlow(const Flow& flow)
{
    const auto listHops = [this](const Path& path) {
        return ListJson(path, [this](const Hop& hop) { return std::to_string(NumberHop(hop)); });
    };
    std::ostringstream text;
    text << R"({"name":)" << QuoteJson(flow.name) << R"(,"protocol":)" << QuoteJson(flow.protocol)
         << R"(,"kind":)" << QuoteJson(Protocol::Get(flow.protocol).GetKindName()) << R"(,"fast":)"
         << (flow.sender->GetNode()->GetObject<Ipv4>() ? "false" : "true") << R"(,"attributes":[)"
         << ListAttributes(*flow.sender) << ',' << ListAttributes(*flow.receivers.at(0))
         << R"(],"paths":)" << ListJson(flow.paths, listHops) << '}';
    return text.str();
}

std::string
ProgramReport::DescribeLink(size_t forward) const
{
    const Hop hop{m_devices.Get(forward), m_devices.Get(forward + 1)};
    const bool isCounted = LinkHardware::Of(hop.from->GetNode()).TellsAllDrops(hop);
    std::ostringstream text;
    text << R"({"from":)" << NameNode(hop.from->GetNode()) << R"(,"to":)"
         << NameNode(hop.to->GetNode()) << R"(,"counted":)" << (isCounted ? "true" : "false")
         << R"(,"forward":)" << DescribeDirection(forward) << R"(,"reverse":)"
         << DescribeDirection(forward + 1) << '}';
    return text.str();
}

std::string
ProgramReport::DescribeDirection(size_t hop) const
{
    const Ptr<NetDevice> device = m_devices.Get(hop);
    const bool hasOneRate =
        m_rates[hop] > 0 && m_rates[hop] == FindRate(device) && !HidesItsRate(*device);
    std::ostringstream text;
    text << R"({"rate":)" << (hasOneRate ? std::to_string(m_rates[hop]) : "null") << R"(,"delay":)"
         << DescribeDelay(device) << R"(,"queue":)"
         << QuoteJson(LinkHardware::Of(device->GetNode()).DescribeQueue(device)) << '}';
    return text.str();
}

} // namespace ns3::mcc
