// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ERA_PLUS_RIVAL_H
#define MCC_ERA_PLUS_RIVAL_H

#include "era-plus-rtt.h"

#include "ns3/loss-events.h"
#include "ns3/loss-history.h"

namespace ns3::mcc
{

/**
 * The rate of one TCP flow on the same path, in bit/s. Each Reno flow adds a packet to the queue in
 * each round trip, so a queue that grows steadily tells their number. CUBIC's growth is not steady,
 * and its rate comes from its equation. Times are in seconds.
 */
class EraPlusRival
{
  public:
    /** @p isQueued says whether it waited behind other packets. */
    void OnPacket(const EraPlusPacket& packet, bool isQueued, const EraPlusRtt& rtt);
    void OnLoss(double time);
    /** Call it at each decision. */
    void OnCapacity(double capacity);
    /** The session's own rate has changed, which moves the queue too. */
    void OnOwnChange(double now);
    /** Forget all losses, as if they had been those that give CUBIC @p rate. */
    void AssumeRate(double rate);

    /** An equal share beside the Reno flows. Nothing unless the queue has grown steadily. */
    std::optional<double> GetSawtoothRate() const;
    /** Call AssumeRate() before this and the rates that follow from it. */
    double GetLossEventRate() const;
    /** By the equations alone: the geometric mean of Reno's and CUBIC's. */
    double GetEquationRate() const;
    /** That of the kind of TCP that the queue shows. */
    double GetRate() const;

  private:
    /** The packets of one round trip. */
    struct Round
    {
        double start{0};
        double packets{0};
        double sentAt{0};
        double delay{0};
        double queued{0};
    };

    void EndRound(const EraPlusRtt& rtt);
    double GetFlows(double quantile) const;
    double GetRenoRate() const;
    double GetCubicRate() const;

    EraPlusPacket m_last;
    uint32_t m_packets{0};
    double m_rtt{0};

    /** Of the last 10 s. The highest counts, since other traffic splits some pairs. */
    boost::circular_buffer<double> m_capacities{40};
    double m_capacity{0};
    double m_steadyFrom{-HUGE_VAL};
    Round m_round;
    Round m_formerRound;
    /** How many Reno flows would explain each round trip in which the queue grew. */
    boost::circular_buffer<double> m_flows{64};

    LossEvents m_events;
    std::optional<LossHistory> m_history;
};

} // namespace ns3::mcc

#endif // MCC_ERA_PLUS_RIVAL_H
