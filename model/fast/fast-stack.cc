// SPDX-License-Identifier: GPL-2.0-only

#include "fast-stack.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(FastStack);

TypeId
FastStack::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::FastStack").SetParent<TreeEndpointFactory>().SetGroupName("Mcc");
    return tid;
}

FastStack::FastStack(std::shared_ptr<ShortestPaths> paths, uint32_t node)
    : m_node(node),
      m_paths(std::move(paths))
{
}

void
FastStack::AddDevice(FastDevice& device)
{
    NS_ABORT_MSG_IF(device.GetIfIndex() != m_devices.size(),
                    "node " << m_node
                            << " is on the fast network, and can have no other kind of device");
    m_devices.push_back(&device);
}

Ipv4Address
FastStack::GetAddress() const
{
    NS_ABORT_MSG_IF(m_devices.empty(), "node " << m_node << " has no IPv4 address");
    return m_paths->GetFirstAddress(m_node);
}

FastDevice*
FastStack::FindRoute(Ipv4Address destination) const
{
    const ShortestPaths::Interface* exit = m_paths->FindExit(m_node, destination);
    return exit != nullptr ? m_devices[exit->index] : nullptr;
}

void
FastStack::Transmit(const Envelope& envelope, const Payload& payload, Endpoint::Options options)
{
    const FastFrame::Ref frame(new FastFrame(UDP_PROTOCOL, envelope, payload, options.sourcePort));
    if (FastDevice* exit = FindRoute(envelope.destination))
    {
        exit->Forward(frame);
    }
    else if (frame->isMulticast ? Replicate({}, frame) : IsOwn(envelope.destination))
    {
        // As through a loopback device: not while the sender is still at work.
        frame->datagram.arrival = Simulator::Now();
        Simulator::ScheduleNow([this, datagram = frame->datagram] { Deliver(datagram); });
    }
}

void
FastStack::Receive(uint32_t interface, const FastFrame::Ref& frame)
{
    Footprint::Note(*this);
    Datagram& datagram = frame->datagram;
    if (frame->protocol != UDP_PROTOCOL)
    {
        GetTrees().Receive(interface, frame->protocol, datagram.envelope.source, datagram.payload);
        return;
    }
    // A node with one link can pass nothing on, and its endpoints know what they want.
    const bool isRouter = m_devices.size() > 1;
    if (FastDevice* exit =
            isRouter && !frame->isMulticast ? FindRoute(datagram.envelope.destination) : nullptr)
    {
        exit->Forward(frame);
    }
    else if (!isRouter || !frame->isMulticast || Replicate(interface, frame))
    {
        // A leaf may catch up while a host of the core is in the midst of this very frame.
        const Time others = std::exchange(datagram.arrival, Simulator::Now());
        Deliver(datagram);
        datagram.arrival = others;
    }
}

bool
FastStack::Replicate(std::optional<uint32_t> arrival, const FastFrame::Ref& frame) const
{
    const Envelope& envelope = frame->datagram.envelope;
    const auto* entry = GetTrees().Find({envelope.source, envelope.destination});
    if (entry == nullptr ||
        (arrival && (!entry->source->route || entry->source->route->interface != arrival)))
    {
        return false;
    }
    for (const uint32_t branch : entry->branches)
    {
        m_devices[branch]->Forward(frame);
    }
    return entry->hasMembers;
}

bool
FastStack::IsOwn(Ipv4Address address) const
{
    return m_paths->IsOwner(m_node, address);
}

std::optional<MulticastTrees::Upstream>
FastStack::FindUpstream(Ipv4Address source)
{
    const ShortestPaths::Interface* exit = m_paths->FindExit(m_node, source);
    NS_ABORT_MSG_IF(exit == nullptr,
                    "node " << m_node << " has no unicast route to the source " << source);
    return MulticastTrees::Upstream{exit->index, m_paths->GetPeer(*exit).address};
}

bool
FastStack::IsUp(uint32_t /*interface*/) const
{
    return true;
}

ControlLink
FastStack::OpenControlLink(uint32_t interface)
{
    FastDevice* device = m_devices[interface];
    return GetObject<MulticastAgent>()->MakeControlLink(
        device->GetMtu(),
        [device, address = GetAddress()](const ControlMessage& message) {
            device->Forward(
                new FastFrame(message.protocol, {address, message.destination}, message.payload));
        });
}

} // namespace ns3::mcc
