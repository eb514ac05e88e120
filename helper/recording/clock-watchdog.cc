// SPDX-License-Identifier: GPL-2.0-only

#include "clock-watchdog.h"

#include "ns3/mcc-seconds.h"
#include "ns3/node-list.h"
#include "ns3/realtime-simulator-impl.h"
#include "ns3/simulator.h"

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <tuple>
#include <unistd.h>

namespace ns3::mcc
{

namespace
{

constexpr long DEFAULT_PATIENCE = 30;
/** A large network has much to do at one instant, such as when all of its nodes start. */
constexpr uint64_t EVENTS_A_NODE = 100;

/** What the simulator had reached when it last got ahead. */
struct Progress
{
    int64_t clock{-1};
    uint64_t events{0};
    /** Events beyond this count are no progress unless the clock moves too. */
    uint64_t mostEvents{0};
    long idleSeconds{0};
};

Progress g_progress;
long g_patience{0};
uint64_t g_eventsAtOneInstant{0};

// A signal, and not a thread: a second thread would make every allocation of the run slower. It
// counts its own calls, so the time for which a process is suspended does not count.
void
CheckClock(int /*signal*/)
{
    const int64_t clock = Simulator::Now().GetTimeStep();
    const uint64_t events = Simulator::GetEventCount();
    if (clock != g_progress.clock || Simulator::IsFinished())
    {
        g_progress = {clock, events, events + g_eventsAtOneInstant};
    }
    else if (events != g_progress.events && events < g_progress.mostEvents)
    {
        g_progress = {clock, events, g_progress.mostEvents};
    }
    else if (++g_progress.idleSeconds >= g_patience)
    {
        std::array<char, 200> message{};
        std::snprintf(
            message.data(),
            message.size(),
            "it is stuck: the simulated clock has stood at %.6f s for %ld s of real time\n",
            ToSeconds(Simulator::Now()),
            g_patience);
        std::ignore = write(STDERR_FILENO, message.data(), std::strlen(message.data()));
        _exit(1);
    }
    alarm(1);
}

} // namespace

void
WatchClock()
{
    // That one takes a lock for each question, which the interrupted thread may hold.
    if (DynamicCast<RealtimeSimulatorImpl>(Simulator::GetImplementation()))
    {
        return;
    }
    const char* const asked = std::getenv("MCC_STALL_SECONDS");
    g_patience = asked != nullptr ? std::atol(asked) : DEFAULT_PATIENCE;
    NS_ABORT_MSG_IF(g_patience < 1, "MCC_STALL_SECONDS must be a whole number from 1 up");
    Simulator::ScheduleNow([] {
        g_eventsAtOneInstant = EVENTS_A_NODE * NodeList::GetNNodes();
        std::signal(SIGALRM, CheckClock);
        alarm(1);
    });
    Simulator::ScheduleDestroy([] { alarm(0); });
}

} // namespace ns3::mcc
