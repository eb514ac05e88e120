// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ASMP_REPORTER_H
#define MCC_ASMP_REPORTER_H

#include "asmp-estimator.h"
#include "asmp-messages.h"
#include "asmp-rtcp.h"

#include <functional>
#include <optional>

namespace ns3::mcc
{

/** What a receiver reports and when. It measures the RTT for its estimator. */
class AsmpReporter
{
  public:
    using Settings = AsmpEstimator::Settings;

    /** @p draw is uniform in [0, 1). */
    AsmpReporter(ReceiverId id, const Settings& settings, std::function<double()> draw);

    /** Says whether the estimator got the packet, which takes an RTT. */
    bool OnData(const SingleRateArrival& arrival, const AsmpData& data);
    /** Call it at GetDue(), which then moves on. Gives the report, if one is to be sent. */
    std::optional<AsmpReport> OnDue(Time now);
    /** Nothing if it has never reported. */
    std::optional<AsmpReport> MakeBye(Time now) const;

    /** Nothing before the first packet. */
    std::optional<Time> GetDue() const;
    const AsmpEstimator& GetEstimator() const;

  private:
    ReceiverId m_id;
    Time m_minInterval;
    std::function<double()> m_draw;
    AsmpEstimator m_estimator;
    std::optional<RtcpTimer> m_timer;
    /** The last echo of its own reports. */
    std::optional<uint32_t> m_returnMicroseconds;
    bool m_hasNewData{false};
    bool m_hasReported{false};
};

} // namespace ns3::mcc

#endif // MCC_ASMP_REPORTER_H
