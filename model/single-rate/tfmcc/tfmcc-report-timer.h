// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_TFMCC_REPORT_TIMER_H
#define MCC_TFMCC_REPORT_TIMER_H

#include "tfmcc-messages.h"

#include <functional>
#include <optional>

namespace ns3::mcc
{

/** When a receiver reports (RFC 4654, 4.5). */
class TfmccReportTimer
{
  public:
    struct Settings
    {
        /** The share of a round that goes by rate rather than by chance. */
        double timerBias{0};
    };

    /** What the receiver makes of its path. The rates are 0 while they are unknown. */
    struct View
    {
        Time rtt;
        double desiredRate{0};
        double receiveRate{0};
    };

    /** @p draw is uniform in [0, 1). */
    TfmccReportTimer(Time now,
                     ReceiverId id,
                     const Settings& settings,
                     std::function<double()> draw);

    void OnData(Time now, const TfmccData& data, const View& view);
    void OnReportSent(Time now, Time rtt);

    /** Nothing while no report is owed, or while it must wait for more data. */
    std::optional<Time> GetDue() const;
    uint8_t GetRound() const;
    Time GetRoundLength() const;

  private:
    Time DrawDelay(const View& view) const;

    ReceiverId m_id;
    double m_bias;
    std::function<double()> m_draw;
    bool m_isClr{false};
    std::optional<uint8_t> m_round;
    double m_rateAtRoundStart{0};
    Time m_maxRtt;
    Time m_lastArrival;
    std::optional<Time> m_due;
    Time m_nextAsClr;
};

} // namespace ns3::mcc

#endif // MCC_TFMCC_REPORT_TIMER_H
