// SPDX-License-Identifier: GPL-2.0-only

#include "loss-process.h"

namespace ns3::mcc
{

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
            m_random.emplace(m_stream);
        }
        if (isBursty) // as if it had been so for long
        {
            m_hasLost = m_random->Draw() < mean;
        }
    }
    m_nextChange = m_nextState < m_states.size() ? m_states[m_nextState].from : Time::Max();
}

} // namespace ns3::mcc
