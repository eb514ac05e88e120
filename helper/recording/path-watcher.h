// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PATH_WATCHER_H
#define MCC_PATH_WATCHER_H

#include "record-keeper.h"

#include "ns3/mcc-alarm.h"
#include "ns3/mcc-flow-helper.h"

#include <unordered_map>

namespace ns3::mcc
{

/** Counts what links send and drop, and puts each drop down to the receivers that awaited it. */
class PathWatcher
{
  public:
    /** Makes the keeper of a device's own record. */
    using KeeperMaker = std::function<RecordKeeper&(const NetDevice&)>;

    explicit PathWatcher(KeeperMaker makeKeeper);

    void Add(Ptr<NetDevice> device);
    void Add(const Flow& flow, size_t receiver, RecordKeeper& keeper);
    /** The packets that the watched devices have sent: the network's work. */
    uint64_t GetPacketHops() const;

  private:
    using Behind = std::vector<std::pair<const FlowReceiver*, RecordKeeper*>>;

    /** A receiver on a network whose routes may change. */
    struct Wanderer
    {
        Ptr<FlowSender> sender;
        Ptr<FlowReceiver> receiver;
        RecordKeeper* keeper;
        Path path;
    };

    Behind& WatchExit(Ptr<NetDevice> device);
    Behind& WatchEntry(Ptr<NetDevice> device);
    std::vector<Behind*> Watch(const Path& path);
    void CheckPaths();

    KeeperMaker m_makeKeeper;
    std::unordered_map<const NetDevice*, Behind> m_exits;
    std::unordered_map<const NetDevice*, Behind> m_entries;
    std::vector<Wanderer> m_wanderers;
    Alarm m_check{[this] { CheckPaths(); }};
    uint64_t m_packetHops{0};
};

} // namespace ns3::mcc

#endif // MCC_PATH_WATCHER_H
