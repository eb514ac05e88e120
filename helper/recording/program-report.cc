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
            uint64_t& rate = m_linkRates.at(NumberHop(hop) / 2);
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
        m_linkRates.push_back(FindRate(hop.from));
        for (const auto& device : {hop.from, hop.to})
        {
            m_devices.Add(device);
            m_recorder.Add(device);
        }
    }
    return known->second;
}

void
ProgramReport::Write()
{
    std::vector<std::string> links;
    for (size_t i = 0; i < m_linkRates.size(); ++i)
    {
        m_linkRates[i] = m_linkRates[i] == FindRate(m_devices.Get(2 * i)) ? m_linkRates[i] : 0;
        links.push_back(DescribeLink(i));
    }
    const auto describeWindow = [](const Window& window) {
        return '[' + QuoteJson(window.name) + ',' + std::to_string(window.from.GetNanoSeconds()) +
               ',' + std::to_string(window.to.GetNanoSeconds()) + ']';
    };
    std::ostringstream text; // the program may have set formats on std::cout
    WriteCounts(text, m_recorder, m_flows, m_devices, m_linkRates);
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
ProgramReport::DescribeLink(size_t link) const
{
    const Hop hop{m_devices.Get(2 * link), m_devices.Get(2 * link + 1)};
    const LinkHardware& hardware = LinkHardware::Of(hop.from->GetNode());
    TimeValue delay(TimeStep(-1));
    if (!hop.from->GetAttributeFailSafe("Delay", delay) && hop.from->GetChannel())
    {
        hop.from->GetChannel()->GetAttributeFailSafe("Delay", delay);
    }
    std::ostringstream text;
    text << R"({"from":)" << NameNode(hop.from->GetNode()) << R"(,"to":)"
         << NameNode(hop.to->GetNode()) << R"(,"delay":)" << delay.Get().GetNanoSeconds()
         << R"(,"counted":)" << (hardware.TellsAllDrops(hop) ? "true" : "false") << R"(,"queue":)"
         << QuoteJson(hardware.DescribeQueue(hop.from)) << R"(,"reverse_queue":)"
         << QuoteJson(hardware.DescribeQueue(hop.to)) << '}';
    return text.str();
}

} // namespace ns3::mcc
