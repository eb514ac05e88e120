// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LAYERED_RECEIVER_H
#define MCC_LAYERED_RECEIVER_H

#include "layered-messages.h"
#include "layered-session.h"
#include "level-reason.h"

#include "ns3/bunch-probe.h"
#include "ns3/multicast-receiver.h"
#include "ns3/sequence-tracker.h"

#include <vector>

namespace ns3::mcc
{

/** Holds the channels of the level that a protocol chooses, and finds gaps and bunches in them. */
class LayeredReceiver : public MulticastReceiver, public LayeredSession
{
  public:
    static TypeId GetTypeId();

  protected:
    /** @p extension stands at the protocol's own fields. */
    virtual void OnData(const LayeredArrival& arrival, WireReader& extension) = 0;

    /** With the protocol's own fields. Shorter packets are dropped. */
    virtual uint32_t GetHeaderSize() const
    {
        return LayeredHeader::SIZE;
    }

    /** The channel that carries @p layer now. */
    virtual uint16_t GetChannelOf(uint32_t layer) const
    {
        return layer;
    }

    /** What the channels that are held carry now, in bit/s. */
    virtual double GetSubscribedRate() const;

    virtual void OnAnnouncement(const Payload& /*packet*/)
    {
    }

    /** Move to @p level, unless it is held already. Level 0 holds no channel. */
    void SetLevel(uint32_t level, const LevelReason& reason = {});
    /** Hold the channels that carry @p level now, and no others. */
    void HoldChannels(uint32_t level, const LevelReason& reason = {});

    uint32_t GetLevel() const
    {
        return m_level;
    }

    void ListenToAnnouncements(bool listen);
    void OnStop() override;

  private:
    struct Channel
    {
        Time joinedAt;
        BunchProbe probe;
        SequenceTracker sequences{};
    };

    void CheckLevel(uint32_t level, uint32_t top) const;
    void CompleteStop() final;
    void OnPacketFromSender(const Payload& packet, Ipv4Address destination) final;
    bool TakesDataAt(Ipv4Address destination) const final;
    /** It may be beyond all channels. */
    uint32_t GetChannelAt(Ipv4Address group) const;

    uint32_t m_level{0};
    /** By their numbers; empty where one is not held. */
    std::vector<std::optional<Channel>> m_channels;
};

} // namespace ns3::mcc

#endif // MCC_LAYERED_RECEIVER_H
