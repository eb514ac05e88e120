// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LEAF_CHOICE_H
#define MCC_LEAF_CHOICE_H

#include "ns3/node-container.h"

namespace ns3::mcc
{

/**
 * Let those of @p nodes lag that can do so without changing a result, if they are enough to gain by
 * it. It does nothing unless FastSimulator is in use. Call it just before the run.
 */
void ChooseLeaves(const NodeContainer& nodes);

} // namespace ns3::mcc

#endif // MCC_LEAF_CHOICE_H
