// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LAYERED_MESSAGES_H
#define MCC_LAYERED_MESSAGES_H

#include "ns3/mcc-wire.h"

#include <optional>

namespace ns3::mcc
{

/**
 * What every data packet of a layered session begins with. The fields are those of ERA
 * (Puangpronpitag's thesis, Table 5-1); a protocol may add its own after them.
 */
struct LayeredHeader
{
    static constexpr uint32_t SIZE = 18;

    uint32_t object{0};      //!< OID
    bool startsBunch{false}; //!< FPF
    uint16_t channel{0};     //!< LID, 12 bits
    uint32_t sequence{0};    //!< PSN, counted for each channel
    Time sentAt;             //!< SCT, by the sender's clock

    void Write(WireWriter& wire) const;
    static std::optional<LayeredHeader> Read(WireReader& wire);
};

/** A data packet, and what it reveals beside the earlier packets of its channel. */
struct LayeredArrival
{
    LayeredHeader header;
    uint32_t wireSize{0};
    /** Packets missing just before it. */
    uint32_t lost{0};
    /** The path's rate, if it completes a bunch. */
    std::optional<double> bunchRate{};
    /** The time since the join, if it is the channel's first. */
    std::optional<Time> sinceJoin{};
    /** Whether a later packet of its channel came first, and counted it as lost. */
    bool isLate{false};
    /** When it arrived, by the receiver's clock. */
    Time time{};
};

/** A session's first group is for its announcements. The channels follow. */
Ipv4Address GetChannelGroup(Ipv4Address sessionGroup, uint16_t channel);

} // namespace ns3::mcc

#endif // MCC_LAYERED_MESSAGES_H
