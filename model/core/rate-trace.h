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

    /** @internal Continue it until @p end, by when it lets that many more @p bits through. */
    void Extend(Time end, double bits);
    /** @internal What it lets through from its beginning until @p time. */
    double CountBits(Time time) const;
    /** @internal The first time at which CountBits() reaches @p bits, which must be above 0. */
    Time FindTime(double bits) const;

    /** @internal In nanoseconds. The rate is constant between two of them. */
    const std::vector<int64_t>& GetEdges() const
    {
        return m_edges;
    }

    /** @internal CountBits() at each edge. */
    const std::vector<double>& GetBits() const
    {
        return m_bits;
    }

  private:
    std::vector<int64_t> m_edges{0};
    std::vector<double> m_bits{0};
};

} // namespace ns3::mcc

#endif // MCC_RATE_TRACE_H
