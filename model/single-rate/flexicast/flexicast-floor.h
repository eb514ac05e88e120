// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLEXICAST_FLOOR_H
#define MCC_FLEXICAST_FLOOR_H

#include "ns3/mcc-seconds.h"

#include <algorithm>

namespace ns3::mcc
{

// When receivers are evicted, and when they come back. Rates are packets a second.

/** How far the group has fallen behind a stream at its least rate. */
class FlexicastArrears
{
  public:
    explicit FlexicastArrears(double floorRate)
        : m_floorRate(floorRate)
    {
    }

    /**
     * The group has sent so many @p packets in the last @p span. A shortfall counts only if a
     * congested receiver @p isToBlame. Returns whether that receiver must go. A lead is kept only
     * for one @p rtt, which is what queues on the way may still deliver.
     */
    bool Add(Time span, uint32_t packets, bool isToBlame, Time rtt = Time())
    {
        const double change = m_floorRate > 0 ? ToSeconds(span) - packets / m_floorRate : 0;
        m_seconds =
            std::max(m_seconds + (isToBlame ? change : std::min(change, 0.0)), -ToSeconds(rtt));
        // It stands after an eviction, so that the next of many slow receivers goes at once.
        m_seconds = std::min(m_seconds, MOST_SECONDS);
        return isToBlame && change > 0 && m_seconds == MOST_SECONDS;
    }

    void Clear()
    {
        m_seconds = 0;
    }

  private:
    static constexpr double MOST_SECONDS = 1;

    double m_floorRate;
    double m_seconds{0};
};

/** The time off the group, and the rate that ends it. Both keep receivers from flapping. */
class FlexicastProbation
{
  public:
    /** A term begins, four times as long as the last one unless that is long ago. */
    void Begin(Time now)
    {
        const bool isRelapse = now - m_since < m_term * FORGIVEN_AFTER_TERMS;
        m_term = isRelapse ? Min(m_term * 4, Seconds(LONGEST_SECONDS)) : Seconds(FIRST_SECONDS);
        Restart(now, 0);
    }

    /** Measure from now on. So many packets were @p delivered until now. */
    void Restart(Time now, int64_t delivered)
    {
        m_since = now;
        m_deliveredBefore = delivered;
    }

    /** Whether a term has just ended in which the rate was well above the floor. */
    bool IsPassed(Time now, int64_t delivered, double floorRate)
    {
        if (m_term.IsZero() || now - m_since < m_term)
        {
            return false;
        }
        const double rate =
            static_cast<double>(delivered - m_deliveredBefore) / ToSeconds(now - m_since);
        Restart(now, delivered);
        return rate > MARGIN * floorRate;
    }

  private:
    static constexpr double FIRST_SECONDS = 4;
    static constexpr double LONGEST_SECONDS = 256;
    static constexpr int64_t FORGIVEN_AFTER_TERMS = 16;
    static constexpr double MARGIN = 1.5;

    Time m_term;
    Time m_since{Seconds(-FOREVER_SECONDS)};
    int64_t m_deliveredBefore{0};
};

} // namespace ns3::mcc

#endif // MCC_FLEXICAST_FLOOR_H
