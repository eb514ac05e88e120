// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PATH_WATCHER_H
#define MCC_PATH_WATCHER_H

#include "link-keeper.h"
#include "receivers-behind.h"

#include "ns3/mcc-alarm.h"
#include "ns3/mcc-flow-helper.h"

#include <deque>
#include <unordered_map>

namespace ns3::mcc
{

/**
 * Counts what links send and drop. It puts each packet that is sent down to its flow, and each drop
 * to the receivers that awaited it.
 */
class PathWatcher
{
  public:
    /** @p windows must outlive it. */
    explicit PathWatcher(const std::vector<Window>& windows);

    void Add(Ptr<NetDevice> device);
    void Add(const FlowSender& sender, RecordKeeper& keeper);
    void Add(const Flow& flow, size_t receiver, RecordKeeper& keeper);
    /** Null if @p device is not watched. */
    const LinkKeeper* FindLink(const Object* device) const;
    /** The packets that the watched devices have sent: the network's work. */
    uint64_t GetPacketHops() const;

  private:
    struct Source
    {
        const Node* node{nullptr};
        RecordKeeper* keeper{nullptr}; //!< null if the packet is no sender's
    };

    struct Exit
    {
        const Node* node;
        /** Of the last packet, since the next is often of the same flow. */
        uint64_t lastKey{0};
        Source lastSource{};
        LinkKeeper link;
        ReceiversBehind behind{};
    };

    /** A receiver in a Topology, which tells when its routes move. */
    struct Settler
    {
        Ptr<FlowSender> sender;
        ReceiversBehind::Entry entry;
    };

    /** A receiver whose path must be checked, since it may change or lose packets unnoticed. */
    struct Wanderer
    {
        Ptr<FlowSender> sender;
        ReceiversBehind::Entry entry;
        Path path;
    };

    ReceiversBehind& WatchExit(Ptr<NetDevice> device);
    ReceiversBehind& WatchEntry(Ptr<NetDevice> device);
    std::vector<ReceiversBehind*> Watch(const Path& path);
    void CountSent(Exit& exit, uint32_t bytes, const Envelope& envelope);
    void Place(const ReceiversBehind::Entry& entry, const Path& path);
    void CheckPaths();
    void FollowRoutes();

    const std::vector<Window>& m_windows;
    std::unordered_map<const Object*, Exit> m_exits;
    std::unordered_map<const NetDevice*, ReceiversBehind> m_entries;
    std::unordered_map<uint64_t, Source> m_sources; //!< by address and port
    std::deque<Wanderer> m_wanderers;
    std::deque<Settler> m_settlers;
    Alarm m_move{[this] { FollowRoutes(); }};
    Alarm m_check{[this] { CheckPaths(); }};
    uint64_t m_packetHops{0};
};

} // namespace ns3::mcc

#endif // MCC_PATH_WATCHER_H
