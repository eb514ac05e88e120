// SPDX-License-Identifier: GPL-2.0-only

#include "loss-process.h"

#include "ns3/boolean.h"
#include "ns3/random-variable-stream.h"
#include "ns3/rng-seed-manager.h"

namespace ns3::mcc
{

namespace
{

/** ns-3 keeps the lower half of the streams for those that nobody has assigned. */
constexpr uint64_t FIRST_ASSIGNED_STREAM = uint64_t{1} << 63;

bool
IsAntitheticByDefault()
{
    TypeId::AttributeInformation attribute;
    RandomVariableStream::GetTypeId().LookupAttributeByName("Antithetic", &attribute);
    return DynamicCast<const BooleanValue>(attribute.initialValue)->Get();
}

} // namespace

LossProcess::LossProcess(std::vector<State> states, double burst, int64_t stream)
    : m_states(std::move(states)),
      m_burst(burst),
      m_stream(stream)
{
}

double
LossProcess::GetShortestBurst(double mean)
{
    return mean < 1 ? std::max(mean / (1 - mean), 1.0) : 1;
}

void
LossProcess::Advance(Time now)
{
    for (; m_nextState < m_states.size() && m_states[m_nextState].from <= now; ++m_nextState)
    {
        const auto& [from, mean, isDown] = m_states[m_nextState];
        const bool isBursty = m_burst > 0 && mean > 0 && mean < 1;
        m_afterLoss = isBursty ? 1 - 1 / m_burst : mean;
        m_afterArrival = isBursty ? mean / (1 - mean) / m_burst : mean;
        m_isDown = isDown;
        if (mean > 0 && !m_random)
        {
            m_random.emplace(RngSeedManager::GetSeed(),
                             FIRST_ASSIGNED_STREAM + m_stream,
                             RngSeedManager::GetRun());
            m_isAntithetic = IsAntitheticByDefault();
        }
        if (isBursty) // as if it had been so for long
        {
            m_hasLost = Draw() < mean;
        }
    }
    m_nextChange = m_nextState < m_states.size() ? m_states[m_nextState].from : Time::Max();
}

} // namespace ns3::mcc
