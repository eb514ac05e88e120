// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LAYERED_SENDER_H
#define MCC_LAYERED_SENDER_H

#include "layered-header.h"
#include "layered-session.h"

#include "ns3/flow-sender.h"

namespace ns3::mcc
{

/** Sends every layer at its rate, in bunches, and takes no feedback. */
class LayeredSender : public FlowSender, public LayeredSession
{
  public:
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;
    uint32_t GetHeaderSize() const override;

  protected:
    /** The channel that carries @p layer now. */
    virtual uint16_t GetChannelOf(uint32_t layer) const
    {
        return layer;
    }

    /** The next gap between two bunches of a layer, over the mean gap. */
    virtual double GetGapFactor() const
    {
        return 1;
    }

    /** Add the protocol's own fields to a data packet. */
    virtual void WriteExtension(WireWriter& /*wire*/) const
    {
    }

    void OnStart() override;
    void OnStop() override;

  private:
    /** Send a bunch of @p layer at @p seconds, and go on from there. */
    void PlanBunch(uint32_t layer, double seconds);
    void SendBunch(uint32_t layer);
    double GetBunchPeriod(uint32_t layer) const;

    std::vector<uint32_t> m_sequences;
};

} // namespace ns3::mcc

#endif // MCC_LAYERED_SENDER_H
