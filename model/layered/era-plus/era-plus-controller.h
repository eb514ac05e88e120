// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ERA_PLUS_CONTROLLER_H
#define MCC_ERA_PLUS_CONTROLLER_H

#include "era-plus-bottleneck.h"
#include "era-plus-rival.h"
#include "era-plus-rtt.h"
#include "era-plus-stance.h"

#include "ns3/layer-plan.h"
#include "ns3/layered-messages.h"
#include "ns3/level-reason.h"
#include "ns3/settling-queue.h"

#include <cmath>
#include <optional>
#include <vector>

namespace ns3::mcc
{

/**
 * era-plus's choice of a level. It takes what is free and yields to a standing queue. Where TCP
 * seems to be, it takes at least one TCP flow's rate.
 */
class EraPlusController
{
  public:
    /** A part to leave out, to see what it contributes. */
    enum Part
    {
        NOTHING,
        FREE_RATE,      //!< the jump to the estimate of what is free
        STANDING_QUEUE, //!< congestion without loss
        COMPETING,      //!< TCP's rate
        SAWTOOTH,       //!< TCP's rate from the queue's growth, not from the equation alone
    };

    struct Settings
    {
        /** The share of the capacity by which a low rate grows each second. */
        double increase{0};
        /** What congestion leaves of the rate. */
        double decrease{0};
        Time maxLeaveLatency;
        Part without{};
    };

    /** The seconds from one decision to the next. */
    static constexpr double INTERVAL = 0.25;

    /** The packets of @p layer that the sender puts back to back. */
    static constexpr uint32_t GetBunchLength(uint32_t layer)
    {
        return layer == 0 ? 2 : 1;
    }

    EraPlusController(LayerPlan layers, Settings settings);

    void OnPacket(const LayeredArrival& arrival);
    /** Call it every INTERVAL, from the first whole pair on. */
    void Decide(Time now);

    uint32_t GetLevel() const;
    const LevelReason& GetReason() const;
    Time GetRtt() const;
    /** Nothing unless it is competing with TCP. */
    std::optional<double> GetLossEventRate() const;

  private:
    /** What a packet tells of a loss just before it. */
    struct GapEnd
    {
        double lostAt;
        bool wasFull;
        /** Losses that do not count. */
        uint32_t excused;
    };

    void OnLoss(const GapEnd& end);
    void TakeStance(double now, bool isCongested);
    void Grow(double now);
    double GetIncrease(double now);
    void Yield(double now, double passes);
    void Compete(double now);
    /** The level is the highest within it. */
    double GetRate() const;
    /** From a decrease until the queue must have felt it. */
    double GetHoldSeconds() const;

    LayerPlan m_layers;
    Settings m_settings;
    EraPlusBottleneck m_bottleneck{INTERVAL};
    EraPlusRtt m_rtt;
    EraPlusRival m_rival;
    EraPlusStance m_stance;
    SettlingQueue<GapEnd> m_gapEnds;
    /** When each layer last brought a packet. */
    std::vector<double> m_heardAt;
    double m_silentFrom{0};
    bool m_hasOverflowed{false};

    /** The rate that grows and yields. */
    double m_rate;
    /** Makes a yield cost a layer. A layer taken off the rate itself would keep shares unequal. */
    double m_ceiling{HUGE_VAL};
    double m_rateBeforeYield{0};
    double m_yieldedAt{-HUGE_VAL};
    double m_growingSince{HUGE_VAL};
    /** 0 unless it competes. */
    double m_tcpRate{0};
    double m_tcpRateAt{-HUGE_VAL};
    LevelReason m_reason{"it starts"};
};

} // namespace ns3::mcc

#endif // MCC_ERA_PLUS_CONTROLLER_H
