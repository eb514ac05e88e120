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
    GetList(entry).push_back(&entry);
}

void
ReceiversBehind::Remove(const Entry& entry)
{
    Entries& entries = GetList(entry);
    entries.erase(std::find(entries.begin(), entries.end(), &entry));
}

void
ReceiversBehind::CountDrop(uint32_t wireBytes, const Envelope& envelope) const
{
    CountDrop(m_withoutAddress, wireBytes, envelope);
    if (const auto addressed = m_byAddress.find(envelope.destination);
        addressed != m_byAddress.end())
    {
        CountDrop(addressed->second, wireBytes, envelope);
    }
}

ReceiversBehind::Entries&
ReceiversBehind::GetList(const Entry& entry)
{
    return entry.address.IsAny() ? m_withoutAddress : m_byAddress[entry.address];
}

void
ReceiversBehind::CountDrop(const Entries& entries, uint32_t wireBytes, const Envelope& envelope)
{
    for (const Entry* entry : entries)
    {
        if (wireBytes >= entry->leastDataBytes && envelope.source == entry->source)
        {
            FastSimulator::CatchUp(entry->node);
            if (entry->receiver->Awaits(envelope))
            {
                ++entry->keeper->Now().droppedPackets;
            }
        }
    }
}

} // namespace ns3::mcc
