// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RATE_REASON_H
#define MCC_RATE_REASON_H

#include "ns3/level-reason.h"

namespace ns3::mcc
{

/**
 * @ingroup mcc
 * Why a sender changes its rate, for the log: a literal text, and perhaps a number that ends it.
 */
using RateReason = LevelReason;

} // namespace ns3::mcc

#endif // MCC_RATE_REASON_H
