// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_DELAY_HISTOGRAM_H
#define MCC_DELAY_HISTOGRAM_H

#include <cstdint>
#include <limits>
#include <vector>

namespace ns3::mcc
{

/** Counts delays in bins that are 1% wide, so that its memory does not grow with the packets. */
class DelayHistogram
{
  public:
    void Add(const std::vector<float>& seconds);
    /** The least delay that @p percent of them do not exceed, to within a bin. 0 if it is empty. */
    double FindPercentile(uint32_t percent) const;

  private:
    /** From the bin of the least delay to that of the greatest. */
    std::vector<uint32_t> m_counts;
    int m_firstBin{0};
    float m_least{std::numeric_limits<float>::max()};
    float m_greatest{0};
};

} // namespace ns3::mcc

#endif // MCC_DELAY_HISTOGRAM_H
