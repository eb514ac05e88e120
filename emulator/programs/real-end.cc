// SPDX-License-Identifier: GPL-2.0-only

#include "real-end.h"

#include <csignal>
#include <fcntl.h>
#include <fstream>

namespace ns3::mcc::emulator
{

namespace
{

// After SIGTERM.
constexpr int64_t FAREWELL_MS = 100;
constexpr int64_t GRACE_MS = 1000;

constexpr size_t LONGEST_QUOTATION = 200;

std::string
ReadLastLine(const std::string& path)
{
    std::ifstream file(path);
    std::string last;
    for (std::string line; std::getline(file, line);)
    {
        last = line.empty() ? last : line;
    }
    return last.substr(0, LONGEST_QUOTATION);
}

} // namespace

RealEnd::RealEnd(const Flow& flow,
                 EndPlan plan,
                 const EdgeRules& rules,
                 uint16_t mtu,
                 Timekeeping& timekeeping)
    : m_flow(flow),
      m_plan(std::move(plan)),
      m_application(FindEnd(flow, m_plan.receiver)),
      m_host(FindNodesAddress(*m_application), mtu),
      m_edge(*m_application, m_host, rules, timekeeping)
{
}

void
RealEnd::StartOurs(const Words& words, const std::string& request)
{
    auto [ours, theirs] = OpenSocketPair();
    const Descriptor input = OpenText(request);
    Process& process = *m_processes.emplace_back(std::make_shared<Process>(
        Process{m_host.Start(words, {{STDIN_FILENO, input.Get()}, {REPORT_SOCKET, theirs.Get()}}),
                m_flow.protocol}));
    theirs = {};
    if (!m_reports.emplace(std::move(ours), *m_application).AwaitReady())
    {
        Fail(process, ChildProcess::DescribeEnd(process.child.Await()));
    }
}

void
RealEnd::PlanLaunches(const std::string& folder, const std::string& log)
{
    m_folder = folder;
    m_logPath = log;
    m_log = {open(log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666), "write " + log};
    std::optional<Time> lastEnd;
    for (const Launch& launch : m_plan.launches)
    {
        Time lead = MilliSeconds(m_plan.receiver ? LEAD_MS : 0);
        if (m_plan.receiver && lastEnd) // the last process needs time to end
        {
            lead = Min(lead, (launch.from - *lastEnd) / 2);
        }
        lastEnd = launch.to;
        if (launch.from < lead)
        {
            Start(launch);
        }
        else
        {
            Simulator::Schedule(launch.from - lead, [this, &launch] { Start(launch); });
        }
    }
}

void
RealEnd::Start(const Launch& launch)
{
    const auto process = m_processes.emplace_back(std::make_shared<Process>(
        Process{m_host.Start(launch.words,
                             {{STDOUT_FILENO, m_log.Get()}, {STDERR_FILENO, m_log.Get()}},
                             m_folder),
                m_plan.driver.empty() ? launch.words[0] : m_plan.driver}));
    ++m_starts;
    const Time now = Simulator::Now();
    if (m_plan.receiver)
    {
        m_edge.SetGate(NetworkEdge::Gate::HOLDING);
    }
    Simulator::Schedule(launch.from - now, [this] { m_edge.SetGate(NetworkEdge::Gate::OPEN); });
    if (launch.to != Time::Max())
    {
        Simulator::Schedule(launch.to - now, [this, process] { Dismiss(process); });
    }
}

void
RealEnd::Dismiss(const std::shared_ptr<Process>& process)
{
    process->isDismissed = true;
    process->child.Signal(SIGTERM);
    Simulator::Schedule(MilliSeconds(GRACE_MS), [process] { process->child.Signal(SIGKILL); });
    // A program that is slow to end, or a daemon that has slipped away, is not to load the network.
    Simulator::Schedule(MilliSeconds(FAREWELL_MS), [this, starts = m_starts] {
        if (starts == m_starts && !FlowHandle(*m_application).IsRunning())
        {
            m_edge.SetGate(NetworkEdge::Gate::SHUT);
        }
    });
}

void
RealEnd::TellEpoch(Time epoch) const
{
    if (m_reports)
    {
        m_reports->TellEpoch(epoch);
    }
}

void
RealEnd::Watch()
{
    if (m_reports)
    {
        m_reports->TraceWaiting();
    }
    m_processes.remove_if([this](const std::shared_ptr<Process>& process) {
        const auto status = process->child.Poll();
        if (status && !process->isDismissed)
        {
            JudgeEnd(*process, *status);
        }
        return status.has_value();
    });
}

uint64_t
RealEnd::CountUnread() const
{
    return m_plan.isOurs ? 0 : m_host.CountUnread();
}

EndReports::Health
RealEnd::GetHealth() const
{
    return m_reports ? m_reports->GetHealth() : EndReports::Health{};
}

void
RealEnd::JudgeEnd(const Process& process, int status) const
{
    const FlowHandle handle(*m_application);
    const ContentSource* const content = ContentSource::Of(*m_flow.sender);
    const uint64_t size = m_plan.receiver && content != nullptr ? content->outline.fileSize : 0;
    if (status != 0 && (m_plan.isOurs || !HasPeerLeft()))
    {
        Fail(process, ChildProcess::DescribeEnd(status));
    }
    if (status != 0 || size == 0)
    {
        handle.TraceQuit((m_plan.receiver ? "its program " : "its sender's program ") +
                         ChildProcess::DescribeEnd(status));
    }
    else if (m_edge.GetTallies().sendersBytes >= size)
    {
        handle.Retire();
    }
    else
    {
        Fail(process,
             "exited with 0, which says that it has the file, when only " +
                 std::to_string(m_edge.GetTallies().sendersBytes) + " bytes had reached it,");
    }
}

// Many programs take it for an error if their peer goes away.
bool
RealEnd::HasPeerLeft() const
{
    const auto hasLeft = [](const auto& peer) {
        return peer->GetVisits().front().to <= Simulator::Now();
    };
    return m_plan.receiver ? hasLeft(m_flow.sender)
                           : std::any_of(m_flow.receivers.begin(), m_flow.receivers.end(), hasLeft);
}

void
RealEnd::Fail(const Process& process, const std::string& what) const
{
    std::ostringstream text;
    text << "flow " << m_flow.name << ", " << m_plan.GetName() << ": " << process.program << ' '
         << what << " at " << ToSeconds(Simulator::Now()) << " s";
    if (const std::string last = ReadLastLine(m_logPath); !last.empty())
    {
        text << ". It said last: " << last;
    }
    throw std::runtime_error(text.str());
}

} // namespace ns3::mcc::emulator
