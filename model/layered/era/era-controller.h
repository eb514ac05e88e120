// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ERA_CONTROLLER_H
#define MCC_ERA_CONTROLLER_H

#include "era-messages.h"

#include "ns3/level-reason.h"
#include "ns3/loss-window.h"
#include "ns3/nstime.h"

#include <cmath>
#include <optional>

namespace ns3::mcc
{

/** ERA's choice of a level (Puangpronpitag's thesis, 5.5.3). It starts at the base layer. */
class EraController
{
  public:
    struct Settings
    {
        /** Bunches that make an estimate of the bandwidth. */
        uint32_t minBunches{0};
        /** The time over which loss is counted, rounded up to whole intervals. */
        Time lossWindow;
        /** Decisions in a row on a path that cannot carry the base layer that end the session. */
        uint32_t exitIntervals{0};
    };

    EraController(EraAnnouncement session, Settings settings);

    /** A packet arrived, after a gap of @p lost. */
    void OnPacket(uint32_t lost);
    /** Step 1: a bunch measured @p rate. */
    void OnBunch(double rate);
    /** Steps 2 to 6: a rate adaptation interval ended. */
    void OnInterval(Time rtt);

    /** The time from one call of OnInterval() to the next. */
    Time GetInterval() const;
    /** 0 once the receiver has left the session. */
    uint32_t GetLevel() const;

    const LevelReason& GetReason() const
    {
        return m_reason;
    }

  private:
    /** Whether so much was due since the last packet that the path must be losing it all. */
    bool IsCutOff() const;
    std::optional<double> FindTarget(Time rtt) const;
    uint32_t GetLevelFor(double rate) const;

    EraAnnouncement m_session;
    Settings m_settings;
    LossWindow m_loss;
    uint32_t m_level{1};
    LevelReason m_reason{"it starts"};
    uint32_t m_bunches{0};
    double m_slowestBunch{HUGE_VAL};
    double m_latestBunch{0};
    uint32_t m_hopelessIntervals{0};
    bool m_isSilent{true};
    /** The packets that were due in the last intervals, if none arrived in them. */
    double m_overdue{0};
};

} // namespace ns3::mcc

#endif // MCC_ERA_CONTROLLER_H
