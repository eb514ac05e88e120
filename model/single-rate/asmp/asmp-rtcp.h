// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ASMP_RTCP_H
#define MCC_ASMP_RTCP_H

#include "ns3/nstime.h"
#include "ns3/single-rate-messages.h"

#include <functional>
#include <map>
#include <optional>
#include <set>

namespace ns3::mcc
{

/** The receivers that the sender has heard of, and their rates (RFC 3550, 6.3.3 to 6.3.5). */
class RtcpMembers
{
  public:
    /** @p interval is the deterministic one that the receiver now keeps. */
    void OnReport(Time now, ReceiverId receiver, double rate, Time interval);
    void Remove(ReceiverId receiver);
    /** Remove those that have been silent for five intervals. */
    void TimeOut(Time now, Time interval);

    /** The interval that fills the receivers' share of RTCP's bandwidth: n times C in 6.3.1. */
    Time GetGroupInterval(double sessionRate) const;
    std::optional<double> GetLowestRate() const;

  private:
    struct Member
    {
        double rate;
        Time heard;
        Time interval;
    };

    std::map<ReceiverId, Member> m_members;
    std::multiset<double> m_rates;
};

/** When a receiver reports (RFC 3550, 6.3.1, 6.3.2, 6.3.4 and 6.3.6). */
class RtcpTimer
{
  public:
    /** @p draw is uniform in [0, 1). */
    RtcpTimer(Time now, Time minInterval, Time groupInterval, std::function<double()> draw);

    /** A shorter one brings the report forward, by reverse reconsideration. */
    void SetGroupInterval(Time now, Time groupInterval);
    /** Whether to report now, after reconsideration. Either way GetDue() moves on. */
    bool OnDue(Time now);
    Time GetDue() const;

  private:
    Time GetDeterministicInterval() const;
    Time DrawInterval();

    Time m_minInterval;
    Time m_groupInterval;
    std::function<double()> m_draw;
    bool m_isInitial{true};
    Time m_lastReport;
    /** The deterministic interval behind m_due. It stands in for the RFC's pmembers. */
    Time m_planned;
    Time m_due;
};

} // namespace ns3::mcc

#endif // MCC_ASMP_RTCP_H
