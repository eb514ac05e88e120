// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ERA_PLUS_CAPACITY_H
#define MCC_ERA_PLUS_CAPACITY_H

#include <boost/circular_buffer.hpp>

namespace ns3::mcc
{

/** The bottleneck's rate in bit/s, from the mean gap of recent pairs, in which jitter cancels. */
class EraPlusCapacity
{
  public:
    /** All 0 until a pair has come. The bounds equal the mean if the pairs agree. */
    struct Estimate
    {
        double least{0};
        double mean{0};
        double most{0};
    };

    void OnPair(double seconds, double rate);
    /** From few pairs if they agree, so that it follows a change at once, and else from many. */
    Estimate Get() const;

  private:
    struct Pair
    {
        double time;
        double secondsPerBit;
    };

    /** The newest first. */
    boost::circular_buffer<Pair> m_pairs{64};
    double m_usualSecondsPerBit{0};
};

} // namespace ns3::mcc

#endif // MCC_ERA_PLUS_CAPACITY_H
