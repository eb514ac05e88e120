// SPDX-License-Identifier: GPL-2.0-only

#include "receivers-behind.h"

#include "ns3/fast-simulator.h"
#include "ns3/stand-in.h"
#include "ns3/tcp-flow-sender.h"

#include <algorithm>

namespace ns3::mcc
{

ReceiversBehind::Entry::Entry(const FlowSender& sender,
                              const FlowReceiver& end,
                              RecordKeeper& record)
    : receiver(&end),
      keeper(&record),
      node(end.GetNode()->GetId()),
      source(EndpointFactory::Of(sender.GetNode())->GetAddress())
{
    if (const auto* tcp = dynamic_cast<const TcpFlowSender*>(&sender);
        tcp != nullptr && tcp->GetOpening() != TcpOpening::AT_START)
    {
        address = EndpointFactory::Of(end.GetNode())->GetAddress();
        leastDataBytes = std::min(sender.GetPacketSize(), LARGEST_EMPTY_SEGMENT + 1);
    }
    else if (ContentCarrier::Of(sender).repairs)
    {
        leastDataBytes = sender.GetPacketSize();
    }
    if (const StandIn* const standIn = FlowHandle::FindStandIn(end))
    {
        leastDataBytes = standIn->GetLeastDataBytes();
    }
}

void
ReceiversBehind::Add(const Entry& entry)
{
    m_entries[entry.address].push_back(entry);
}

void
ReceiversBehind::Remove(const Entry& entry)
{
    auto& entries = m_entries.at(entry.address);
    entries.erase(std::find_if(entries.begin(), entries.end(), [&entry](const Entry& other) {
        return other.receiver == entry.receiver;
    }));
}

void
ReceiversBehind::CountDrop(uint32_t wireBytes, const Envelope& envelope) const
{
    for (const Ipv4Address address : {Ipv4Address::GetAny(), envelope.destination})
    {
        const auto entries = m_entries.find(address);
        if (entries == m_entries.end())
        {
            continue;
        }
        for (const Entry& entry : entries->second)
        {
            if (wireBytes < entry.leastDataBytes || envelope.source != entry.source)
            {
                continue;
            }
            FastSimulator::CatchUp(entry.node);
            if (entry.receiver->Awaits(envelope))
            {
                ++entry.keeper->Now().droppedPackets;
            }
        }
    }
}

} // namespace ns3::mcc
