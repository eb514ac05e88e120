// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_EMULATION_H
#define MCC_EMULATION_H

#include "programs/real-end.h"

namespace ns3::mcc::emulator
{

/** As Experiment::Describe, with what each flow's real ends would run. */
Json DescribeEmulation(Json run);

/**
 * As Experiment::Run, in real time and with real ends. The answer has the further key `emulation`.
 * @param plugins their paths, for the processes of our own ends
 */
void Emulate(Json run, const Words& plugins, std::ostream& answer);

} // namespace ns3::mcc::emulator

#endif // MCC_EMULATION_H
