// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LINUX_TCP_RTT_H
#define MCC_LINUX_TCP_RTT_H

#include "ns3/nstime.h"

namespace ns3::mcc
{

/** A connection's round-trip times and its timeout: RFC 6298, with Linux's changes. */
class LinuxTcpRtt
{
  public:
    /** The timeout exceeds the smoothed RTT by at least this. */
    static constexpr int64_t LEAST_MARGIN_MS = 200;

    /** It ends any back-off. */
    void AddSample(Time rtt, Time now);
    /** For the minimum, take a sample that no delayed ACK has lengthened. */
    void AddPromptSample(Time rtt, Time now);
    void BackOff();

    /** It is 0 before the first sample. */
    Time GetSmoothed() const
    {
        return m_smoothed;
    }

    /** The least of the last five minutes. */
    Time GetMinimum() const
    {
        return m_minimum;
    }

    Time GetTimeout() const
    {
        return m_timeout;
    }

  private:
    Time m_smoothed;
    int64_t m_deviation{0};  //!< four mean deviations, in nanoseconds like the next two
    int64_t m_roundsPeak{0}; //!< its highest value in this round trip
    int64_t m_margin{0};     //!< it follows the peaks up at once, and down once a round trip
    Time m_roundEnd;
    Time m_timeout{Seconds(1)};
    Time m_minimum;
    Time m_minimumExpiry;
};

} // namespace ns3::mcc

#endif // MCC_LINUX_TCP_RTT_H
