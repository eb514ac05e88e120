// SPDX-License-Identifier: GPL-2.0-only

#include "flow-application.h"

#include "ns3/abort.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <iostream>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(FlowApplication);

TypeId
FlowApplication::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::FlowApplication")
            .SetParent<Application>()
            .SetGroupName("Mcc")
            .AddAttribute("Port",
                          "The UDP port of both ends.",
                          UintegerValue(50000),
                          MakeUintegerAccessor(&FlowApplication::m_port),
                          MakeUintegerChecker<uint16_t>(1))
            .AddTraceSource("Sent",
                            "A data packet was sent: its size.",
                            MakeLeanTraceAccessor(&FlowApplication::m_sentTrace),
                            "ns3::mcc::FlowApplication::CountCallback")
            .AddTraceSource("Received",
                            "A data packet arrived for the first time: its size and one-way delay.",
                            MakeLeanTraceAccessor(&FlowApplication::m_receivedTrace),
                            "ns3::mcc::FlowApplication::ReceivedCallback")
            .AddTraceSource("Lost",
                            "The protocol believes that this many packets were lost.",
                            MakeLeanTraceAccessor(&FlowApplication::m_lostTrace),
                            "ns3::mcc::FlowApplication::CountCallback")
            .AddTraceSource("Rate",
                            "The subscribed or sending rate changed.",
                            MakeLeanTraceAccessor(&FlowApplication::m_rateTrace),
                            "ns3::mcc::FlowApplication::RateCallback")
            .AddTraceSource("Level",
                            "The number of layers held changed. The base layer counts as 1.",
                            MakeLeanTraceAccessor(&FlowApplication::m_levelTrace),
                            "ns3::mcc::FlowApplication::CountCallback")
            .AddTraceSource("Feedback",
                            "A receiver sent a packet to the sender: its size.",
                            MakeLeanTraceAccessor(&FlowApplication::m_feedbackTrace),
                            "ns3::mcc::FlowApplication::CountCallback")
            .AddTraceSource("Rtt",
                            "The protocol's estimate of the round-trip time.",
                            MakeLeanTraceAccessor(&FlowApplication::m_rttTrace),
                            "ns3::Time::TracedCallback")
            .AddTraceSource("BandwidthEstimate",
                            "The rate that one bunch of packets measured.",
                            MakeLeanTraceAccessor(&FlowApplication::m_bandwidthTrace),
                            "ns3::mcc::FlowApplication::RateCallback")
            .AddTraceSource("LossEstimate",
                            "The protocol's estimate of the loss event rate.",
                            MakeLeanTraceAccessor(&FlowApplication::m_lossEstimateTrace),
                            "ns3::mcc::FlowApplication::ShareCallback")
            .AddTraceSource("Representative",
                            "A packet told a receiver whether it now speaks for its group.",
                            MakeLeanTraceAccessor(&FlowApplication::m_representativeTrace),
                            "ns3::mcc::FlowApplication::RoleCallback")
            .AddTraceSource("Quit",
                            "This end gave up for the rest of its visit: the reason.",
                            MakeLeanTraceAccessor(&FlowApplication::m_quitTrace),
                            "ns3::mcc::FlowApplication::ReasonCallback")
            .AddTraceSource("Visit",
                            "It is about to start (true), or has stopped (false).",
                            MakeLeanTraceAccessor(&FlowApplication::m_visitTrace),
                            "ns3::mcc::FlowApplication::VisitCallback")
            .AddTraceSource("Metric",
                            "One of its own counters or gauges was given a value.",
                            MakeLeanTraceAccessor(&FlowApplication::m_metricTrace),
                            "ns3::mcc::FlowApplication::MetricCallback");
    return tid;
}

int64_t
FlowApplication::AssignStreams(int64_t stream)
{
    m_random->SetStream(stream);
    return 1;
}

std::optional<AttributeFault>
FlowApplication::FindFault() const
{
    if (!m_stopTime.IsZero() && m_stopTime <= m_startTime)
    {
        return AttributeFault{"StopTime", "it must be later than the start"};
    }
    if (!m_returns.empty() && m_returns.front().from < GetFirstVisit().to)
    {
        return AttributeFault{"StopTime", "it must be set, and no later than the next visit"};
    }
    return {};
}

uint16_t
FlowApplication::GetPort() const
{
    return m_port;
}

Time
FlowApplication::GetBegin() const
{
    return GetFirstVisit().from;
}

Time
FlowApplication::GetEnd() const
{
    return Min(m_returns.empty() ? GetFirstVisit().to : m_returns.back().to, m_retiredAt);
}

std::vector<FlowVisit>
FlowApplication::GetVisits() const
{
    std::vector<FlowVisit> visits{GetFirstVisit()};
    std::copy_if(m_returns.begin(),
                 m_returns.end(),
                 std::back_inserter(visits),
                 [this](const FlowVisit& visit) { return visit.from < m_retiredAt; });
    visits.back().to = Min(visits.back().to, m_retiredAt);
    return visits;
}

FlowVisit
FlowApplication::GetFirstVisit() const
{
    // A node initialises an application at the time at which it is added.
    const Time origin = m_givenTimes ? m_initializedAt : Simulator::Now();
    const auto [start, stop] = m_givenTimes.value_or(FlowVisit{m_startTime, m_stopTime});
    return {origin + start, stop.IsZero() ? Time::Max() : origin + Min(stop, Time::Max() - origin)};
}

void
FlowApplication::SetClock(Ptr<const HostClock> clock)
{
    m_ownClock = clock;
}

const std::vector<const MetricDefinition*>&
FlowApplication::GetMetrics() const
{
    return m_metrics;
}

bool
FlowApplication::IsInVisit(uint32_t visit) const
{
    return IsRunning() && visit == m_endedVisits;
}

bool
FlowApplication::IsRunning() const
{
    return PeekPointer(m_endpoint) != nullptr;
}

Time
FlowApplication::GetVisitEnd() const
{
    const size_t visit = std::min<size_t>(m_endedVisits, m_returns.size());
    return visit == 0 ? GetFirstVisit().to : m_returns[visit - 1].to;
}

Endpoint&
FlowApplication::GetEndpoint() const
{
    return *m_endpoint;
}

void
FlowApplication::MoveToPort(uint16_t port)
{
    m_endpoint->Close();
    OpenEndpoint(port);
}

double
FlowApplication::Draw() const
{
    return m_random->GetValue();
}

Time
FlowApplication::Now() const
{
    return m_clock ? m_clock->Read(Max(Simulator::Now(), m_lastStamp)) : Simulator::Now();
}

Time
FlowApplication::Stamp(Time simulated)
{
    if (!m_clock)
    {
        return simulated;
    }
    m_lastStamp = Max(simulated + m_clock->DrawStampDelay(), m_lastStamp);
    return m_clock->Read(m_lastStamp);
}

Time
FlowApplication::ToSimulatedDelay(Time delay) const
{
    if (!m_clock)
    {
        return Max(delay, Time());
    }
    const Time lead = Max(m_lastStamp - Simulator::Now(), Time());
    return Max(lead + m_clock->ToSimulated(delay), Time());
}

uint32_t
FlowApplication::GetOverhead() const
{
    return m_overhead;
}

void
FlowApplication::DoInitialize()
{
    if (const auto fault = FindFault())
    {
        NS_FATAL_ERROR(GetInstanceTypeId().GetName()
                       << "::" << fault->attribute << ": " << fault->cause);
    }
    m_initializedAt = Simulator::Now();
    m_givenTimes = {m_startTime, m_stopTime};
    Application::DoInitialize();
    for (const FlowVisit& visit : m_returns)
    {
        PlanReturn(visit);
    }
}

void
FlowApplication::PlanReturn(const FlowVisit& visit)
{
    const auto plan = [this](Time time, void (FlowApplication::*action)()) {
        Simulator::ScheduleWithContext(GetNode()->GetId(), time - Simulator::Now(), action, this);
    };
    plan(visit.from, &FlowApplication::StartApplication);
    if (visit.to != Time::Max())
    {
        plan(visit.to, &FlowApplication::StopApplication);
    }
}

void
FlowApplication::Retire()
{
    // A moment later, so that the packet at hand is handled, and belongs to the visit.
    m_retiredAt = Min(m_retiredAt, Simulator::Now() + TimeStep(1));
    Simulator::ScheduleWithContext(GetNode()->GetId(),
                                   TimeStep(1),
                                   &FlowApplication::StopApplication,
                                   this);
}

void
FlowApplication::DoDispose()
{
    if (m_givenTimes && (m_givenTimes->from != m_startTime || m_givenTimes->to != m_stopTime))
    {
        std::cerr << "warning: the StartTime or StopTime of a " << GetInstanceTypeId().GetName()
                  << " was set after ns-3 had read it, and had no effect. A receiver comes back "
                     "through AddVisit.\n";
    }
    m_endpoint = nullptr;
    m_clock = nullptr;
    m_ownClock = nullptr;
    Application::DoDispose();
}

void
FlowApplication::OpenEndpoint(uint16_t port)
{
    m_openPort = port;
    const Endpoint::Receiver take = [this](const Datagram& datagram) { OnDatagram(datagram); };
    const Endpoint::Receiver ignore = [](const Datagram&) {};
    m_endpoint = EndpointFactory::Of(GetNode())->Open(port, m_standIn == nullptr ? take : ignore);
    m_overhead = m_endpoint->GetOverhead();
}

void
FlowApplication::StartApplication()
{
    if (Simulator::Now() >= m_retiredAt)
    {
        return;
    }
    m_clock = m_ownClock ? m_ownClock : Ptr<const HostClock>(GetNode()->GetObject<HostClock>());
    OpenEndpoint(m_port);
    m_visitTrace(true);
    if (m_standIn == nullptr)
    {
        OnStart();
        CompleteStart();
    }
}

void
FlowApplication::StopApplication()
{
    if (!IsRunning())
    {
        return;
    }
    if (m_standIn == nullptr)
    {
        OnStop();
        CompleteStop();
    }
    m_endpoint->Close();
    m_endpoint = nullptr;
    ++m_endedVisits;
    m_visitTrace(false);
}

} // namespace ns3::mcc
