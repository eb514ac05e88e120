// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_IMPERFECT_CLOCK_H
#define MCC_IMPERFECT_CLOCK_H

#include "host-clock.h"

#include "ns3/random-variable-stream.h"

namespace ns3::mcc
{

/** A clock with an offset and a constant drift, which stamps packets a little late. */
class ImperfectClock : public HostClock
{
  public:
    /**
     * It shows @p offset at time 0, and gains @p drift seconds in each second. Timestamps are late
     * by up to @p noise, which it draws from @p random.
     */
    ImperfectClock(Time offset, double drift, Time noise, Ptr<UniformRandomVariable> random);

    Time Read(Time time) const override;
    Time ToSimulated(Time delay) const override;
    Time DrawStampDelay() const override;

  private:
    Time m_offset;
    double m_drift;
    Time m_noise;
    Ptr<UniformRandomVariable> m_random;
};

} // namespace ns3::mcc

#endif // MCC_IMPERFECT_CLOCK_H
