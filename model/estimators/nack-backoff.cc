// SPDX-License-Identifier: GPL-2.0-only

#include "nack-backoff.h"

#include "ns3/mcc-seconds.h"

#include <cmath>

namespace ns3::mcc
{

NackBackoff::NackBackoff(uint32_t groupSize)
    : m_steepness(std::log(groupSize) + 1)
{
}

Time
NackBackoff::GetWait(Time longest, double draw) const
{
    const double share = std::log1p(draw * std::expm1(m_steepness)) / m_steepness;
    return FromSeconds(share * ToSeconds(longest));
}

} // namespace ns3::mcc
