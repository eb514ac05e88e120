// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RATE_CURVE_H
#define MCC_RATE_CURVE_H

#include "ns3/data-rate.h"
#include "ns3/nstime.h"

#include <map>

namespace ns3::mcc
{

/**
 * The steps of a link's rate, known in advance. A device so knows when a packet will have left as
 * soon as it begins to send it, and no event has to be moved when the rate changes.
 */
class RateCurve
{
  public:
    /** Each rate holds from its simulated time on, and may be 0. */
    explicit RateCurve(std::map<Time, DataRate> steps);

    /** Whether the link works at one rate all the way from @p begin to @p end. */
    bool IsSteady(Time begin, Time end) const;
    /**
     * How long @p bytes take from @p begin on; decades if the link never comes back. Outside an
     * outage, the device's own @p rate holds until the next step.
     */
    Time GetTxTime(Time begin, uint32_t bytes, DataRate rate) const;

  private:
    using Steps = std::map<Time, DataRate>;

    bool FollowsOutage(Steps::const_iterator step) const;

    Steps m_steps;
};

} // namespace ns3::mcc

#endif // MCC_RATE_CURVE_H
