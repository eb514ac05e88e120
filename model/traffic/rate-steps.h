// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RATE_STEPS_H
#define MCC_RATE_STEPS_H

#include "ns3/attribute-helper.h"
#include "ns3/data-rate.h"
#include "ns3/nstime.h"

#include <map>

namespace ns3::mcc
{

/** A rate that changes in steps: each holds from its simulated time on. Before the first it is 0.
 */
struct RateSteps
{
    std::map<Time, DataRate> steps;
};

std::ostream& operator<<(std::ostream& stream, const RateSteps& rate);
/** Reads "500kbps" or "20s:500kbps,40s:250kbps". */
std::istream& operator>>(std::istream& stream, RateSteps& rate);

ATTRIBUTE_HELPER_HEADER(RateSteps);

} // namespace ns3::mcc

#endif // MCC_RATE_STEPS_H
