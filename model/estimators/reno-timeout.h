// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RENO_TIMEOUT_H
#define MCC_RENO_TIMEOUT_H

#include "ns3/nstime.h"

namespace ns3::mcc
{

/**
 * Jacobson's retransmission timeout with ns-2's constants: a coarse clock, integer arithmetic,
 * 3 s at first, and from 0.2 to 60 s.
 */
class RenoTimeout
{
  public:
    RenoTimeout() = default;
    explicit RenoTimeout(Time tick);

    void AddSample(Time sent, Time acknowledged);
    void BackOff();
    Time Get() const;
    Time GetSmoothedRtt() const;

  private:
    int64_t m_tickMs{10};
    int64_t m_smoothed{0};  //!< in eighths of a tick; 0 before the first sample
    int64_t m_deviation{0}; //!< in quarters of a tick
    Time m_base{Seconds(3)};
    int64_t m_backoff{1};
};

} // namespace ns3::mcc

#endif // MCC_RENO_TIMEOUT_H
