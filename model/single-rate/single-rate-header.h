// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_SINGLE_RATE_HEADER_H
#define MCC_SINGLE_RATE_HEADER_H

#include <cstdint>

namespace ns3::mcc
{

/** A receiver's address and its place among its node's applications. It is never 0. */
using ReceiverId = uint64_t;

/** Data begins with this and a sequence number of 32 bits. The protocol's own fields follow. */
constexpr uint16_t SINGLE_RATE_DATA = 0x5344;
constexpr uint32_t SINGLE_RATE_HEADER_SIZE = 6;

/** Feedback begins with this and a ReceiverId. */
constexpr uint16_t SINGLE_RATE_FEEDBACK = 0x5346;

} // namespace ns3::mcc

#endif // MCC_SINGLE_RATE_HEADER_H
