// SPDX-License-Identifier: GPL-2.0-only

#include "socket-end.h"

#include "ns3/mcc-scheduler.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>

namespace ns3::mcc::emulator
{

namespace
{

/** The simulator does not tell when its next event is, but its event list does. */
class OpenScheduler : public LeanScheduler
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("ns3::mcc::OpenScheduler")
                                      .SetParent<LeanScheduler>()
                                      .AddConstructor<OpenScheduler>();
        return tid;
    }

    OpenScheduler()
    {
        present = this;
    }

    static Time FindNextTime()
    {
        return present->IsEmpty() ? Time::Max() : TimeStep(present->PeekNext().key.m_ts);
    }

    static inline const OpenScheduler* present{nullptr};
};

/** Each channel takes a socket. */
void
AllowManySockets()
{
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

} // namespace

Ptr<FlowApplication>
FindEnd(const Flow& flow, std::optional<size_t> receiver)
{
    return receiver ? Ptr<FlowApplication>(flow.receivers.at(*receiver))
                    : Ptr<FlowApplication>(flow.sender);
}

Ipv4Address
FindNodesAddress(const FlowApplication& end)
{
    return EndpointFactory::Of(end.GetNode())->GetAddress();
}

SocketEnd::SocketEnd(Json run,
                     size_t flow,
                     std::optional<size_t> receiver,
                     SocketHost::Settings settings)
    : m_experiment(std::move(run)),
      m_application(FindEnd(m_experiment.GetFlows().at(flow), receiver)),
      m_host(CreateObject<SocketHost>(std::move(settings)))
{
    for (const Flow& each : m_experiment.GetFlows())
    {
        FlowHandle(*each.sender).SetStandIn(&m_nobody);
        for (const auto& other : each.receivers)
        {
            FlowHandle(*other).SetStandIn(&m_nobody);
        }
    }
    FlowHandle(*m_application).SetStandIn(nullptr);
    const auto node = CreateObject<Node>();
    node->AggregateObject(m_host);
    node->AddApplication(m_application);
    Simulator::SetScheduler(ObjectFactory(OpenScheduler::GetTypeId().GetName()));
    AllowManySockets();
}

// Datagrams become events at the kernel's timestamps, so they keep their order among the timers
// however late this process wakes.
void
SocketEnd::Run(Time epoch, const std::function<bool()>& isDone)
{
    prctl(PR_SET_TIMERSLACK, 1);
    const auto readClock = [epoch] { return ReadClock(CLOCK_MONOTONIC) - epoch; };
    while (!isDone())
    {
        pollfd socket{m_host->GetSocket(), POLLIN, 0};
        const timespec wait = ToTimespec(Max(OpenScheduler::FindNextTime() - readClock(), Time()));
        ppoll(&socket, 1, &wait, nullptr);
        const Time now = readClock();
        m_host->ScheduleArrivals(epoch);
        if (const Time next = OpenScheduler::FindNextTime(); next <= now)
        {
            m_lateness.Add(now - next);
        }
        Simulator::Stop(now - Simulator::Now());
        Simulator::Run();
    }
}

} // namespace ns3::mcc::emulator
