// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RATE_TRACE_H
#define MCC_RATE_TRACE_H

#include "ns3/data-rate.h"
#include "ns3/nstime.h"

#include <memory>
#include <vector>

namespace ns3::mcc
{

/**
 * @ingroup mcc
 * A recorded rate, which repeats for ever. Any number of links can share one.
 */
class RateTrace
{
  public:
    /**
     * Stops with a message that names the line if the file is no trace.
     * @param path a file in Mahimahi's format, or with two columns: seconds, and a rate
     * @param unit what 1 stands for in the second column, such as 1Mbps; none for Mahimahi's format
     * @return the trace, from its first sample on
     */
    static std::shared_ptr<const RateTrace> Read(const std::string& path,
                                                 DataRate unit = DataRate(0));

    /** @return the time after which it repeats */
    Time GetPeriod() const;
    /** @return the mean over that time, and at least 1 bit/s */
    DataRate GetMeanRate() const;

    /** @internal What it has let through by a time. The rate is constant between two samples. */
    struct Sample
    {
        int64_t nanoseconds;
        double bits;
    };

    /** @internal Where the last look-up ended, and so where the next begins to search. */
    using Bookmark = size_t;

    /** @internal Continue it until @p end ns, by when it lets that many more @p bits through. */
    void Extend(int64_t end, double bits);
    /** @internal What it lets through from its beginning until @p time. */
    double CountBits(Time time, Bookmark& place) const;
    /** @internal The first time at which CountBits() reaches @p bits, which must be above 0. */
    Time FindTime(double bits, Bookmark& place) const;
    /** @internal The first is that of time 0. */
    const std::vector<Sample>& GetSamples() const;

  private:
    std::vector<Sample> m_samples{{0, 0}};
};

} // namespace ns3::mcc

#endif // MCC_RATE_TRACE_H
