// SPDX-License-Identifier: GPL-2.0-only

#include "path-watcher.h"

#include "ns3/channel.h"
#include "ns3/link-hardware.h"
#include "ns3/mcc-listen.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{

constexpr int64_t CHECK_MS = 250;

uint64_t
MakeSourceKey(Ipv4Address address, uint16_t port)
{
    return uint64_t{GetBits(address)} << 16 | port;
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

PathWatcher::PathWatcher(const std::vector<Window>& windows)
    : m_windows(windows)
{
}

void
PathWatcher::Add(Ptr<NetDevice> device)
{
    WatchExit(device);
}

void
PathWatcher::Add(const FlowSender& sender, RecordKeeper& keeper)
{
    const Ptr<Node> node = sender.GetNode();
    const uint64_t key = MakeSourceKey(EndpointFactory::Of(node)->GetAddress(), sender.GetPort());
    m_sources[key] = {PeekPointer(node), &keeper};
    Listen<>(node->GetObject<MulticastAgent>(), "RoutesMoved", [this] {
        m_move.SetAtLatest(Time());
    });
    for (auto exit = m_exits.begin(); m_packetHops > 0 && exit != m_exits.end(); ++exit)
    {
        exit->second.lastKey = UINT64_MAX; // it may have taken this sender for a stranger
    }
}

void
PathWatcher::Add(const Flow& flow, size_t receiver, RecordKeeper& keeper)
{
    const Path& path = flow.paths[receiver];
    const ReceiversBehind::Entry entry(*flow.sender, *flow.receivers[receiver], keeper);
    const Ptr<Node> source = flow.sender->GetNode();
    const auto isSeen = [source](const Hop& hop) {
        return hop.from->IsPointToPoint() || LinkHardware::Of(source).TellsAllDrops(hop);
    };
    if (source->GetObject<MulticastAgent>()->HasFixedRoutes() &&
        std::all_of(path.begin(), path.end(), isSeen))
    {
        m_settlers.push_back({flow.sender, entry});
        Place(m_settlers.back().entry, path);
    }
    else
    {
        m_wanderers.push_back({flow.sender, entry, path});
        Place(m_wanderers.back().entry, path);
        m_check.SetAtLatest(Time());
    }
}

const LinkKeeper*
PathWatcher::FindLink(const Object* device) const
{
    const auto exit = m_exits.find(device);
    return exit == m_exits.end() ? nullptr : &exit->second.link;
}

uint64_t
PathWatcher::GetPacketHops() const
{
    return m_packetHops;
}

ReceiversBehind&
PathWatcher::WatchExit(Ptr<NetDevice> device)
{
    if (const auto known = m_exits.find(PeekPointer(device)); known != m_exits.end())
    {
        return known->second.behind;
    }
    Exit fresh{PeekPointer(device->GetNode()), 0, {}, LinkKeeper(m_windows)};
    Exit& exit = m_exits.emplace(PeekPointer(device), std::move(fresh)).first->second;
    const auto onSent = [this, &exit](uint32_t bytes, const Envelope& envelope) {
        CountSent(exit, bytes, envelope);
    };
    const auto onDrop = [&exit](uint32_t bytes, const Envelope& envelope) {
        ++exit.link.At(Simulator::Now()).droppedPackets;
        exit.behind.CountDrop(bytes, envelope);
    };
    LinkHardware::Of(device->GetNode()).Watch(device, onSent, onDrop);
    return exit.behind;
}

void
PathWatcher::CountSent(Exit& exit, uint32_t bytes, const Envelope& envelope)
{
    const Time now = Simulator::Now();
    ++m_packetHops;
    Footprint::Note(exit.node, exit.link);
    exit.link.At(now).sentBytes += bytes;
    if (const uint64_t key = MakeSourceKey(envelope.source, envelope.port); key != exit.lastKey)
    {
        const auto source = m_sources.find(key);
        exit.lastKey = key;
        exit.lastSource = source == m_sources.end() ? Source{} : source->second;
    }
    if (const auto [node, keeper] = exit.lastSource; keeper != nullptr)
    {
        keeper->Count(now, &Tally::allLinkBytes, bytes);
        if (node == exit.node)
        {
            keeper->Count(now, &Tally::ownLinkBytes, bytes);
        }
    }
}

ReceiversBehind&
PathWatcher::WatchEntry(Ptr<NetDevice> device)
{
    const auto [position, isNew] = m_entries.try_emplace(PeekPointer(device));
    ReceiversBehind& behind = position->second;
    if (isNew)
    {
        LinkHardware::Of(device->GetNode())
            .WatchArrivals(device, [&behind](uint32_t bytes, const Envelope& envelope) {
                behind.CountDrop(bytes, envelope);
            });
    }
    return behind;
}

std::vector<ReceiversBehind*>
PathWatcher::Watch(const Path& path)
{
    std::vector<ReceiversBehind*> places;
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
PathWatcher::Place(const ReceiversBehind::Entry& entry, const Path& path)
{
    for (ReceiversBehind* behind : Watch(path))
    {
        behind->Add(entry);
    }
}

// All afresh, since to remove thousands one by one takes the square of their number.
void
PathWatcher::FollowRoutes()
{
    for (auto& exit : m_exits)
    {
        exit.second.behind = {};
    }
    for (auto& entry : m_entries)
    {
        entry.second = {};
    }
    for (const auto& [sender, entry, path] : m_wanderers)
    {
        Place(entry, path);
    }
    for (const auto& [sender, entry] : m_settlers)
    {
        Place(entry,
              FindPath(sender->GetNode(),
                       entry.receiver->GetNode(),
                       sender->GetDestination().IsMulticast()));
    }
}

void
PathWatcher::CheckPaths()
{
    for (auto& [sender, entry, path] : m_wanderers)
    {
        const Ptr<Node> source = sender->GetNode();
        const bool isMulticast = sender->GetDestination().IsMulticast();
        const Path present = FindPath(source, entry.receiver->GetNode(), isMulticast);
        const auto isBlind = [&](const Hop& hop) {
            return !LinkHardware::Of(source).TellsAllDrops(hop) ||
                   (isMulticast && HasRival(hop, source));
        };
        if (present != path || present.empty() || std::any_of(path.begin(), path.end(), isBlind))
        {
            ++entry.keeper->Now().blindSpots;
        }
        if (present != path)
        {
            for (ReceiversBehind* behind : Watch(path))
            {
                behind->Remove(entry);
            }
            Place(entry, present);
            path = present;
        }
    }
    m_check.Set(MilliSeconds(CHECK_MS));
}

} // namespace ns3::mcc
