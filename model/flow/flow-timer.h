// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLOW_TIMER_H
#define MCC_FLOW_TIMER_H

#include "ns3/mcc-alarm.h"

namespace ns3::mcc
{

class FlowApplication;

/**
 * @ingroup mcc
 * A protocol's timer, which can be set again and again. It runs on its host's clock, and stopping
 * the application cancels it. Putting it off is cheap, so every packet may renew a timeout.
 */
class FlowTimer
{
  public:
    /**
     * @param owner the application of which it is a member
     * @param ring what to do when it expires
     */
    FlowTimer(const FlowApplication& owner, std::function<void()> ring);

    /**
     * Ring later, instead of at any time set before.
     * @param delay the time from now; a negative one counts as 0
     */
    void Set(Time delay);
    /**
     * Ring later, or at the time set before if that is sooner.
     * @param delay the longest time from now; a negative one counts as 0
     */
    void SetAtLatest(Time delay);
    /** Do not ring, until it is set again. */
    void Cancel();
    /** @return whether it is going to ring */
    bool IsSet() const;

  private:
    const FlowApplication& m_owner;
    uint32_t m_visit{0}; //!< in which it was last set
    Alarm m_alarm;
};

} // namespace ns3::mcc

#endif // MCC_FLOW_TIMER_H
