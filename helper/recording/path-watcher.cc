// SPDX-License-Identifier: GPL-2.0-only

#include "path-watcher.h"

#include "ns3/channel.h"
#include "ns3/link-hardware.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{

constexpr int64_t CHECK_MS = 250;

template <typename Behind>
void
CountDrop(const Behind& behind, const std::optional<Envelope>& envelope)
{
    for (const auto& [receiver, keeper] : behind)
    {
        if (envelope && receiver->Awaits(*envelope))
        {
            ++keeper->Now().droppedPackets;
        }
    }
}

/** Whether asserts may give a LAN to another router than the one that @p hop names. */
bool
HasRival(const Hop& hop, Ptr<Node> sender)
{
    const Ptr<Channel> lan = hop.from->GetChannel();
    for (size_t i = 0; !hop.from->IsPointToPoint() && i < lan->GetNDevices(); ++i)
    {
        const Ptr<NetDevice> device = lan->GetDevice(i);
        const Ptr<Node> node = device->GetNode();
        if (device != hop.from && node->GetNDevices() > 2 && node->GetObject<MulticastAgent>())
        {
            const auto own = LinkHardware::Of(node).FindHop(node, sender);
            if (node == sender || (own && own->from != device))
            {
                return true;
            }
        }
    }
    return false;
}

} // namespace

PathWatcher::PathWatcher(KeeperMaker makeKeeper)
    : m_makeKeeper(std::move(makeKeeper))
{
}

void
PathWatcher::Add(Ptr<NetDevice> device)
{
    WatchExit(device);
}

void
PathWatcher::Add(const Flow& flow, size_t receiver, RecordKeeper& keeper)
{
    const Path& path = flow.paths[receiver];
    for (Behind* behind : Watch(path))
    {
        behind->emplace_back(PeekPointer(flow.receivers[receiver]), &keeper);
    }
    if (!flow.sender->GetNode()->GetObject<MulticastAgent>()->HasFixedRoutes())
    {
        m_wanderers.push_back({flow.sender, flow.receivers[receiver], &keeper, path});
        m_check.SetAtLatest(Time());
    }
}

uint64_t
PathWatcher::GetPacketHops() const
{
    return m_packetHops;
}

PathWatcher::Behind&
PathWatcher::WatchExit(Ptr<NetDevice> device)
{
    const auto [position, isNew] = m_exits.try_emplace(PeekPointer(device));
    Behind& behind = position->second;
    if (isNew)
    {
        RecordKeeper& link = m_makeKeeper(*device);
        const auto onSent = [this, &link](uint32_t bytes) {
            ++m_packetHops;
            link.Now().sentBytes += bytes;
        };
        const auto onDrop = [&link, &behind](const std::optional<Envelope>& envelope) {
            ++link.Now().droppedPackets;
            CountDrop(behind, envelope);
        };
        LinkHardware::Of(device->GetNode()).Watch(device, onSent, onDrop);
    }
    return behind;
}

PathWatcher::Behind&
PathWatcher::WatchEntry(Ptr<NetDevice> device)
{
    const auto [position, isNew] = m_entries.try_emplace(PeekPointer(device));
    Behind& behind = position->second;
    if (isNew)
    {
        LinkHardware::Of(device->GetNode()).WatchArrivals(device, [&behind](const auto& envelope) {
            CountDrop(behind, envelope);
        });
    }
    return behind;
}

std::vector<PathWatcher::Behind*>
PathWatcher::Watch(const Path& path)
{
    std::vector<Behind*> places;
    for (const Hop& hop : path)
    {
        places.push_back(&WatchExit(hop.from));
        if (!hop.to->IsPointToPoint())
        {
            places.push_back(&WatchEntry(hop.to));
        }
    }
    return places;
}

void
PathWatcher::CheckPaths()
{
    for (auto& [sender, receiver, keeper, path] : m_wanderers)
    {
        const Ptr<Node> source = sender->GetNode();
        const bool isMulticast = sender->GetDestination().IsMulticast();
        const Path present = FindPath(source, receiver->GetNode(), isMulticast);
        const auto isBlind = [&](const Hop& hop) {
            return !LinkHardware::Of(source).TellsAllDrops(hop) ||
                   (isMulticast && HasRival(hop, source));
        };
        if (present != path || present.empty() || std::any_of(path.begin(), path.end(), isBlind))
        {
            ++keeper->Now().blindSpots;
        }
        if (present != path)
        {
            const Behind::value_type own{PeekPointer(receiver), keeper};
            for (Behind* behind : Watch(path))
            {
                behind->erase(std::find(behind->begin(), behind->end(), own));
            }
            for (Behind* behind : Watch(present))
            {
                behind->push_back(own);
            }
            path = present;
        }
    }
    m_check.Set(MilliSeconds(CHECK_MS));
}

} // namespace ns3::mcc
