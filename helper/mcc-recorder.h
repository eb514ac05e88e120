// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RECORDER_H
#define MCC_RECORDER_H

#include "ns3/path-watcher.h"

#include <deque>
#include <map>
#include <unordered_map>

namespace ns3::mcc
{

class ProgramReport;

/** Counts what flows of any protocol send, receive and lose. It must outlive the run. */
class Recorder
{
  public:
    /** Create it after multicast is installed. */
    explicit Recorder(std::vector<Window> windows);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder();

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
    /** Not a number if nothing was on its way to @p receiver, or if drops may have gone unseen. */
    double GetLossRatio(Ptr<FlowReceiver> receiver, size_t window = 0) const;
    double GetMetric(Ptr<FlowApplication> application,
                     const std::string& name,
                     size_t window = 0) const;

  private:
    RecordKeeper& Keep(const Object* subject, bool hasSeries);
    RecordKeeper& WatchApplication(Ptr<FlowApplication> application, bool hasSeries);
    void CountControl(uint32_t bytes, const SsmChannels& subjects);

    std::vector<Window> m_windows;
    std::deque<RecordKeeper> m_keepers;
    std::unordered_map<const Object*, RecordKeeper*> m_subjects;
    PathWatcher m_paths{
        [this](const NetDevice& device) -> RecordKeeper& { return Keep(&device, false); }};
    /** Multicast senders by their first channel. */
    std::map<SsmChannel, RecordKeeper*> m_sessions;
    RecordKeeper& m_network;
    std::unique_ptr<ProgramReport> m_report;
};

} // namespace ns3::mcc

#endif // MCC_RECORDER_H
