// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RLM_CONTROLLER_H
#define MCC_RLM_CONTROLLER_H

#include "rlm-messages.h"

#include "ns3/level-reason.h"
#include "ns3/nstime.h"

#include <cmath>
#include <functional>
#include <optional>
#include <vector>

namespace ns3::mcc
{

/** RLM's choice of a level, as its authors' code for ns-2 makes it. It starts at the base layer. */
class RlmController
{
  public:
    struct Settings
    {
        Time minJoinTimer;
        Time maxJoinTimer;
        double backoff{0};
        double relaxation{0};
        Time firstDetectionTime;
        Time firstDetectionDeviation;
        double detectionGain{0};
        double lossThreshold{0};
    };

    /** @p draw is uniform in [0, 1). */
    RlmController(Time now, uint32_t layers, Settings settings, std::function<double()> draw);

    /** A packet of @p layer arrived, after a gap of @p lost. Only a gap moves the deadline. */
    void OnPacket(Time now, uint32_t layer, uint32_t lost);
    /** Some receiver has begun an experiment. Its own announcements change nothing. */
    void OnAnnouncement(Time now, const RlmAnnouncement& join);
    /** Call it at GetDeadline(). Gives what to announce, if it begins an experiment. */
    std::optional<RlmAnnouncement> OnDeadline(Time now);

    Time GetDeadline() const;

    uint32_t GetLevel() const
    {
        return m_level;
    }

    const LevelReason& GetReason() const
    {
        return m_reason;
    }

  private:
    enum class State
    {
        STEADY,
        HYSTERESIS,  //!< loss may be another's experiment: wait for that to end
        MEASUREMENT, //!< count the loss that is left
        DROP         //!< wait for a leave to take effect
    };

    /** What is known of one level. Times are in seconds. */
    struct Level
    {
        double joinTimer{0};
        double joinedAt{-HUGE_VAL};
        /** By any receiver. */
        double triedAt{-HUGE_VAL};
        /** By this receiver, or by another while this one was below it. */
        double suspectSince{-HUGE_VAL};
    };

    void OnSteadyLoss(Time now);
    void OnDetectionTimer(Time now);
    void TryNextLevel(Time now);
    void BackOff(uint32_t level);
    void Drop(Time now, const LevelReason& reason);
    void Enter(Time now, State state);
    void DrawJoinTimer(Time now);
    /** Whether a join at @p seconds may still be about to cause loss. */
    bool IsRecent(Time now, double seconds) const;

    Settings m_settings;
    std::function<double()> m_draw;
    /** What its announcements call it. */
    uint32_t m_name;
    /** By their numbers, so the first is not used. */
    std::vector<Level> m_levels;
    uint32_t m_level{1};
    LevelReason m_reason{"it starts"};
    State m_state{State::STEADY};
    bool m_hasHeardTopLayer{false};
    // How long an experiment takes to cause loss, in seconds.
    double m_detectionTime;
    double m_detectionDeviation;
    Time m_joinDue;
    /** Before the first loss there is nothing to relax. */
    Time m_detectionDue{Time::Max()};
    // Since the present state began.
    double m_received{0};
    double m_lost{0};
};

} // namespace ns3::mcc

#endif // MCC_RLM_CONTROLLER_H
