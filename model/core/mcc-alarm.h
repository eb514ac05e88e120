// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ALARM_H
#define MCC_ALARM_H

#include "ns3/event-id.h"
#include "ns3/nstime.h"

#include <functional>

namespace ns3::mcc
{

/**
 * A timer that can be set again and again. Putting it off schedules nothing new, so a timeout
 * that every packet renews is cheap.
 */
class Alarm
{
  public:
    explicit Alarm(std::function<void()> ring);
    Alarm(const Alarm&) = delete;
    Alarm& operator=(const Alarm&) = delete;
    ~Alarm();

    /** Ring after @p delay, instead of at any time set before. */
    void Set(Time delay);
    /** Ring after @p delay, or at the time set before if that is sooner. */
    void SetAtLatest(Time delay);
    void Cancel();
    bool IsSet() const;

  private:
    void Wake();

    std::function<void()> m_ring;
    Time m_due;
    EventId m_event;
};

} // namespace ns3::mcc

#endif // MCC_ALARM_H
