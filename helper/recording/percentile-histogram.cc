// SPDX-License-Identifier: GPL-2.0-only

#include "percentile-histogram.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ns3::mcc
{

namespace
{

constexpr float BINS_PER_DOUBLING = 70;
constexpr float LEAST_VALUE = 1e-9;

/** Bin 0 begins at the least value. */
int
FindBin(float value)
{
    return static_cast<int>(BINS_PER_DOUBLING * std::log2(std::max(value / LEAST_VALUE, 1.F)));
}

} // namespace

PercentileHistogram::Batch::Batch(const std::vector<float>& values)
    : least(values.front()),
      greatest(values.front()),
      bins(values.size())
{
    std::transform(values.begin(), values.end(), bins.begin(), [this](float value) {
        least = std::min(least, value);
        greatest = std::max(greatest, value);
        return FindBin(value);
    });
}

void
PercentileHistogram::Add(const Batch& batch)
{
    m_least = std::min(m_least, batch.least);
    m_greatest = std::max(m_greatest, batch.greatest);
    const int firstBin = FindBin(m_least);
    const size_t bins = FindBin(m_greatest) - firstBin + 1;
    m_counts.reserve(bins); // and no more, since a large group has many histograms
    m_counts.insert(m_counts.begin(), m_counts.empty() ? 0 : m_firstBin - firstBin, 0);
    m_counts.resize(bins);
    m_firstBin = firstBin;
    for (const int bin : batch.bins)
    {
        ++m_counts.at(bin - firstBin);
    }
}

double
PercentileHistogram::FindPercentile(uint32_t percent) const
{
    uint64_t rank =
        (std::accumulate(m_counts.begin(), m_counts.end(), uint64_t{0}) * percent + 99) / 100;
    for (size_t i = 0; i < m_counts.size(); ++i)
    {
        if (rank <= m_counts[i])
        {
            // The values of a bin are taken to be evenly spread over it.
            const double place = static_cast<double>(m_firstBin + i) +
                                 (static_cast<double>(rank) - 0.5) / m_counts[i];
            return std::clamp<double>(LEAST_VALUE * std::exp2(place / BINS_PER_DOUBLING),
                                      m_least,
                                      m_greatest);
        }
        rank -= m_counts[i];
    }
    return std::numeric_limits<double>::quiet_NaN();
}

} // namespace ns3::mcc
