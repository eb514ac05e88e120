// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LAYERED_MESSAGES_H
#define MCC_LAYERED_MESSAGES_H

#include "ns3/mcc-wire.h"

#include <optional>

namespace ns3::mcc
{

/**
 * @ingroup mcc
 * What every data packet of a layered session begins with. The fields are those of ERA
 * (Puangpronpitag's thesis, Table 5-1); a protocol may add its own after them.
 */
struct LayeredHeader
{
    static constexpr uint32_t SIZE = 18; //!< bytes

    uint32_t object{0};      //!< OID: the object that the session carries
    bool startsBunch{false}; //!< FPF: whether it is the first of a bunch
    uint16_t channel{0};     //!< LID: its channel, in 12 bits
    uint32_t sequence{0};    //!< PSN: its number, counted for each channel
    Time sentAt;             //!< SCT: when it was sent, by the sender's clock

    /** @param wire the packet to which it is added */
    void Write(WireWriter& wire) const;
    /**
     * @param wire stands at the header, and afterwards just behind it
     * @return nothing if it is cut short, or of another version
     */
    static std::optional<LayeredHeader> Read(WireReader& wire);
};

/**
 * @ingroup mcc
 * A data packet, and what it reveals beside the earlier packets of its channel.
 */
struct LayeredArrival
{
    /** What it begins with. */
    LayeredHeader header;
    /** Its bytes on the wire, with the network's headers. */
    uint32_t wireSize{0};
    /** Packets that it proves lost. With a ReorderThreshold of 1, those missing just before it. */
    uint32_t lost{0};
    /** The path's rate in bit/s, if it completes a bunch. */
    std::optional<double> bunchRate{};
    /** The time since the join, if it is the channel's first. */
    std::optional<Time> sinceJoin{};
    /** Whether a later packet of its channel came first. */
    bool isLate{false};
    /** When it arrived, by the receiver's clock. */
    Time time{};
    /** Packets missing just before it, which may only be late. */
    uint32_t gap{0};
    /** How many packets ago the gap of those that are `lost` showed. */
    uint32_t lossAge{0};
    /** The packets from the one that showed the oldest open gap to this one; 0 if none is open. */
    uint32_t unsettled{0};
};

/**
 * @param sessionGroup a session's first group, which is for its announcements
 * @param channel one of its channels, whose groups follow that one
 * @return that channel's group
 */
Ipv4Address GetChannelGroup(Ipv4Address sessionGroup, uint16_t channel);

} // namespace ns3::mcc

#endif // MCC_LAYERED_MESSAGES_H
