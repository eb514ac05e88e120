// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_REVERSED_BITS_H
#define MCC_REVERSED_BITS_H

#include <cmath>
#include <cstdint>

namespace ns3::mcc
{

/** 0, 1/2, 1/4, 3/4, 1/8, ...: however many of these are taken, they are spread evenly. */
inline double
ReverseBits(uint32_t index)
{
    double fraction = 0;
    for (int place = -1; index > 0; index >>= 1, --place)
    {
        fraction += std::ldexp(index & 1, place);
    }
    return fraction;
}

} // namespace ns3::mcc

#endif // MCC_REVERSED_BITS_H
