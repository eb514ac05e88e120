// SPDX-License-Identifier: GPL-2.0-only

#include "end-plan.h"

#include "command-protocol.h"
#include "system/real-host.h"

#include "ns3/receivers-behind.h"
#include "ns3/record-periods.h"

#include <boost/algorithm/string.hpp>

namespace ns3::mcc::emulator
{

namespace
{

using simulator::RunFault;

/** A small program of ours, around somebody else's implementation of a protocol. */
struct Driver
{
    std::string program;
    std::string title;
    /** It is given their values, after its role, its peer and the words that all drivers get. */
    std::vector<std::string> attributes;
    /** Whether the sender needs a process for each receiver. */
    bool isUnicast;
};

const Driver KERNEL_TCP{"mcc-kernel-tcp", "the kernel's TCP", {"LinuxControl", "UseEcn"}, true};
const Driver LIBNORM{
    "mcc-libnorm",
    "libnorm",
    {"MaxRate", "BlockLength", "ParityPackets", "InitialRtt", "BackoffRtts", "GroupSize"},
    false};

class Caster
{
  public:
    Caster(const Flow& flow, const Json& written)
        : m_flow(flow),
          m_written(written),
          m_real(written.at("real")),
          m_isWhole(m_real.at("ends").size() == 1 + flow.receivers.size()),
          m_attributes(simulator::ReadAttributes(*flow.sender)),
          m_driver(FindDriver())
    {
    }

    FlowCast Cast() const
    {
        FlowCast cast{{}, m_flow.sender->GetPacketSize()};
        for (const Json& end : m_real.at("ends"))
        {
            cast.ends.push_back(Plan(end.is_null() ? std::nullopt : std::optional<size_t>(end)));
            if (end.is_null() && m_real.contains("sender"))
            {
                cast.leastDataBytes = 0;
            }
        }
        if (m_driver == &KERNEL_TCP)
        {
            cast.leastDataBytes = LARGEST_EMPTY_SEGMENT + 1;
        }
        const bool isOurs = std::all_of(cast.ends.begin(), cast.ends.end(), [](const auto& end) {
            return end.isOurs;
        });
        cast.isTunnelled = m_isWhole && !isOurs;
        CheckFlow(isOurs);
        return cast;
    }

  private:
    [[noreturn]] void Refuse(const std::string& key, const std::string& cause) const
    {
        throw RunFault(m_flow.name, {key, cause});
    }

    const Driver* FindDriver() const
    {
        if (m_real.contains("driver") && m_flow.protocol != "norm")
        {
            Refuse("driver", "libnorm can stand in for norm, but not for " + m_flow.protocol);
        }
        return m_real.contains("driver")               ? &LIBNORM
               : m_attributes.contains("LinuxControl") ? &KERNEL_TCP
                                                       : nullptr;
    }

    bool Carries(const std::string& kind) const
    {
        return m_written.contains("content") && m_written["content"].at("kind") == kind;
    }

    void CheckFlow(bool isOurs) const
    {
        const Protocol& protocol = Protocol::Get(m_flow.protocol);
        if (protocol.needsSockets)
        {
            Refuse("protocol",
                   protocol.name + " is ns-3's own TCP, which cannot be real. The kernel's is "
                                   "linux-cubic, linux-reno or linux-bbr");
        }
        if (!m_isWhole && (m_driver == &KERNEL_TCP || protocol.name == COMMAND_PROTOCOL))
        {
            Refuse("protocol",
                   "no simulated end can talk to a real one of " + protocol.name +
                       ", so --real must name the whole flow");
        }
        if (const uint32_t size = m_flow.sender->GetPacketSize();
            m_driver == &KERNEL_TCP &&
            (size < 130 || size > 32809)) // TCP_MAXSEG takes 88 to 32,767
        {
            Refuse("packet_size", "the kernel's TCP needs packets of 130 to 32,809 bytes");
        }
        if (m_attributes.value("WebArrivals", 0.0) > 0)
        {
            Refuse("web", "a real flow cannot carry web transfers");
        }
        if (Carries("video") && (!isOurs || !protocol.IsMulticast()))
        {
            Refuse("content", "of real flows, only mcc's own multicast protocols carry a video");
        }
    }

    EndPlan Plan(std::optional<size_t> receiver) const
    {
        const char* const role = receiver ? "receiver" : "sender";
        if (!m_real.contains(role) && m_driver == nullptr)
        {
            return {receiver};
        }
        const Ptr<FlowApplication> end = FindEnd(m_flow, receiver);
        if (receiver && m_written.contains("clock"))
        {
            Refuse("clock", "another program has the machine's own clock");
        }
        if (const auto selfish = m_written.value("selfish", std::vector<size_t>());
            std::find(selfish.begin(), selfish.end(), receiver) != selfish.end())
        {
            Refuse("selfish", "another program cannot be made to cheat");
        }
        if (Carries("file") && end->GetVisits().size() > 1)
        {
            Refuse("content", "another program cannot take up a file again on a later visit");
        }
        EndPlan plan{receiver, false};
        if (m_real.contains(role))
        {
            AddLaunches(plan, *end, FillIn(m_real[role], *end));
            return plan;
        }
        plan.driver = m_driver->program;
        CheckAttributes(*end);
        if (receiver || !m_driver->isUnicast)
        {
            AddLaunches(plan, *end, ListWords(role, ToText(FindNodesAddress(*m_flow.sender))));
            return plan;
        }
        for (const auto& peer : m_flow.receivers)
        {
            AddLaunches(plan, *peer, ListWords(role, ToText(FindNodesAddress(*peer))));
        }
        return plan;
    }

    /** For each visit of @p visitor. A sender's are cut to the time in which it runs. */
    void AddLaunches(EndPlan& plan, const FlowApplication& visitor, const Words& words) const
    {
        const Window bounds = plan.receiver
                                  ? Window{Time(), Time::Max()}
                                  : Window{m_flow.sender->GetBegin(), m_flow.sender->GetEnd()};
        for (const auto& [from, to] : visitor.GetVisits())
        {
            if (const Window span = Intersect({from, to}, bounds); span.from < span.to)
            {
                plan.launches.push_back({words, span.from, span.to});
            }
        }
    }

    /** The results would not be those of the scenario if a driver passed over an attribute. */
    void CheckAttributes(const FlowApplication& end) const
    {
        const Json defaults = simulator::DescribeAttributes(Protocol::Get(m_flow.protocol));
        const Json values = simulator::ReadAttributes(end);
        const auto& followed = m_driver->attributes;
        for (const auto& [name, value] : values.items())
        {
            if (value != defaults.at(name).at("default") && name != "PacketSize" &&
                name != "SendJitter" && !boost::starts_with(name, "Web") &&
                std::count(followed.begin(), followed.end(), name) == 0)
            {
                Refuse(name, m_driver->title + " cannot be given this setting");
            }
        }
    }

    std::string FindFileSize() const
    {
        return Carries("file") ? m_written["content"].at("size").dump() : "0";
    }

    Words ListWords(const std::string& role, const std::string& peer) const
    {
        Words words{FindSibling(m_driver->program),
                    role,
                    peer,
                    ToText(m_flow.sender->GetDestination()),
                    std::to_string(m_flow.sender->GetPort()),
                    std::to_string(m_flow.sender->GetPacketSize()),
                    FindFileSize(),
                    m_isWhole ? "whole" : "mixed"};
        for (const std::string& name : m_driver->attributes)
        {
            const Json& value = m_attributes.at(name);
            words.push_back(value.is_string() ? value.get<std::string>() : value.dump());
        }
        return words;
    }

    Words FillIn(Words words, const FlowApplication& end) const
    {
        const std::map<std::string, std::string> values{
            {"{group}", ToText(m_flow.sender->GetDestination())},
            {"{source}", ToText(FindNodesAddress(*m_flow.sender))},
            {"{address}", ToText(FindNodesAddress(end))},
            {"{receiver}", ToText(FindNodesAddress(*m_flow.receivers.at(0)))},
            {"{interface}", RealHost::INTERFACE},
            {"{port}", std::to_string(end.GetPort())},
            {"{size}", FindFileSize()}};
        for (std::string& word : words)
        {
            for (const auto& [blank, value] : values)
            {
                boost::replace_all(word, blank, value);
            }
        }
        return words;
    }

    const Flow& m_flow;
    const Json& m_written;
    const Json& m_real;
    bool m_isWhole;          //!< whether all ends are real
    const Json m_attributes; //!< the sender's
    const Driver* m_driver;
};

} // namespace

FlowCast
CastFlow(const Flow& flow, const Json& written)
{
    return written.contains("real") ? Caster(flow, written).Cast() : FlowCast{};
}

} // namespace ns3::mcc::emulator
