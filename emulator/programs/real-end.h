// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_REAL_END_H
#define MCC_REAL_END_H

#include "edge/network-edge.h"
#include "end-plan.h"
#include "sockets/end-reports.h"

#include <list>

namespace ns3::mcc::emulator
{

/** One real end of a flow while it runs: its host, its edge and its processes. */
class RealEnd
{
  public:
    /** A receiver's program starts so long before its visit, to be ready for the first packet. */
    static constexpr int64_t LEAD_MS = 500;

    RealEnd(const Flow& flow,
            EndPlan plan,
            const EdgeRules& rules,
            uint16_t mtu,
            Timekeeping& timekeeping);

    /** Start our own application, with @p request as its input, and wait until it is ready. */
    void StartOurs(const Words& words, const std::string& request);
    /**
     * Start those of other programs that are due before the run, and schedule the rest.
     * @param folder their working directory
     * @param log the file that takes their output
     */
    void PlanLaunches(const std::string& folder, const std::string& log);
    void TellEpoch(Time epoch) const;
    /** Take in its reports, and see whether a process has ended. Throws if one has failed. */
    void Watch();

    const NetworkEdge& GetEdge() const
    {
        return m_edge;
    }

    EndReports::Health GetHealth() const;
    /** As RealHost's. Our own ends have none, since they close their socket when they leave. */
    uint64_t CountUnread() const;

  private:
    struct Process
    {
        ChildProcess child;
        std::string program;
        bool isDismissed{false};
    };

    void Start(const Launch& launch);
    void Dismiss(const std::shared_ptr<Process>& process);
    void JudgeEnd(const Process& process, int status) const;
    bool HasPeerLeft() const;
    [[noreturn]] void Fail(const Process& process, const std::string& what) const;

    const Flow& m_flow;
    EndPlan m_plan;
    Ptr<FlowApplication> m_application;
    RealHost m_host;
    NetworkEdge m_edge;
    std::optional<EndReports> m_reports;
    std::string m_folder;
    std::string m_logPath;
    Descriptor m_log;
    uint32_t m_starts{0};
    /** Those that have not been found to have ended. */
    std::list<std::shared_ptr<Process>> m_processes;
};

} // namespace ns3::mcc::emulator

#endif // MCC_REAL_END_H
