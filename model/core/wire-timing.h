// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_WIRE_TIMING_H
#define MCC_WIRE_TIMING_H

#include "rate-curve.h"
#include "rate-trace.h"

#include "ns3/random-variable-stream.h"

#include <optional>

namespace ns3::mcc
{

/**
 * When packets leave and arrive on a wire that is more than one rate and one delay. It is asked as
 * each packet begins, and so needs no events. Both networks ask alike, and get the same times.
 */
class WireTiming
{
  public:
    void FollowCurve(RateCurve curve);
    /** At the simulated time 0 the trace is @p offset past its beginning. */
    void FollowTrace(std::shared_ptr<const RateTrace> trace, Time offset);
    void AddJitter(Time most, bool mayReorder, int64_t stream);

    /** How long @p bytes take from @p now on. At the device's own @p rate they take @p plain. */
    Time GetTxTime(Time now, uint32_t bytes, DataRate rate, Time plain);
    /** What to add to the delay of a packet that would be there at @p arrival. */
    Time DrawJitter(Time arrival);
    /** A clock by which a trace has its mean rate at all times. Without a trace it is @p now. */
    Time ToSteadyTime(Time now) const;

  private:
    std::shared_ptr<const RateTrace> m_trace;
    Time m_offset;
    mutable RateTrace::Bookmark m_place{0};
    /** Where the last packet ended. One that follows at once is spared the rounding of times. */
    Time m_lastEnd{Time::Min()};
    double m_lastBits{0};

    Ptr<UniformRandomVariable> m_jitterDraws;
    Time m_jitter;
    bool m_mayReorder{false};
    Time m_lastArrival;

    std::optional<RateCurve> m_curve;
};

} // namespace ns3::mcc

#endif // MCC_WIRE_TIMING_H
