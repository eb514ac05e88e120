// SPDX-License-Identifier: GPL-2.0-only

#include "flow-application.h"

#include "ns3/abort.h"
#include "ns3/uinteger.h"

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
                            MakeTraceSourceAccessor(&FlowApplication::m_sentTrace),
                            "ns3::mcc::FlowApplication::CountCallback")
            .AddTraceSource("Received",
                            "A data packet arrived for the first time: its size and one-way delay.",
                            MakeTraceSourceAccessor(&FlowApplication::m_receivedTrace),
                            "ns3::mcc::FlowApplication::ReceivedCallback")
            .AddTraceSource("Lost",
                            "The protocol believes that this many packets were lost.",
                            MakeTraceSourceAccessor(&FlowApplication::m_lostTrace),
                            "ns3::mcc::FlowApplication::CountCallback")
            .AddTraceSource("Rate",
                            "The subscribed or sending rate changed.",
                            MakeTraceSourceAccessor(&FlowApplication::m_rateTrace),
                            "ns3::mcc::FlowApplication::RateCallback")
            .AddTraceSource("Level",
                            "The number of layers held changed. The base layer counts as 1.",
                            MakeTraceSourceAccessor(&FlowApplication::m_levelTrace),
                            "ns3::mcc::FlowApplication::CountCallback")
            .AddTraceSource("Feedback",
                            "A receiver sent a packet to the sender: its size.",
                            MakeTraceSourceAccessor(&FlowApplication::m_feedbackTrace),
                            "ns3::mcc::FlowApplication::CountCallback")
            .AddTraceSource("Rtt",
                            "The protocol's estimate of the round-trip time.",
                            MakeTraceSourceAccessor(&FlowApplication::m_rttTrace),
                            "ns3::Time::TracedCallback")
            .AddTraceSource("BandwidthEstimate",
                            "The rate that one bunch of packets measured.",
                            MakeTraceSourceAccessor(&FlowApplication::m_bandwidthTrace),
                            "ns3::mcc::FlowApplication::RateCallback")
            .AddTraceSource("LossEstimate",
                            "The protocol's estimate of the loss event rate.",
                            MakeTraceSourceAccessor(&FlowApplication::m_lossEstimateTrace),
                            "ns3::mcc::FlowApplication::ShareCallback")
            .AddTraceSource("Representative",
                            "A packet told a receiver whether it now speaks for its group.",
                            MakeTraceSourceAccessor(&FlowApplication::m_representativeTrace),
                            "ns3::mcc::FlowApplication::RoleCallback")
            .AddTraceSource("Quit",
                            "This end gave up for good before its stop time: the reason.",
                            MakeTraceSourceAccessor(&FlowApplication::m_quitTrace),
                            "ns3::mcc::FlowApplication::ReasonCallback");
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
    // A node initialises an application at the time at which it is added.
    return m_initializedAt.value_or(Simulator::Now()) + m_startTime;
}

Time
FlowApplication::GetEnd() const
{
    const Time origin = m_initializedAt.value_or(Simulator::Now());
    return m_stopTime.IsZero() ? Time::Max() : origin + Min(m_stopTime, Time::Max() - origin);
}

bool
FlowApplication::IsRunning() const
{
    return PeekPointer(m_endpoint) != nullptr;
}

Endpoint&
FlowApplication::GetEndpoint() const
{
    return *m_endpoint;
}

double
FlowApplication::Draw() const
{
    return m_random->GetValue();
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
    Application::DoInitialize();
}

void
FlowApplication::DoDispose()
{
    m_endpoint = nullptr;
    Application::DoDispose();
}

void
FlowApplication::StartApplication()
{
    m_endpoint = EndpointFactory::Of(GetNode())->Open(m_port, [this](const Datagram& datagram) {
        OnDatagram(datagram);
    });
    OnStart();
    CompleteStart();
}

void
FlowApplication::StopApplication()
{
    OnStop();
    CompleteStop();
    m_endpoint->Close();
    m_endpoint = nullptr;
}

} // namespace ns3::mcc
