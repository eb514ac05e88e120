// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_SECONDS_H
#define MCC_SECONDS_H

#include "ns3/nstime.h"

#include <cmath>

namespace ns3::mcc
{

/** Longer than any run, yet a few of them still fit a Time. */
constexpr double FOREVER_SECONDS = 1e9;

// Time::GetSeconds() and Seconds() go through 128-bit arithmetic and long doubles, which costs as
// much as a packet's hop on the fast network. Code that runs for every packet uses these.

inline double
ToSeconds(Time time)
{
    return static_cast<double>(time.GetNanoSeconds()) / 1e9;
}

inline Time
FromSeconds(double seconds)
{
    return NanoSeconds(std::llround(seconds * 1e9));
}

} // namespace ns3::mcc

#endif // MCC_SECONDS_H
