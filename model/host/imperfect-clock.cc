// SPDX-License-Identifier: GPL-2.0-only

#include "imperfect-clock.h"

#include <cmath>

namespace ns3::mcc
{

namespace
{

Time
Scale(Time time, double factor)
{
    return NanoSeconds(std::llround(static_cast<double>(time.GetNanoSeconds()) * factor));
}

} // namespace

ImperfectClock::ImperfectClock(Time offset,
                               double drift,
                               Time noise,
                               Ptr<UniformRandomVariable> random)
    : m_offset(offset),
      m_drift(drift),
      m_noise(noise),
      m_random(random)
{
}

Time
ImperfectClock::Read(Time time) const
{
    return m_offset + time + Scale(time, m_drift);
}

Time
ImperfectClock::ToSimulated(Time delay) const
{
    if (m_drift == 0 || !delay.IsStrictlyPositive())
    {
        return delay;
    }
    // Despite the rounding here and in Read(), a timer must never ring before its time shows.
    return delay - Scale(delay, m_drift / (1 + m_drift)) + NanoSeconds(2);
}

Time
ImperfectClock::DrawStampDelay() const
{
    return m_noise.IsZero() ? Time() : Scale(m_noise, m_random->GetValue());
}

} // namespace ns3::mcc
