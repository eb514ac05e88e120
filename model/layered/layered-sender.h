// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LAYERED_SENDER_H
#define MCC_LAYERED_SENDER_H

#include "layered-messages.h"
#include "layered-session.h"

#include "ns3/flow-sender.h"

#include <cmath>
#include <map>
#include <vector>

namespace ns3::mcc
{

/**
 * @ingroup mcc
 * Sends every layer at its rate, in bunches, and takes no feedback. A layer that nobody has joined
 * costs no events: it sleeps, and works out on waking what it would have sent meanwhile.
 * Layers are numbered from 0, and times in seconds are by the host's clock.
 */
class LayeredSender : public FlowSender, public LayeredSession
{
  public:
    /** @return the TypeId of this class */
    static TypeId GetTypeId();
    /**
     * Add the attribute GapSpread, which makes the gaps between a layer's bunches random.
     * @param type a subclass's TypeId
     * @param defaultSpread the share of its mean by which a gap may differ from it, from 0 to 1
     * @return that TypeId
     */
    static TypeId WithGapSpread(TypeId type, double defaultSpread);

    std::optional<AttributeFault> FindFault() const override;
    /** @return the bytes of the LayeredHeader. Override it to add those of WriteExtension() */
    uint32_t GetHeaderSize() const override;

  protected:
    /**
     * @param layer a layer
     * @return the channel that carries it now
     */
    virtual uint16_t GetChannelOf(uint32_t layer) const
    {
        return layer;
    }

    /**
     * @param layer a layer
     * @return how many of its packets go back to back
     */
    virtual uint32_t GetBunchLength([[maybe_unused]] uint32_t layer) const
    {
        return bunchLength;
    }

    /** @return the next gap between two bunches of a layer, over the mean gap */
    virtual double GetGapFactor() const
    {
        return m_gapSpreadShare < 0 ? 1 : 1 + m_gapSpreadShare * (2 * Draw() - 1);
    }

    /**
     * Move a bunch in time. A layer's bunches must keep their order.
     * @param layer the bunch's layer
     * @param seconds when that layer's gaps would have it sent
     * @return when to send it, in seconds
     */
    virtual double GetDueTime([[maybe_unused]] uint32_t layer, double seconds) const
    {
        return seconds;
    }

    /**
     * A bunch is about to be written.
     * @param layer its layer
     * @param seconds when that layer's gaps would have it sent
     */
    virtual void PrepareBunch([[maybe_unused]] uint32_t layer, [[maybe_unused]] double seconds)
    {
    }

    /**
     * Add the protocol's own fields to a data packet.
     * @param wire the packet, just after its LayeredHeader
     */
    virtual void WriteExtension([[maybe_unused]] WireWriter& wire) const
    {
    }

    /** Call it when GetChannelOf() has changed. */
    void OnChannelsChanged();

    /** Starts the layers. If a subclass does not call it, that happens after its own. */
    void OnStart() override;

  private:
    void CompleteStart() final;
    void CompleteStop() final;
    std::vector<double> ListLayersForContent() const final;
    /** Send a bunch of @p layer after @p wait. Its gaps put it at @p seconds. */
    void PlanBunch(uint32_t layer, double seconds, Time wait);
    void SendBunch(uint32_t layer);
    /** Nobody hears this bunch, which uses its numbers up all the same. */
    void SkipBunch(uint32_t layer);
    /** That of the layer's next packet, which then counts as sent. */
    PacketPlace TakePlace(uint32_t layer);
    void WakeHeardLayers();
    bool IsHeard(uint32_t layer) const;
    bool IsKeptAwake(uint32_t layer) const;
    uint32_t& GetSequence(uint16_t channel);
    double GetBunchPeriod(uint32_t layer) const;

    /** Negative without WithGapSpread(). A spread of 0 differs from that, since it draws. */
    double m_gapSpreadShare{-1};
    std::vector<uint32_t> m_sequences;     //!< by channel
    std::vector<uint64_t> m_layersPackets; //!< by layer, whichever channels have carried it
    /** For each sleeping layer, when the first bunch that it has not sent was due. */
    std::map<uint32_t, double> m_sleepers;
    double m_channelsChangedAt{-HUGE_VAL};
    bool m_hasStarted{false};
};

} // namespace ns3::mcc

#endif // MCC_LAYERED_SENDER_H
