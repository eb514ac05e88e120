// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_SINGLE_RATE_MESSAGES_H
#define MCC_SINGLE_RATE_MESSAGES_H

#include "ns3/loss-detector.h"
#include "ns3/nstime.h"
#include "ns3/sequence-tracker.h"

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

/**
 * @ingroup mcc
 * A data packet that is no duplicate. It inherits `gap`, the number of packets that it proves lost,
 * and `isLate`, whether a later packet came first. With a ReorderThreshold of 1, the lost packets
 * are those just before it. With more they lie further back, and even a late packet may prove them.
 */
struct SingleRateArrival : SequenceTracker::Arrival
{
    uint32_t sequence{0}; //!< its number; the sender counts from 0
    uint32_t wireSize{0}; //!< its bytes on the wire, with the network's headers
    Time time{};          //!< when it arrived, by the receiver's clock
    ProvenLoss loss{};    //!< which packets those of `gap` are
};

} // namespace ns3::mcc

#endif // MCC_SINGLE_RATE_MESSAGES_H
