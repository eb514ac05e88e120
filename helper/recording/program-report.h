// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PROGRAM_REPORT_H
#define MCC_PROGRAM_REPORT_H

#include "ns3/mcc-recorder.h"
#include "ns3/net-device-container.h"

namespace ns3::mcc
{

/**
 * What `mcc run --program` reads from a user's program: at the end of the recorder's last window it
 * prints the counts, and what the flows and the links of their paths are.
 */
class ProgramReport
{
  public:
    /** In such a run, append the window "all". */
    static std::vector<Window> AddWholeRun(std::vector<Window> windows);
    /** Null unless this is such a run. */
    static std::unique_ptr<ProgramReport> MakeIfAsked(Recorder& recorder,
                                                      const std::vector<Window>& windows);

    ProgramReport(Recorder& recorder, const std::vector<Window>& windows);

    void Add(const Flow& flow, size_t sampleSize);

  private:
    /** Link n is hop 2n forwards, and 2n + 1 backwards. */
    size_t NumberHop(const Hop& hop);
    void Write();
    std::string DescribeFlow(const Flow& flow);
    std::string DescribeLink(size_t forward) const;
    std::string DescribeDirection(size_t hop) const;

    Recorder& m_recorder;
    const std::vector<Window>& m_windows;
    std::vector<Flow> m_flows;
    size_t m_sampleSize{1};
    std::map<std::pair<const NetDevice*, const NetDevice*>, size_t> m_hops;
    /** The one that sends on each hop. */
    NetDeviceContainer m_devices;
    /** Of each hop, in bit/s; 0 if it is unknown or has changed. */
    std::vector<uint64_t> m_rates;
    Alarm m_end{[this] { Write(); }};
};

} // namespace ns3::mcc

#endif // MCC_PROGRAM_REPORT_H
