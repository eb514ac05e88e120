// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LOSS_PROCESS_H
#define MCC_LOSS_PROCESS_H

#include "footprint.h"
#include "lean-random.h"

#include "ns3/nstime.h"

#include <optional>
#include <vector>

namespace ns3::mcc
{

/** Which packets a wire loses: each by itself, in bursts, or all while it is down. */
class LossProcess
{
  public:
    struct State
    {
        Time from;
        double mean{0};
        bool isDown{false};
    };

    /**
     * @param states in order of time; nothing is lost before the first
     * @param burst the mean run of lost packets in Gilbert's model, or 0 for independent losses
     * @param stream the number of its random stream
     */
    LossProcess(std::vector<State> states, double burst, int64_t stream);

    /** The least burst that can give that @p mean: a run of spared packets is at least one long. */
    static double GetShortestBurst(double mean);

    /** Ask once for each packet, as it arrives. */
    bool Loses(Time now)
    {
        Footprint::Note(m_nextChange, m_isDown);
        if (now >= m_nextChange)
        {
            Advance(now);
        }
        m_hasLost = m_random && m_random->Draw() < (m_hasLost ? m_afterLoss : m_afterArrival);
        return m_hasLost || m_isDown;
    }

  private:
    void Advance(Time now);

    Time m_nextChange;
    /** From the first state with losses on. */
    std::optional<LeanRandom> m_random;
    double m_afterLoss{0}; //!< the chance of a loss
    double m_afterArrival{0};
    bool m_hasLost{false};
    bool m_isDown{false};

    uint32_t m_nextState{0};
    std::vector<State> m_states;
    double m_burst;
    int64_t m_stream;
};

} // namespace ns3::mcc

#endif // MCC_LOSS_PROCESS_H
