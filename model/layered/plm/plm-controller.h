// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PLM_CONTROLLER_H
#define MCC_PLM_CONTROLLER_H

#include "ns3/layer-plan.h"
#include "ns3/level-reason.h"
#include "ns3/nstime.h"

#include <cmath>
#include <optional>

namespace ns3::mcc
{

/** PLM's choice of a level, as its authors' code for ns-2 makes it. It starts at the base layer. */
class PlmController
{
  public:
    struct Settings
    {
        Time checkPeriod;
        /** Bunches that a check needs. */
        uint32_t minBunches{0};
        double lossThreshold{0};
        Time blindPeriod;
    };

    PlmController(LayerPlan layers, Settings settings);

    /** A packet arrived, after a gap of @p lost. */
    void OnPacket(Time now, uint32_t lost);
    /** A bunch measured @p rate. Call it after OnPacket() for the bunch's last packet. */
    void OnBunch(Time now, double rate);

    /** 0 once not even the base layer fits. */
    uint32_t GetLevel() const;

    const LevelReason& GetReason() const
    {
        return m_reason;
    }

  private:
    /** The packets since a gap. */
    struct LossCount
    {
        Time since;
        double received{0};
        double lost{0};
    };

    void MoveTo(Time now, uint32_t level);
    uint32_t GetLevelBelow(double rate) const;

    LayerPlan m_layers;
    Settings m_settings;
    uint32_t m_level{1};
    LevelReason m_reason{"it starts"};
    uint32_t m_bunches{0};
    double m_slowestBunch{HUGE_VAL};
    std::optional<Time> m_nextCheck;
    std::optional<LossCount> m_loss;
    Time m_blindUntil{Time::Min()};
};

} // namespace ns3::mcc

#endif // MCC_PLM_CONTROLLER_H
