// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RECEIVE_RATE_H
#define MCC_RECEIVE_RATE_H

#include "ns3/nstime.h"

#include <deque>
#include <optional>

namespace ns3::mcc
{

/** The rate at which packets have arrived lately. */
class ReceiveRate
{
  public:
    /** Packets older than @p memory are forgotten. */
    void OnPacket(Time now, uint32_t wireBytes, Time memory);
    /**
     * In bit/s, over @p span up to the last packet. It goes back to the packet before that span, so
     * that neither a short span nor a recent start biases it. Nothing until two have come.
     */
    std::optional<double> Get(Time span) const;

  private:
    /** Each arrival, and the bytes that had come by then. */
    std::deque<std::pair<Time, uint64_t>> m_arrivals;
};

} // namespace ns3::mcc

#endif // MCC_RECEIVE_RATE_H
