// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LAYERED_RECEIVER_H
#define MCC_LAYERED_RECEIVER_H

#include "layer-plan.h"
#include "layered-header.h"

#include "ns3/bunch-probe.h"
#include "ns3/flow-receiver.h"

#include <boost/container/flat_map.hpp>

namespace ns3::mcc
{

/** A data packet, and what it reveals beside the earlier packets of its channel. */
struct LayeredArrival
{
    LayeredHeader header;
    /** Packets missing just before it. */
    uint32_t lost{0};
    /** The path's rate, if it completes a bunch. */
    std::optional<double> bunchRate{};
    /** The time since the join, if it is the channel's first. */
    std::optional<Time> sinceJoin{};
};

/**
 * Holds the channels of a level, and finds the gaps and bunches in them. A protocol fills m_layers
 * and m_bunchLength, from attributes or from packets, and chooses the level.
 */
class LayeredReceiver : public FlowReceiver
{
  public:
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;

  protected:
    virtual void OnData(const LayeredArrival& arrival) = 0;

    virtual void OnAnnouncement(const Packet& /*packet*/)
    {
    }

    /** Hold the channels of @p level and no others. Level 0 holds none. */
    void SetLevel(uint32_t level);
    void ListenToAnnouncements(bool listen);
    void OnStop() override;

    LayerPlan m_layers;
    uint32_t m_bunchLength{1};

  private:
    struct Channel
    {
        Time joinedAt;
        BunchProbe probe;
        std::optional<uint32_t> nextSequence{};
    };

    void OnPacketFromSender(const Packet& packet, Ipv4Address destination) final;
    bool TakesDataAt(Ipv4Address destination) const final;

    Ipv4Address m_group;
    uint32_t m_level{0};
    boost::container::flat_map<Ipv4Address, Channel> m_channels;
};

} // namespace ns3::mcc

#endif // MCC_LAYERED_RECEIVER_H
