// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LAYERED_SENDER_H
#define MCC_LAYERED_SENDER_H

#include "layer-plan.h"
#include "layered-header.h"

#include "ns3/flow-sender.h"

namespace ns3::mcc
{

/**
 * Sends every layer at its rate, in bunches, and takes no feedback. A protocol offers m_layers and
 * m_bunchLength as its own attributes, with its own defaults.
 */
class LayeredSender : public FlowSender
{
  public:
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;
    uint32_t GetHeaderSize() const override;

  protected:
    void OnStart() override;
    void OnStop() override;

    LayerPlan m_layers;
    uint32_t m_bunchLength{1};

  private:
    /** Send a bunch of @p layer at @p seconds, and go on from there. */
    void PlanBunch(uint32_t layer, double seconds);
    void SendBunch(uint32_t layer);
    double GetBunchPeriod(uint32_t layer) const;

    std::vector<uint32_t> m_sequences;
};

} // namespace ns3::mcc

#endif // MCC_LAYERED_SENDER_H
