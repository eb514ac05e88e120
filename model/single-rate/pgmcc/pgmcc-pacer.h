// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PGMCC_PACER_H
#define MCC_PGMCC_PACER_H

#include "ns3/nstime.h"

#include <cstdint>

namespace ns3::mcc
{

/** Gives each token a time of departure: in order, and no faster than the maximum rate. */
class PgmccPacer
{
  public:
    explicit PgmccPacer(Time now)
        : m_nextDue(now),
          m_lastDeparture(now)
    {
    }

    /** Whether a whole one of @p tokens has no departure yet. */
    bool HasUnplanned(double tokens) const
    {
        return m_planned + 1 <= tokens;
    }

    /** One more departure. @p gap is a packet's time at the maximum rate. */
    Time Plan(Time now, Time gap, Time jitter)
    {
        ++m_planned;
        const Time due = Max(m_nextDue, now);
        m_nextDue = due + gap;
        m_lastDeparture = Max(m_lastDeparture, due + jitter);
        return m_lastDeparture;
    }

    /** The time of one has come, whether or not its token is still there. */
    void OnDeparture()
    {
        --m_planned;
    }

    /** Whether the maximum rate, and not the window, limits the sender. */
    bool IsHoldingBack(Time now) const
    {
        return m_planned > 0 && m_nextDue > now;
    }

  private:
    uint32_t m_planned{0};
    /** The earliest that the maximum rate allows the next departure. Jitter is no part of it. */
    Time m_nextDue;
    Time m_lastDeparture;
};

} // namespace ns3::mcc

#endif // MCC_PGMCC_PACER_H
