// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RECORDER_H
#define MCC_RECORDER_H

#include "ns3/net-device-container.h"
#include "ns3/path-watcher.h"

#include <deque>
#include <map>
#include <unordered_map>

namespace ns3::mcc
{

class ProgramReport;

/**
 * @ingroup mcc
 * Counts what flows of any protocol send, receive and lose. It must outlive the run.
 */
class Recorder
{
  public:
    /**
     * Create it after multicast is installed.
     * @param windows the spans of simulated time for which to keep totals; they may overlap
     */
    explicit Recorder(std::vector<Window> windows);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder();

    /**
     * Measure a flow and the links of its paths.
     * @param flow one that has not been added yet
     * @param sampleSize how many receivers, evenly spaced, get time series as the sender does
     */
    void Add(const Flow& flow, size_t sampleSize = 100);
    /**
     * Count what a device sends and drops.
     * @param device any, even one that no flow's path crosses
     */
    void Add(Ptr<NetDevice> device);

    /**
     * @param applicationOrDevice an end of a flow, or a device, that has been added
     * @return its record as of now. A sender's also holds the control traffic about its groups
     */
    const Record& Get(Ptr<const Object> applicationOrDevice) const;
    /** @return the record of all control traffic */
    const Record& GetNetwork() const;
    /** @return the packets that the watched devices have sent since time 0 */
    uint64_t GetPacketHops() const;

    /**
     * @param receiver one of a flow that has been added
     * @param window the index of a window
     * @return what it received, in bit/s over the whole window
     */
    double GetThroughput(Ptr<FlowReceiver> receiver, size_t window = 0) const;
    /**
     * @param receiver one of a flow that has been added
     * @param window the index of a window
     * @return the share of its packets that the network dropped. It is NaN if nothing was on its
     *         way, or if drops may have gone unseen
     */
    double GetLossRatio(Ptr<FlowReceiver> receiver, size_t window = 0) const;
    /**
     * @param application an end of a flow that has been added
     * @param name that of one of its metrics; any other stops the program with a message
     * @param window the index of a window
     * @return a MetricCounter's sum, or a MetricGauge's statistic, which is NaN if it had no value
     */
    double GetMetric(Ptr<FlowApplication> application,
                     const std::string& name,
                     size_t window = 0) const;

  private:
    friend void WriteCounts(std::ostream&,
                            const Recorder&,
                            const std::vector<Flow>&,
                            const NetDeviceContainer&);

    RecordKeeper& Keep(const Object* subject, bool hasSeries);
    RecordKeeper& WatchApplication(Ptr<FlowApplication> application, bool hasSeries);
    void CountControl(uint32_t bytes, const SsmChannels& subjects);

    std::vector<Window> m_windows;
    std::deque<RecordKeeper> m_keepers;
    std::unordered_map<const Object*, RecordKeeper*> m_subjects;
    /** The flows' names, for messages. */
    std::deque<std::string> m_names;
    PathWatcher m_paths{m_windows};
    /** Of the devices that Get() was asked for. */
    mutable std::unordered_map<const Object*, Record> m_linkRecords;
    /** Multicast senders by their first channel. */
    std::map<SsmChannel, RecordKeeper*> m_sessions;
    RecordKeeper& m_network;
    std::unique_ptr<ProgramReport> m_report;
};

} // namespace ns3::mcc

#endif // MCC_RECORDER_H
