// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PGMCC_NAK_TIMER_H
#define MCC_PGMCC_NAK_TIMER_H

#include "pgmcc-messages.h"

#include "ns3/mcc-seconds.h"

#include <functional>
#include <optional>
#include <utility>

namespace ns3::mcc
{

/** When a receiver sends a NAK: after a loss, or to stand in an election. */
class PgmccNakTimer
{
  public:
    struct Settings
    {
        /** The longest wait. */
        Time nakBackoff;
    };

    /** @p draw is uniform in [0, 1). */
    PgmccNakTimer(const Settings& settings, std::function<double()> draw)
        : m_settings(settings),
          m_draw(std::move(draw))
    {
    }

    /** A packet has come, and the highest so far names @p acker. */
    void OnData(Time now, ReceiverId acker, bool showsLoss)
    {
        m_hasUnreportedLoss |= showsLoss;
        if (!m_hasUnreportedLoss && acker != PgmccData::NO_ACKER)
        {
            m_due.reset(); // another has won the election
        }
        else if (!m_due)
        {
            m_due = now + FromSeconds(m_draw() * ToSeconds(m_settings.nakBackoff));
        }
    }

    /** One NAK covers all losses until then. */
    void OnSent()
    {
        m_hasUnreportedLoss = false;
        m_due.reset();
    }

    const std::optional<Time>& GetDue() const
    {
        return m_due;
    }

  private:
    Settings m_settings;
    std::function<double()> m_draw;
    bool m_hasUnreportedLoss{false};
    std::optional<Time> m_due;
};

} // namespace ns3::mcc

#endif // MCC_PGMCC_NAK_TIMER_H
