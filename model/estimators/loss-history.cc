// SPDX-License-Identifier: GPL-2.0-only

#include "loss-history.h"

#include <algorithm>
#include <array>

namespace ns3::mcc
{

namespace
{

constexpr std::array WEIGHTS{1.0, 1.0, 1.0, 1.0, 0.8, 0.6, 0.4, 0.2};
constexpr double LEAST_DISCOUNT = 0.5;

} // namespace

LossHistory::LossHistory(bool discounts)
    : m_discounts(discounts),
      m_intervals(WEIGHTS.size())
{
}

void
LossHistory::Seed(uint32_t sequence, double interval)
{
    m_intervals.push_front({std::max(interval, 1.0), 1, true});
    m_lastEvent = sequence;
}

void
LossHistory::Add(uint32_t sequence)
{
    const double packets = sequence - m_lastEvent;
    const double discount = GetGeneralDiscount(packets);
    for (Interval& interval : m_intervals)
    {
        interval.discount *= discount;
    }
    m_intervals.push_front({packets});
    m_lastEvent = sequence;
}

void
LossHistory::ScaleSeed(double factor)
{
    if (!IsEmpty() && m_intervals.back().isSeed)
    {
        m_intervals.back().packets = std::max(m_intervals.back().packets * factor, 1.0);
    }
}

bool
LossHistory::IsEmpty() const
{
    return m_intervals.empty();
}

double
LossHistory::GetRate(uint32_t highestSequence) const
{
    if (IsEmpty())
    {
        return 0;
    }
    const double open = highestSequence - m_lastEvent + 1;
    const double discount = GetGeneralDiscount(open);
    double packets = WEIGHTS[0] * open;
    double weights = WEIGHTS[0];
    for (size_t i = 1; i < WEIGHTS.size() && i <= m_intervals.size(); ++i)
    {
        const double weight = WEIGHTS[i] * m_intervals[i - 1].discount * discount;
        packets += weight * m_intervals[i - 1].packets;
        weights += weight;
    }
    return 1 / std::max(packets / weights, GetClosedMean());
}

double
LossHistory::GetClosedMean() const
{
    double packets = 0;
    double weights = 0;
    for (size_t i = 0; i < m_intervals.size(); ++i)
    {
        packets += WEIGHTS[i] * m_intervals[i].discount * m_intervals[i].packets;
        weights += WEIGHTS[i] * m_intervals[i].discount;
    }
    return packets / weights;
}

double
LossHistory::GetGeneralDiscount(double openInterval) const
{
    return m_discounts ? std::clamp(2 * GetClosedMean() / openInterval, LEAST_DISCOUNT, 1.0) : 1;
}

} // namespace ns3::mcc
