// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RECORDER_H
#define MCC_RECORDER_H

#include "mcc-flow-helper.h"
#include "record-keeper.h"

#include <deque>
#include <map>
#include <unordered_map>

namespace ns3::mcc
{

/** Counts what flows of any protocol send, receive and lose. It must outlive the run. */
class Recorder
{
  public:
    /** Create it after multicast is installed. */
    explicit Recorder(std::vector<Window> windows);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    /** Time series are kept for the sender, and for up to @p sampleSize receivers, evenly spaced.
     */
    void Add(const Flow& flow, size_t sampleSize = 100);
    /** Count what @p device sends and drops, even if no flow's path crosses it. */
    void Add(Ptr<NetDevice> device);

    /** As of now. A sender's record also holds the control traffic that names its groups. */
    const Record& Get(Ptr<const Object> applicationOrDevice) const;
    /** All control traffic. */
    const Record& GetNetwork() const;
    /** The packets that the watched devices have sent since time 0: the network's work. */
    uint64_t GetPacketHops() const;

    /** In bit/s, for the window of that index. */
    double GetThroughput(Ptr<FlowReceiver> receiver, size_t window = 0) const;
    /** Not a number if nothing was on its way to @p receiver. */
    double GetLossRatio(Ptr<FlowReceiver> receiver, size_t window = 0) const;

  private:
    /** The receivers whose path crosses a device. */
    using Behind = std::vector<std::pair<const FlowReceiver*, RecordKeeper*>>;

    RecordKeeper& Keep(const Object* subject, bool hasSeries);
    RecordKeeper& WatchApplication(Ptr<FlowApplication> application, bool hasSeries);
    Behind& WatchDevice(Ptr<NetDevice> device);
    void CountControl(uint32_t bytes, const SsmChannels& subjects);

    std::vector<Window> m_windows;
    std::deque<RecordKeeper> m_keepers;
    std::unordered_map<const Object*, RecordKeeper*> m_subjects;
    std::unordered_map<const NetDevice*, Behind> m_behind;
    /** Multicast senders by their first channel. */
    std::map<SsmChannel, RecordKeeper*> m_sessions;
    RecordKeeper& m_network;
    uint64_t m_packetHops{0};
};

} // namespace ns3::mcc

#endif // MCC_RECORDER_H
