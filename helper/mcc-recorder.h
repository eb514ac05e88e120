// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RECORDER_H
#define MCC_RECORDER_H

#include "mcc-flow-helper.h"

#include <map>

namespace ns3::mcc
{

/** A span of simulated time, without its end. */
struct Window
{
    Time from;
    Time to;
};

/** What happened in one window or one second. Bytes are on the wire. */
struct Tally
{
    double sentBytes{0};
    double receivedBytes{0};
    double receivedPackets{0};
    /** Packets that the network really dropped, whatever the protocol believes. */
    double droppedPackets{0};
    double delaySeconds{0}; //!< summed over the received packets
    double feedbackBytes{0};
    double controlBytes{0}; //!< IGMP and PIM
    double rttSeconds{0};   //!< summed over the samples
    double rttSamples{0};
    double bandwidthSum{0}; //!< bit/s, summed over the samples
    double bandwidthSamples{0};
};

struct RateChange
{
    Time at;
    double rate{0};
    uint32_t level{0};
};

/** All that is known of one sender, receiver or link. */
struct Record
{
    std::vector<Tally> windows;
    /** Ends with the last second in which something happened. Only applications have these. */
    std::vector<Tally> seconds{};
    std::vector<RateChange> rates{};
};

/** Counts what flows of any protocol send, receive and lose. It must outlive the run. */
class Recorder
{
  public:
    /** Create it after multicast is installed. */
    explicit Recorder(std::vector<Window> windows);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    void Add(const Flow& flow);
    /** Count what @p device sends and drops, even if no flow's path crosses it. */
    void Add(Ptr<NetDevice> device);

    /** A sender's record also holds the control traffic that names its groups. */
    const Record& Get(Ptr<const Object> applicationOrDevice) const;
    /** All control traffic. */
    const Record& GetNetwork() const;

    /** In bit/s, for the window of that index. */
    double GetThroughput(Ptr<FlowReceiver> receiver, size_t window = 0) const;
    /** Not a number if nothing was on its way to @p receiver. */
    double GetLossRatio(Ptr<FlowReceiver> receiver, size_t window = 0) const;

  private:
    struct Subject
    {
        Record record;
        bool hasSeconds{false};
        uint32_t level{0};
        /** For a device: the receivers whose path crosses it. */
        std::vector<std::pair<const FlowReceiver*, Subject*>> behind{};
    };

    Subject& WatchApplication(Ptr<FlowApplication> application);
    Subject& WatchDevice(Ptr<NetDevice> device);
    void CountControl(uint32_t bytes, const SsmChannels& subjects);
    void Count(Subject& subject, double Tally::* counter, double amount = 1) const;

    std::vector<Window> m_windows;
    Subject m_network;
    std::map<const Object*, Subject> m_subjects;
    /** Multicast senders by their first channel. */
    std::map<SsmChannel, Subject*> m_sessions;
};

} // namespace ns3::mcc

#endif // MCC_RECORDER_H
