// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_CLOCK_WATCHDOG_H
#define MCC_CLOCK_WATCHDOG_H

namespace ns3::mcc
{

/**
 * End the process with status 1 and a message if the simulated clock stands still for 30 s of real
 * time, or for MCC_STALL_SECONDS. It takes SIGALRM, from Simulator::Run() to Simulator::Destroy().
 */
void WatchClock();

} // namespace ns3::mcc

#endif // MCC_CLOCK_WATCHDOG_H
