// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RLC_SCHEDULE_H
#define MCC_RLC_SCHEDULE_H

#include "rlc-messages.h"

#include "ns3/layer-plan.h"

#include <optional>

namespace ns3::mcc
{

/**
 * When RLC's bursts and synchronisation points come. Time is counted in ticks, the gaps between the
 * base layer's packets. A round has one tick of burst, one to make up for it, one in which the
 * layers show their gaps, and one with the synchronisation point. The rest of it is plain.
 */
class RlcSchedule
{
  public:
    static constexpr uint32_t SYNC_TICK = 3;

    struct Settings
    {
        uint32_t ticksPerRound{0};
    };

    RlcSchedule(LayerPlan layers, Settings settings);

    /** When to send the packet of @p layer that even gaps would put at @p tick. */
    double GetDueTick(uint32_t layer, double tick) const;
    /** That packet's header. */
    RlcHeader GetHeader(uint32_t layer, double tick) const;

  private:
    struct Place
    {
        uint32_t round;
        double tick;
    };

    Place Locate(double tick) const;
    /** The highest level that may rise in @p round. Its layers take part in the burst. */
    uint32_t GetSyncLevel(uint32_t round) const;
    /** How much faster the packet of @p layer at @p place goes; nothing outside the burst. */
    std::optional<double> GetBurstSpeed(uint32_t layer, const Place& place) const;

    LayerPlan m_layers;
    Settings m_settings;
};

} // namespace ns3::mcc

#endif // MCC_RLC_SCHEDULE_H
