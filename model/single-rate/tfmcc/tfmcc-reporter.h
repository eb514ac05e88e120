// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_TFMCC_REPORTER_H
#define MCC_TFMCC_REPORTER_H

#include "tfmcc-messages.h"
#include "tfmcc-path.h"
#include "tfmcc-report-timer.h"

#include <functional>
#include <optional>

namespace ns3::mcc
{

/** What a receiver reports and when, and whether it can stay (RFC 4654, section 4). */
class TfmccReporter
{
  public:
    struct Settings : TfmccPath::Settings, TfmccReportTimer::Settings
    {
        /** Added to the clock of its timestamps, in whole milliseconds. */
        Time clockOffset;
    };

    /** @p draw is uniform in [0, 1). */
    TfmccReporter(Time now, ReceiverId id, const Settings& settings, std::function<double()> draw);

    void OnData(const SingleRateArrival& arrival, const TfmccData& data, bool isMarked);
    /**
     * Call it when the timer is due. Gives the report to send, without the leave flag; or nothing
     * while there is no rate to report, and then the next packet tries again.
     */
    std::optional<TfmccReport> OnDue(Time now);

    /** Whether its path has for too long allowed less than the lowest rate, so that it must leave.
     */
    bool HasGivenUp() const;
    /** By the packets that came in order. */
    bool IsClr() const;
    const TfmccPath& GetPath() const;
    const TfmccReportTimer& GetTimer() const;

  private:
    ReceiverId m_id;
    Time m_clockOffset;
    TfmccPath m_path;
    TfmccReportTimer m_timer;
    bool m_isClr{false};
    /** Since when the path has allowed less than the lowest rate that the sender will use. */
    std::optional<Time> m_unbearableSince;
    bool m_hasGivenUp{false};
};

} // namespace ns3::mcc

#endif // MCC_TFMCC_REPORTER_H
