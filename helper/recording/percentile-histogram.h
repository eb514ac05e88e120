// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PERCENTILE_HISTOGRAM_H
#define MCC_PERCENTILE_HISTOGRAM_H

#include <cstdint>
#include <limits>
#include <vector>

namespace ns3::mcc
{

/** Counts values in bins that are 1% wide, so that its memory does not grow with the packets. */
class PercentileHistogram
{
  public:
    static constexpr double GREATEST_VALUE = 1e24;

    /** Values with their bins, which cost a logarithm each and are the same in any histogram. */
    struct Batch
    {
        /** At least one, each between 0 and GREATEST_VALUE. */
        explicit Batch(const std::vector<float>& values);

        float least;
        float greatest;
        std::vector<int> bins;
    };

    void Add(const Batch& batch);
    /** The least value that @p percent of them do not exceed, to within a bin. NaN if it is empty.
     */
    double FindPercentile(uint32_t percent) const;

  private:
    /** From the bin of the least value to that of the greatest. */
    std::vector<uint32_t> m_counts;
    int m_firstBin{0};
    float m_least{std::numeric_limits<float>::max()};
    float m_greatest{0};
};

} // namespace ns3::mcc

#endif // MCC_PERCENTILE_HISTOGRAM_H
