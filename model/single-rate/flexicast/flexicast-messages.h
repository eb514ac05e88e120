// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLEXICAST_MESSAGES_H
#define MCC_FLEXICAST_MESSAGES_H

#include "ns3/content-seam.h"
#include "ns3/linux-tcp-messages.h"

namespace ns3::mcc
{

/** How long an ACK may wait for the next @p ackEvery packets. It is QUIC's 25 ms for 2. */
inline Time
GetFlexicastAckDelay(uint32_t ackEvery)
{
    return MicroSeconds(12500 * uint64_t{ackEvery});
}

/** Anything that the sender sends. */
struct FlexicastPacket
{
    static constexpr uint32_t SIZE = 28;

    enum Type : uint8_t
    {
        INVITATION = 0xf0, //!< to the group: the sender has started
        GROUP_DATA,        //!< to the group
        OPENING,           //!< a connection begins, and replaces the receiver's last one
        ADMISSION,         //!< it tells `first`
        OWN_DATA           //!< a repair, or the data of an evicted receiver
    };

    Type type;
    Time sentAt{};
    /** The group counts its packets from 1, and so does each connection. */
    uint32_t number{0};
    /** Which symbol of a file it holds. A video's name is in the packet's last bytes instead. */
    SymbolName symbol{0};
    // These are only for unicast.
    uint32_t receiver{0};
    uint16_t connection{0};
    bool isOnGroup{false};
    /** The group's packet that is the connection's first, or 0 if it has none yet. */
    uint32_t first{0};
    /** Only the sender knows this. */
    bool isRepair{false};

    bool IsData() const
    {
        return type == GROUP_DATA || type == OWN_DATA;
    }

    WireWriter Write() const;
    static std::optional<FlexicastPacket> Read(const Payload& payload);
};

/** Anything that a receiver sends. */
struct FlexicastFeedback
{
    enum Type : uint8_t
    {
        JOIN = 0xf8,
        LEAVE,
        ACK
    };

    Type type;
    uint32_t receiver{0}; //!< tells the receivers of one host apart
    /** The connection of an ACK, and else the receiver's visit. */
    uint16_t number{0};
    /** Whether a packet of the group has come since the last ACK. */
    bool hearsGroup{false};
    LinuxAck ack{};

    WireWriter Write() const;
    static std::optional<FlexicastFeedback> Read(const Payload& payload);
};

} // namespace ns3::mcc

#endif // MCC_FLEXICAST_MESSAGES_H
