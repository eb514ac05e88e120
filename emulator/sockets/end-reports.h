// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_END_REPORTS_H
#define MCC_END_REPORTS_H

#include "socket-end.h"

namespace ns3::mcc::emulator
{

// In an emulation, an end of ours is a process of its own. Over a socket it says that it is ready,
// hears when the run began, and then reports what only its protocol knows.

/** The number of that socket in the end's process. */
constexpr int REPORT_SOCKET = 3;

/** The end's side: run the one that @p run's key `end` names. It exits with 0 once it has a file.
 */
void RunReportingEnd(Json run);

/** The emulator's side. The reports come out of the trace sources of the end's application. */
class EndReports
{
  public:
    /** What the end has said of itself, a moment ago. */
    struct Health
    {
        double usualLateMilliseconds{0};
        double mostLateMilliseconds{0};
        uint64_t malformed{0};
    };

    EndReports(Descriptor socket, FlowApplication& application);

    /** Returns false if it has ended instead. */
    bool AwaitReady() const;
    void TellEpoch(Time epoch) const;
    void TraceWaiting();

    const Health& GetHealth() const
    {
        return m_health;
    }

  private:
    void Trace(const Json& report);

    Descriptor m_socket;
    FlowApplication& m_application;
    Health m_health;
};

} // namespace ns3::mcc::emulator

#endif // MCC_END_REPORTS_H
