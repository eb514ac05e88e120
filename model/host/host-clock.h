// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_HOST_CLOCK_H
#define MCC_HOST_CLOCK_H

#include "ns3/nstime.h"
#include "ns3/object.h"

namespace ns3::mcc
{

/**
 * A clock that differs from the simulator's. Aggregated to a node before its applications start, it
 * gives their protocols the time and runs their timers. Measurements keep the simulator's time.
 */
class HostClock : public Object
{
  public:
    static TypeId GetTypeId();

    /** What it shows at the simulator's @p time. */
    virtual Time Read(Time time) const = 0;
    /** The simulated time in which it advances by @p delay. */
    virtual Time ToSimulated(Time delay) const = 0;

    /** How long after its arrival the next packet gets its timestamp. It is asked once for each. */
    virtual Time DrawStampDelay() const
    {
        return {};
    }
};

} // namespace ns3::mcc

#endif // MCC_HOST_CLOCK_H
