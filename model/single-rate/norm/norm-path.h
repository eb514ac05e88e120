// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_NORM_PATH_H
#define MCC_NORM_PATH_H

#include "norm-messages.h"

#include "ns3/loss-events.h"
#include "ns3/loss-history.h"
#include "ns3/receive-rate.h"

#include <functional>

namespace ns3::mcc
{

/**
 * What a receiver measures of its path, and the rate that it wants. Advertisements stand in for
 * feedback that libnorm's receivers hear from each other, so the estimates leave them out.
 */
class NormPath
{
  public:
    /** What counts as congestion. libnorm calls these NORM-CC, NORM-CCE and NORM-CCL. */
    enum Mode
    {
        STANDARD,
        ECN_ONLY,
        LOSS_TOLERANT
    };

    struct Arrival
    {
        uint32_t lost; //!< the packets that it proves lost
        bool isLate;
        bool beginsEvent;
    };

    /** @p draw is uniform in [0, 1). */
    NormPath(Mode mode, uint32_t reorderThreshold, std::function<double()> draw);

    /** Any message of the sender, with so many @p bytes. Nothing for a duplicate. */
    std::optional<Arrival> OnMessage(Time now,
                                     const NormSenderMessage& message,
                                     uint32_t bytes,
                                     bool isMarked);

    /** The sender has told it its RTT. */
    void SetRtt(Time rtt)
    {
        m_ownRtt = rtt;
    }

    /** The group's greatest, until it is told its own. */
    Time GetRtt() const
    {
        return m_ownRtt.value_or(m_greatestRtt);
    }

    /** 0 before the first loss event. */
    double GetLossRate() const;
    /** In bytes a second. Nothing until two messages have come. */
    std::optional<double> GetReceiveRate() const;
    /** All but the probe's number and the role. Nothing until there is a receive rate. */
    std::optional<NormReport> MakeReport() const;

  private:
    uint32_t Unwrap(uint16_t sequence) const;
    bool BeginsEvent(Time now, uint32_t lost, bool isMarked);
    void AddEvent();
    Time GetRateSpan() const;

    Mode m_mode;
    std::function<double()> m_draw;
    std::optional<Time> m_ownRtt;
    Time m_greatestRtt;
    SequenceTracker m_sequences;
    uint32_t m_highest{0};
    LossDetector m_losses;
    LossEvents m_events;
    LossEvents m_loneLosses;
    LossHistory m_history{true};
    ReceiveRate m_received;
    Time m_fewPacketsSpan; //!< at the sender's rate
    uint32_t m_largestSize{0};
    uint32_t m_lastBytes{0};
    double m_meanSize{0};
    double m_advertShare{0}; //!< of the latest messages
    // libnorm measures the intervals between events in packets that arrive.
    uint32_t m_arrivals{0};
    uint32_t m_arrivalsAtEvent{0};
};

} // namespace ns3::mcc

#endif // MCC_NORM_PATH_H
