// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PGMCC_CONTROLLER_H
#define MCC_PGMCC_CONTROLLER_H

#include "pgmcc-messages.h"
#include "pgmcc-window.h"

#include "ns3/rate-reason.h"
#include "ns3/reno-timeout.h"

#include <optional>

namespace ns3::mcc
{

/** PGMCC's sender: it elects the acker, runs the window against it, and gets out of stalls. */
class PgmccController
{
  public:
    struct Settings
    {
        double slowStartThreshold{0};
        double hysteresis{0};
        uint32_t timeoutsToElection{0};
    };

    /** What a report has brought about. */
    struct Outcome
    {
        bool hasCut{false};
        bool hasNewRtt{false};
    };

    PgmccController(Time now, const Settings& settings);

    /** Spend a token on a packet that names GetAcker(), and has the timestamp of @p now. */
    void OnSent(Time now);
    /** Clear @p mayGrow while something other than the window holds the sender back. */
    Outcome OnReport(Time now, ReceiverId receiver, const PgmccReport& report, bool mayGrow = true);
    void OnTimeout();

    ReceiverId GetAcker() const;
    const PgmccWindow& GetWindow() const;
    /** Why the last report or timeout has changed the window, if it has. */
    const RateReason& GetReason() const;
    /** When OnTimeout() is due, if anything is in flight. */
    std::optional<Time> GetDeadline() const;
    Time GetSmoothedRtt() const;

  private:
    void SetAcker(ReceiverId acker);

    Settings m_settings;
    Time m_start;
    PgmccWindow m_window;
    RateReason m_reason;

    ReceiverId m_acker{PgmccData::NO_ACKER};
    /** What the TCP equation gives it. */
    double m_ackerRate{0};

    RenoTimeout m_timeout;
    /** Of the present acker's RTT. As in TCP, there is one a round trip. */
    std::optional<Time> m_lastSample;
    /** Apart from the timeout's, whose ticks are longer than a short path's round trip. */
    Time m_smoothedRtt;
    Time m_deadline;
    uint32_t m_successiveTimeouts{0};
};

} // namespace ns3::mcc

#endif // MCC_PGMCC_CONTROLLER_H
