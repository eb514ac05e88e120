// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLID_DL_SIGNALS_H
#define MCC_FLID_DL_SIGNALS_H

#include "flid-dl-slots.h"

#include "ns3/layer-plan.h"
#include "ns3/nstime.h"

#include <vector>

namespace ns3::mcc
{

/** The sender's increase signals: in which slots a receiver at each level may rise. */
class FlidDlSignals
{
  public:
    enum Rule
    {
        /** On average a slot adds one packet for each nominal RTT to the rate. */
        LINEAR,
        /** A receiver climbs as often as it descends at the loss at which TCP gets its rate. */
        EQUATION
    };

    struct Settings : FlidDlSlots::Settings
    {
        Time nominalRtt;
        Rule signalRule{LINEAR};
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
