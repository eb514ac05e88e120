// SPDX-License-Identifier: GPL-2.0-only

#include "era-plus-capacity.h"

#include <algorithm>
#include <cmath>

namespace ns3::mcc
{

namespace
{

constexpr double LEAST_PAIRS = 3;
constexpr double LEAST_PAIRS_SECONDS = 0.25;
/** Two standard errors, over the mean. A few pairs must agree closely, or it may be by chance. */
constexpr double DOUBT_FOR_EACH_PAIR = 0.01;
/** Pairs that jitter has pushed together agree too, on the rate of the last link. */
constexpr double MOST_RISE = 3;
constexpr double USUAL_PAIRS = 8;

} // namespace

void
EraPlusCapacity::OnPair(double seconds, double rate)
{
    m_pairs.push_front({seconds, 1 / rate});
    m_usualSecondsPerBit += (1 / rate - m_usualSecondsPerBit) /
                            std::min(static_cast<double>(m_pairs.size()), USUAL_PAIRS);
}

EraPlusCapacity::Estimate
EraPlusCapacity::Get() const
{
    double count = 0;
    double sum = 0;
    double squares = 0;
    double doubt = 0;
    for (const Pair& pair : m_pairs)
    {
        if (count >= LEAST_PAIRS && pair.time < m_pairs.front().time - LEAST_PAIRS_SECONDS &&
            doubt <= DOUBT_FOR_EACH_PAIR * count && sum / count > m_usualSecondsPerBit / MOST_RISE)
        {
            break;
        }
        ++count;
        sum += pair.secondsPerBit;
        squares += pair.secondsPerBit * pair.secondsPerBit;
        doubt = 2 * std::sqrt(std::max(squares - sum * sum / count, 0.0)) / sum;
    }
    const double mean = count > 0 ? count / sum : 0;
    return {mean / (1 + doubt), mean, mean * (1 + doubt)};
}

} // namespace ns3::mcc
