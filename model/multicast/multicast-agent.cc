// SPDX-License-Identifier: GPL-2.0-only

#include "multicast-agent.h"

#include "ns3/mcc-wire.h"
#include "ns3/uinteger.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(MulticastAgent);

namespace
{
constexpr uint16_t ETHERNET_MTU = 1500;
constexpr uint16_t IP_HEADER_SIZE = 20;
} // namespace

TypeId
MulticastAgent::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::MulticastAgent")
            .SetParent<Object>()
            .SetGroupName("Mcc")
            .AddConstructor<MulticastAgent>()
            .AddAttribute("LeaveLatency",
                          "How long the last hop goes on carrying a channel that was left.",
                          TimeValue(MulticastSettings().leaveLatency),
                          MakeTimeAccessor(&MulticastAgent::m_leaveLatency),
                          MakeTimeChecker(Time()))
            .AddAttribute("Robustness",
                          "How many times each join and leave is sent.",
                          UintegerValue(MulticastSettings().robustness),
                          MakeUintegerAccessor(&MulticastAgent::m_robustness),
                          MakeUintegerChecker<uint8_t>(1, 7))
            .AddAttribute("QueryInterval",
                          "The time between IGMP's general queries.",
                          TimeValue(MulticastSettings().queryInterval),
                          MakeTimeAccessor(&MulticastAgent::m_queryInterval),
                          MakeTimeChecker(Seconds(11), Seconds(31744)))
            .AddAttribute("JoinPeriod",
                          "The time between PIM's refreshes of its joins.",
                          TimeValue(MulticastSettings().joinPeriod),
                          MakeTimeAccessor(&MulticastAgent::m_joinPeriod),
                          MakeTimeChecker(Seconds(1), Seconds(18000)))
            .AddTraceSource(
                "ControlSent",
                "An IGMP or PIM message: its size on the wire and the channels it names.",
                MakeLeanTraceAccessor(&MulticastAgent::m_controlTrace),
                "ns3::mcc::MulticastAgent::ControlCallback")
            .AddTraceSource("RoutesMoved",
                            "The routes of its Topology have followed a failure or a repair.",
                            MakeLeanTraceAccessor(&MulticastAgent::m_routesTrace),
                            "ns3::TracedValueCallback::Void");
    return tid;
}

void
MulticastAgent::Attach(MulticastTrees::Network& network, bool hasFixedRoutes)
{
    m_trees = std::make_unique<MulticastTrees>(network);
    m_hasFixedRoutes = hasFixedRoutes;
}

bool
MulticastAgent::HasFixedRoutes() const
{
    return m_hasFixedRoutes;
}

void
MulticastAgent::FollowRoutes()
{
    m_trees->FollowRoutes();
    m_routesTrace();
}

int64_t
MulticastAgent::AssignStreams(int64_t stream)
{
    m_random->SetStream(stream);
    return 1;
}

MulticastTrees&
MulticastAgent::GetTrees() const
{
    return *m_trees;
}

void
MulticastAgent::DoDispose()
{
    m_trees.reset();
    Object::DoDispose();
}

ControlLink
MulticastAgent::MakeControlLink(uint16_t mtu, std::function<void(const ControlMessage&)> send)
{
    ControlLink link;
    link.settings.leaveLatency = m_leaveLatency;
    link.settings.robustness = m_robustness;
    link.settings.queryInterval = m_queryInterval;
    link.settings.joinPeriod = m_joinPeriod;
    link.random = m_random;
    link.maxMessageSize = std::min(mtu, ETHERNET_MTU) - IP_HEADER_SIZE;
    link.send = [this, send = std::move(send)](const ControlMessage& message) {
        m_controlTrace(message.payload.GetSize() + PPP_AND_IP_SIZE, message.subjects);
        send(message);
    };
    return link;
}

} // namespace ns3::mcc
