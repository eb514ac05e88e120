// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_NACK_BACKOFF_H
#define MCC_NACK_BACKOFF_H

#include "ns3/nstime.h"

#include <cstdint>

namespace ns3::mcc
{

/**
 * The random wait before a NACK (RFC 5401, 3.2.2). It is a truncated exponential, so that few
 * receivers are early and the rest can yield to them.
 */
class NackBackoff
{
  public:
    /** @p groupSize is an estimate, which had better be too large than too small. */
    explicit NackBackoff(uint32_t groupSize);

    /** A wait of up to @p longest, for a @p draw that is uniform in [0, 1). */
    Time GetWait(Time longest, double draw) const;

  private:
    /** The RFC's lambda. */
    double m_steepness;
};

} // namespace ns3::mcc

#endif // MCC_NACK_BACKOFF_H
