// SPDX-License-Identifier: GPL-2.0-only

#include "multicast-helper.h"

#include "ns3/abort.h"
#include "ns3/fast-stack.h"
#include "ns3/ipv4-ssm-routing.h"
#include "ns3/mcc-path.h"
#include "ns3/shortest-path-routing.h"
#include "ns3/simulator.h"
#include "ns3/udp-endpoint-factory.h"

namespace ns3::mcc
{

MulticastHelper::MulticastHelper()
{
    m_agent.SetTypeId(MulticastAgent::GetTypeId());
}

void
MulticastHelper::SetAttribute(const std::string& name, const AttributeValue& value)
{
    m_agent.Set(name, value);
}

void
MulticastHelper::Install(const NodeContainer& nodes) const
{
    for (auto node = nodes.Begin(); node != nodes.End(); ++node)
    {
        NS_ABORT_MSG_IF((*node)->GetObject<MulticastAgent>(),
                        "node " << (*node)->GetId() << " already has multicast");
        const auto agent = m_agent.Create<MulticastAgent>();
        if (const auto fast = (*node)->GetObject<FastStack>())
        {
            agent->Attach(*fast, true);
            (*node)->AggregateObject(agent);
            continue;
        }
        const auto ipv4 = (*node)->GetObject<Ipv4>();
        NS_ABORT_MSG_UNLESS(ipv4,
                            "node " << (*node)->GetId()
                                    << " needs an Internet stack before multicast");
        const auto routing = CreateObject<Ipv4SsmRouting>();
        agent->Attach(*routing,
                      DynamicCast<ShortestPathRouting>(ipv4->GetRoutingProtocol()) != nullptr);
        (*node)->AggregateObject(agent);
        routing->Install(*node);
        (*node)->AggregateObject(CreateObject<UdpEndpointFactory>());
    }
}

int64_t
MulticastHelper::AssignStreams(const NodeContainer& nodes, int64_t stream)
{
    int64_t used = 0;
    for (auto node = nodes.Begin(); node != nodes.End(); ++node)
    {
        if (const auto agent = (*node)->GetObject<MulticastAgent>())
        {
            used += agent->AssignStreams(stream + used);
        }
    }
    return used;
}

void
MulticastHelper::Join(Ptr<Node> member, Ptr<Node> source, Ipv4Address group, Time join, Time leave)
{
    const Time now = Simulator::Now();
    NS_ABORT_MSG_IF(join < now || leave < join,
                    "a membership can neither begin in the past nor end before it begins");
    const SsmChannel channel{EndpointFactory::Of(source)->GetAddress(), group};
    const Ptr<Endpoint> membership = EndpointFactory::Of(member)->OpenForMembership();
    Simulator::ScheduleWithContext(member->GetId(), join - now, [=] {
        FindPath(source, member, true); // says so if a router on the way lacks multicast
        membership->Subscribe({{channel}, {}});
    });
    if (leave != Time::Max())
    {
        Simulator::ScheduleWithContext(member->GetId(), leave - now, [membership] {
            membership->Close();
        });
    }
}

} // namespace ns3::mcc
