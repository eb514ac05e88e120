// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LAYERED_RECEIVER_H
#define MCC_LAYERED_RECEIVER_H

#include "layered-messages.h"
#include "layered-session.h"
#include "level-reason.h"

#include "ns3/bunch-probe.h"
#include "ns3/loss-detector.h"
#include "ns3/multicast-receiver.h"
#include "ns3/sequence-tracker.h"

#include <optional>
#include <vector>

namespace ns3::mcc
{

/**
 * @ingroup mcc
 * Holds the channels of the level that a protocol chooses, and finds losses and bunches in them.
 * Level n is layers 0 to n - 1. Each visit begins at level 0, and knows no earlier packet.
 */
class LayeredReceiver : public MulticastReceiver, public LayeredSession
{
  public:
    /** @return the TypeId of this class */
    static TypeId GetTypeId();

  protected:
    /** All that a session sends, which is what a selfish receiver takes. */
    struct Offer
    {
        uint32_t channels; //!< how many it ever uses, numbered from 0
        uint32_t level;    //!< its top level
        double rate;       //!< the mean of all channels together, in bit/s
    };

    /**
     * A data packet of a channel that is held, unless it is a duplicate.
     * @param arrival its header, and what it reveals
     * @param extension stands at the protocol's own fields
     */
    virtual void OnData(const LayeredArrival& arrival, WireReader& extension) = 0;

    /** @return the header's bytes, with the protocol's own fields. Shorter packets are dropped */
    virtual uint32_t GetHeaderSize() const
    {
        return LayeredHeader::SIZE;
    }

    /**
     * @param layer a layer, counted from 0
     * @return the channel that carries it now
     */
    virtual uint16_t GetChannelOf(uint32_t layer) const
    {
        return layer;
    }

    /** @return the session's, which by default has one channel for each layer */
    virtual Offer GetOffer() const;

    /** @return what the channels that are held carry now, in bit/s */
    virtual double GetSubscribedRate() const;

    /**
     * A packet to the session's first group, which ListenToAnnouncements() joins.
     * @param packet what UDP carried
     */
    virtual void OnAnnouncement([[maybe_unused]] const Payload& packet)
    {
    }

    /**
     * Move to a level, unless it is held already.
     * @param level the number of layers to hold; 0 holds no channel
     * @param reason why, for the log
     */
    void SetLevel(uint32_t level, const LevelReason& reason = {});
    /**
     * Hold the channels that carry a level now, and no others. Call it when they have moved.
     * @param level the number of layers to hold
     * @param reason why, for the log, if the level changes
     */
    void HoldChannels(uint32_t level, const LevelReason& reason = {});

    /** @return the number of layers held */
    uint32_t GetLevel() const
    {
        return m_level;
    }

    /** @param listen whether to join the session's first group, or to leave it */
    void ListenToAnnouncements(bool listen);
    /**
     * For a session that announces where its channels are. Call it while none is held.
     * @param first the group of channel 0, which the others follow, for the rest of this visit
     */
    void FindChannelsAt(Ipv4Address first);
    /** Leaves all layers. If a subclass does not call it, that happens after its own. */
    void OnStop() override;

  private:
    struct Channel
    {
        bool isHeld{false};
        /** The channel whose packet came after its last ones. */
        uint16_t follower{0};
        BunchProbe probe{2};
        SequenceTracker sequences{};
        Time joinedAt{};
    };

    /** A protocol with a standard of its own gives that header's fields under these names. */
    virtual std::optional<LayeredHeader> ReadLayeredHeader(WireReader& wire) const
    {
        return LayeredHeader::Read(wire);
    }

    void CheckLevel(uint32_t level, uint32_t top) const;
    /** Joins and leaves, so that it holds the channels whose numbers are marked. */
    void Subscribe(std::vector<bool> isWanted);
    void EnterLevel(uint32_t level, const LevelReason& reason);
    void CompleteStop() final;
    void OnPacketFromSender(const Payload& packet, Ipv4Address destination) final;
    void ExpectNextChannel(uint32_t number);
    bool TakesDataAt(Ipv4Address destination) const final;
    bool HoldsChannel(uint32_t number) const;

    uint32_t m_level{0};
    uint32_t m_lastChannel{0};
    // The session's group and that of channel 0, while any is held.
    uint32_t m_object{0};
    uint32_t m_firstGroup{0};
    std::optional<Ipv4Address> m_announcedChannel;
    /** By their numbers. */
    std::vector<Channel> m_channels;
    LossDetector m_losses;
};

} // namespace ns3::mcc

#endif // MCC_LAYERED_RECEIVER_H
