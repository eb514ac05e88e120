// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_HEAVY_TAIL_H
#define MCC_HEAVY_TAIL_H

#include "ns3/mcc-seconds.h"

#include <algorithm>
#include <cmath>

namespace ns3::mcc
{

/** The inverse of Pareto's distribution with a mean of 1, at @p tail in (0, 1]. */
inline double
InvertPareto(double tail, double shape)
{
    return (shape - 1) / shape * std::pow(tail, -1 / shape);
}

/** So many @p means, but more than 0. A heavy tail reaches beyond what a Time can hold. */
inline Time
ScalePeriod(Time mean, double means)
{
    return FromSeconds(std::clamp(means * ToSeconds(mean), 1e-9, FOREVER_SECONDS));
}

} // namespace ns3::mcc

#endif // MCC_HEAVY_TAIL_H
