// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_NORM_CODES_H
#define MCC_NORM_CODES_H

#include "ns3/nstime.h"

namespace ns3::mcc
{

// The short fields of NORM's headers. Rates are bytes of UDP payload a second, as on the wire.

/** RFC 5401, 3.7.4. It rounds up, by at most 8%. */
uint8_t EncodeNormRtt(Time rtt);
Time DecodeNormRtt(uint8_t code);
/** RFC 5740, 4.2.3.4. */
uint16_t EncodeNormRate(double rate);
double DecodeNormRate(uint16_t code);
/** RFC 5740, 4.2.1. It rounds up to 10, 50, 100, 500 and so on. */
uint8_t EncodeNormGroupSize(uint32_t size);
uint32_t DecodeNormGroupSize(uint8_t code);

} // namespace ns3::mcc

#endif // MCC_NORM_CODES_H
