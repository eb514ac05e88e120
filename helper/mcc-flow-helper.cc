// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-flow-helper.h"

#include "ns3/abort.h"
#include "ns3/data-rate.h"
#include "ns3/ipv4.h"
#include "ns3/mcc-listen.h"
#include "ns3/mcc-named-stream.h"
#include "ns3/string.h"
#include "ns3/tcp-flow-receiver.h"
#include "ns3/tcp-flow-sender.h"
#include "ns3/uinteger.h"

namespace ns3::mcc
{

namespace
{

constexpr uint32_t FIRST_PORT =
    50000; // Wireshark takes none of the next 4,095 for another protocol
constexpr uint32_t SSM_GROUPS = 0xe8000000; // 232.0.0.0/8
constexpr uint32_t MAX_FLOWS_A_NODE = (1 << 24) / GROUPS_PER_SESSION - 1;

bool
HasAttribute(TypeId type, const std::string& name)
{
    TypeId::AttributeInformation attribute;
    return type.LookupAttributeByName(name, &attribute);
}

/** A number that no flow on any of @p nodes has yet. It gives the flow its port and groups. */
uint32_t
FindFreeNumber(const NodeContainer& nodes)
{
    uint32_t port = FIRST_PORT;
    for (auto node = nodes.Begin(); node != nodes.End(); ++node)
    {
        for (uint32_t i = 0; i < (*node)->GetNApplications(); ++i)
        {
            if (const auto other = DynamicCast<FlowApplication>((*node)->GetApplication(i)))
            {
                port = std::max<uint32_t>(port, other->GetPort() + 1);
            }
        }
    }
    NS_ABORT_MSG_IF(port - FIRST_PORT >= MAX_FLOWS_A_NODE,
                    "at most " << MAX_FLOWS_A_NODE << " flows can share a node");
    return port - FIRST_PORT;
}

/** One packet's time on the slowest link: enough to break the phase locks of drop-tail. */
Time
FindJitter(const Path& path, uint32_t packetSize)
{
    Time longest;
    for (const Hop& hop : path)
    {
        if (const uint64_t rate = FindRate(hop.from); rate > 0)
        {
            longest = Max(longest, DataRate(rate).CalculateBytesTxTime(packetSize));
        }
    }
    return longest;
}

void
FitJitter(const Flow& flow)
{
    TimeValue given;
    flow.sender->GetAttribute("SendJitter", given);
    if (given.Get().IsStrictlyNegative())
    {
        Time longest;
        for (const Path& path : flow.paths)
        {
            longest = Max(longest, FindJitter(path, flow.sender->GetPacketSize()));
        }
        flow.sender->SetAttribute("SendJitter", TimeValue(longest));
    }
}

/** Each connection gets the jitter of its own path, or a slow one would hold back the others. */
void
IntroduceEnds(TcpFlowSender& sender, const Flow& flow)
{
    for (size_t i = 0; i < flow.receivers.size(); ++i)
    {
        sender.AddReceiver(EndpointFactory::Of(flow.receivers[i]->GetNode())->GetAddress(),
                           FindJitter(flow.paths[i], sender.GetPacketSize()));
    }
    for (uint32_t i = 0; i < flow.receivers.size(); ++i)
    {
        DynamicCast<TcpFlowReceiver>(flow.receivers[i])->SetOpening(sender.GetOpening());
        if (sender.GetOpening() == TcpOpening::FOR_EACH_TRANSFER)
        {
            sender.SetPresent(i, false);
            Listen<bool>(flow.receivers[i], "Visit", [&sender, i](bool isRunning) {
                sender.SetPresent(i, isRunning);
            });
        }
    }
}

using Attributes = std::vector<std::pair<std::string, Ptr<AttributeValue>>>;

/** Receivers get the session's description from its sender, even one set by a default. */
Attributes
ListSharedAttributes(const FlowSender& sender, TypeId receiver)
{
    Attributes shared;
    for (TypeId type = receiver; type != Application::GetTypeId(); type = type.GetParent())
    {
        for (size_t i = 0; i < type.GetAttributeN(); ++i)
        {
            const TypeId::AttributeInformation attribute = type.GetAttribute(i);
            const Ptr<AttributeValue> value = attribute.checker->Create();
            if (sender.GetAttributeFailSafe(attribute.name, *value))
            {
                shared.emplace_back(attribute.name, value);
            }
        }
    }
    return shared;
}

void
CheckPath(const std::string& name, const Path& path, const Node& receiver, uint32_t packetSize)
{
    NS_ABORT_MSG_IF(
        path.empty(),
        "flow " << name << ": no route joins its sender and node " << receiver.GetId()
                << ". Install flows after the routes, such as Ipv4GlobalRoutingHelper's");
    NS_ABORT_MSG_IF(path.size() > MAX_HOPS,
                    "flow " << name << ": node " << receiver.GetId() << " is " << path.size()
                            << " hops from its sender, and the limit is " << MAX_HOPS << " hops");
    for (const auto& [device, arrival] : path)
    {
        NS_ABORT_MSG_IF(packetSize > device->GetMtu() + PPP_SIZE,
                        "flow " << name << ": packets of " << packetSize
                                << " bytes do not fit an MTU of " << device->GetMtu());
    }
}

/** ns-3's usual TTL of 64 would lose every packet of a longer path, without a word. */
void
FitTtl(const Node& end, const Path& path)
{
    UintegerValue ttl;
    if (const auto ipv4 = end.GetObject<Ipv4>();
        ipv4 && ipv4->GetAttributeFailSafe("DefaultTtl", ttl) && ttl.Get() < path.size())
    {
        ipv4->SetAttribute("DefaultTtl", UintegerValue(MAX_HOPS));
    }
}

} // namespace

int64_t
Flow::AssignStreams(int64_t stream) const
{
    int64_t used = sender->AssignStreams(stream);
    for (const auto& receiver : receivers)
    {
        used += receiver->AssignStreams(stream + used);
    }
    return used;
}

FlowHelper::FlowHelper(const std::string& protocol)
    : m_protocol(Protocol::Get(protocol))
{
    m_sender.SetTypeId(m_protocol.sender);
    m_receiver.SetTypeId(m_protocol.receiver);

    for (const auto& [name, value] : m_protocol.presets)
    {
        SetAttribute(name, StringValue(value));
    }
}

void
FlowHelper::SetAttribute(const std::string& name, const AttributeValue& value)
{
    const bool isSenders = HasAttribute(m_protocol.sender, name);
    const bool isReceivers = HasAttribute(m_protocol.receiver, name);
    NS_ABORT_MSG_UNLESS(isSenders || isReceivers, m_protocol.name << " has no attribute " << name);
    if (isSenders)
    {
        m_sender.Set(name, value);
    }
    if (isReceivers)
    {
        m_receiver.Set(name, value);
    }
}

Flow
FlowHelper::Install(const std::string& name, Ptr<Node> sender, const NodeContainer& receivers) const
{
    const bool isMulticast = m_protocol.IsMulticast();
    const bool isTcp = m_protocol.sender.IsChildOf(TcpFlowSender::GetTypeId());
    NS_ABORT_MSG_IF(isTcp && receivers.GetN() == 0, "flow " << name << ": it needs a receiver");
    NS_ABORT_MSG_UNLESS(isMulticast || isTcp || receivers.GetN() == 1,
                        "flow " << name << ": " << m_protocol.name
                                << " needs exactly one receiver");
    const uint32_t number = FindFreeNumber(NodeContainer(sender, receivers));

    const Ipv4AddressValue source(EndpointFactory::Of(sender)->GetAddress());
    const Ipv4AddressValue destination(
        isMulticast ? Ipv4Address(SSM_GROUPS + (number + 1) * GROUPS_PER_SESSION)
                    : EndpointFactory::Of(receivers.Get(0))->GetAddress());

    NS_ABORT_MSG_IF(m_protocol.needsSockets && !sender->GetObject<Ipv4>(),
                    "flow " << name << ": " << m_protocol.name << " needs the standard network");
    Flow flow{name, m_protocol.name, m_sender.Create<FlowSender>()};
    flow.sender->SetAttribute("Port", UintegerValue(FIRST_PORT + number));
    flow.sender->SetAttribute("Destination", destination);
    flow.sender->AssignStreams(NamedStream(name, "sender"));
    sender->AddApplication(flow.sender);

    const Attributes shared = ListSharedAttributes(*flow.sender, m_protocol.receiver);
    for (uint32_t i = 0; i < receivers.GetN(); ++i)
    {
        const Ptr<Node> node = receivers.Get(i);
        flow.paths.push_back(FindPath(sender, node, isMulticast));
        CheckPath(name, flow.paths.back(), *node, flow.sender->GetPacketSize());
        FitTtl(*sender, flow.paths.back());
        FitTtl(*node, flow.paths.back());

        const auto receiver = m_receiver.Create<FlowReceiver>();
        for (const auto& [attribute, value] : shared)
        {
            receiver->SetAttribute(attribute, *value);
        }
        receiver->SetAttribute("Source", source);
        if (isMulticast)
        {
            receiver->SetAttribute("Group", destination);
        }
        receiver->AssignStreams(NamedStream(name, "receiver " + std::to_string(i)));
        node->AddApplication(receiver);
        flow.receivers.push_back(receiver);
    }
    if (isTcp)
    {
        IntroduceEnds(*DynamicCast<TcpFlowSender>(flow.sender), flow);
    }
    if (isMulticast || receivers.GetN() == 1)
    {
        FitJitter(flow);
    }
    return flow;
}

} // namespace ns3::mcc
