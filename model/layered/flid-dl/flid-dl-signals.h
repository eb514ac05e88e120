// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLID_DL_SIGNALS_H
#define MCC_FLID_DL_SIGNALS_H

#include "flid-dl-slots.h"

#include "ns3/layer-plan.h"
#include "ns3/nstime.h"

#include <vector>

namespace ns3::mcc
{

/**
 * The sender's increase signals. A level is signalled so often that, at the loss rate at which TCP
 * would get that level's rate, a receiver climbs as often as it descends.
 */
class FlidDlSignals
{
  public:
    struct Settings : FlidDlSlots::Settings
    {
        Time nominalRtt;
    };

    FlidDlSignals(const LayerPlan& layers, uint32_t packetSize, const Settings& settings);

    /** The share of slots in which a receiver at @p level may rise. */
    double GetProbability(uint32_t level) const;
    /** The highest level that may rise after @p slot. All below it may too; 0 means none. */
    uint16_t GetHighestLevel(uint32_t slot) const;

  private:
    std::vector<double> m_probabilities;
};

} // namespace ns3::mcc

#endif // MCC_FLID_DL_SIGNALS_H
