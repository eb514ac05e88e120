// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LATENESS_H
#define MCC_LATENESS_H

#include "ns3/mcc-seconds.h"
#include "ns3/percentile-histogram.h"

namespace ns3::mcc::emulator
{

/** How long after their time things were done. */
class Lateness
{
  public:
    void Add(Time late)
    {
        const auto milliseconds = static_cast<float>(1000 * ToSeconds(Max(late, Time())));
        m_histogram.Add(PercentileHistogram::Batch({milliseconds}));
        m_most = std::max(m_most, milliseconds);
    }

    /** The 99th percentile, or 0 if nothing was done. */
    double FindUsualMilliseconds() const
    {
        return m_most > 0 ? m_histogram.FindPercentile(99) : 0;
    }

    double GetMostMilliseconds() const
    {
        return m_most;
    }

  private:
    PercentileHistogram m_histogram;
    float m_most{0};
};

} // namespace ns3::mcc::emulator

#endif // MCC_LATENESS_H
