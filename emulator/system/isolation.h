// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ISOLATION_H
#define MCC_ISOLATION_H

namespace ns3::mcc::emulator
{

/**
 * Go on in a new process, which has no network, and from which no process can escape: all that it
 * starts ends with it, and it ends with the program that started this one, however that dies.
 *
 * It returns only in that process. The caller waits, and exits as that does. Call it before the
 * first thread is started.
 */
void Isolate();

} // namespace ns3::mcc::emulator

#endif // MCC_ISOLATION_H
