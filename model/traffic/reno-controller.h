// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RENO_CONTROLLER_H
#define MCC_RENO_CONTROLLER_H

#include "ns3/reno-timeout.h"

#include <optional>
#include <vector>

namespace ns3::mcc
{

/**
 * TCP Reno as ns-2 models it: it counts packets, has data unless paused, and opens with a
 * handshake, which is segment 0. Each event returns the segments to send.
 */
class RenoController
{
  public:
    using Segments = std::vector<int64_t>;

    enum Vintage
    {
        LATE, //!< as in ns-2.35
        /**
         * After ns-2.1b6: a clock of 100 ms, no limited transmit, halving to whole packets, and a
         * fast retransmit for each loss in a window.
         */
        EARLY
    };

    /** @p last is the number of segments with data. */
    explicit RenoController(uint32_t maxWindow, Vintage vintage = LATE, int64_t last = INT64_MAX);

    Segments Open(Time now);
    /** @p ack is the last segment that arrived in order. */
    Segments OnAck(int64_t ack, Time now);
    Segments OnTimeout(Time now);
    /** Send no new data. What is in flight is still repaired, and the window does not grow. */
    void Pause();
    /** After more than a timeout without sending, this begins with slow start (RFC 5681, 4.1). */
    Segments Resume(Time now);

    /**
     * It has no data beyond segment @p last for now. Call it after Open().
     * The window grows only while some data waits.
     */
    Segments Offer(int64_t last, Time now);

    int64_t GetLastAcknowledged() const
    {
        return m_acknowledged;
    }

    int64_t GetLastSent() const
    {
        return m_highestSent;
    }

    /** Whether all that was sent has been acknowledged. */
    bool IsIdle() const;

    bool IsDone() const
    {
        return m_acknowledged == m_last;
    }

    /** When OnTimeout() is due, unless it is idle. */
    Time GetDeadline() const;
    double GetCongestionWindow() const;
    /** The RTT estimate, and how many samples have gone into it. */
    Time GetSmoothedRtt() const;
    uint64_t GetRttSamples() const;
    /** Fast retransmits and timeouts so far. */
    uint64_t GetLosses() const;

  private:
    void OnNewAck(int64_t ack, Time now);
    Segments OnDuplicateAck(Time now);
    /** Note a loss; returns half the window. */
    double HalveThreshold();
    Segments SendUpTo(int64_t last, Time now);
    Segments FillWindow(Time now);

    Vintage m_vintage;
    int64_t m_last;
    int64_t m_available{INT64_MAX};
    double m_maxWindow;
    double m_window{1};
    double m_threshold;
    double m_windowAfterHandshake{2};
    /** Segments that duplicate ACKs show to have left the network; above 0 in fast recovery. */
    int64_t m_inflation{0};
    int64_t m_duplicates{0};

    int64_t m_acknowledged{-1};
    int64_t m_next{0};
    int64_t m_highestSent{-1};
    int64_t m_highestAtLoss{-1};
    uint64_t m_losses{0};
    bool m_wasLastLossATimeout{false};
    bool m_isPaused{false};
    Time m_lastSent;

    /** The one segment being timed, and when it was sent. */
    std::optional<std::pair<int64_t, Time>> m_timed;
    uint64_t m_rttSamples{0};
    RenoTimeout m_timeout;
    Time m_deadline;
};

} // namespace ns3::mcc

#endif // MCC_RENO_CONTROLLER_H
