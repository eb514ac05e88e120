// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RUN_TIMES_H
#define MCC_RUN_TIMES_H

#include "attributes.h"

#include "ns3/mcc-flow-helper.h"

namespace ns3::mcc::simulator
{

/** Set when the ends of a flow of the run's file begin and end, their clocks, and who cheats. */
void SetTimes(const Flow& installed, const Json& flow);

} // namespace ns3::mcc::simulator

#endif // MCC_RUN_TIMES_H
