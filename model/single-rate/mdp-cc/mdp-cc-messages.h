// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_MDP_CC_MESSAGES_H
#define MCC_MDP_CC_MESSAGES_H

#include "ns3/repair-messages.h"
#include "ns3/single-rate-messages.h"

#include <optional>
#include <vector>

namespace ns3::mcc
{

/** Microseconds on the sender's clock. It wraps, so only differences mean anything. */
using MdpCcTimestamp = uint32_t;

/** The sender's question to the whole group. Every data packet repeats it. */
struct MdpCcWildcard
{
    uint8_t number{0};
    /** Replies are spread evenly over this time. */
    Time window{};
};

/** What the sender tells the group about NACKs, which receivers cannot overhear. */
struct MdpCcNackState
{
    /** A receiver counts its losses in each cycle, and may report them in the next. */
    uint8_t cycle{0};
    Time longestBackoff{};
    /** The most losses that anyone has reported of the last cycle. */
    uint16_t mostLosses{0};
};

/** The fields of a data packet. */
struct MdpCcData
{
    struct Representative
    {
        ReceiverId id{0};
        Time rtt{};
    };

    /** Of a probe that names so many representatives. */
    static constexpr uint32_t GetSize(uint32_t representatives)
    {
        return 25 + 12 * representatives;
    }

    MdpCcTimestamp timestamp{0};
    Time greatestRtt{};
    /** The sending rate, as the time between packets. */
    Time gap{};
    MdpCcWildcard wildcard{};
    MdpCcNackState nacks{};
    /** If the packet is a probe: who must reply at once. */
    std::optional<std::vector<Representative>> probed{};

    void Write(WireWriter& wire) const;
    static std::optional<MdpCcData> Read(WireReader& wire);
};

/** With Repair: what follows the fields of a data packet, or else is a packet of its own. */
struct MdpCcRepair
{
    static constexpr uint32_t SYMBOL_SIZE = 24;
    /** A packet of its own begins with this. */
    static constexpr uint16_t CONTROL = 0x4d43;

    Time greatestRtt;
    uint16_t backoffRtts;
    RepairMessage message;

    void Write(WireWriter& wire) const;
    static std::optional<MdpCcRepair> Read(WireReader& wire);
};

/** The fields of any feedback. With Repair, a NACK's requests follow them. */
struct MdpCcReport
{
    static constexpr uint32_t SIZE = 12;

    /** Whether it is a representative's reply to the probe whose timestamp it echoes. */
    bool answersProbe{false};
    /** The newest timestamp, advanced by the time that the receiver has held it. */
    MdpCcTimestamp echo{0};
    double lossRate{0};
    /** Of a NACK: the cycle in which it is sent, and the losses of the one before. */
    uint8_t cycle{0};
    uint16_t losses{0};

    void Write(WireWriter& wire) const;
    static std::optional<MdpCcReport> Read(WireReader& wire);
};

} // namespace ns3::mcc

#endif // MCC_MDP_CC_MESSAGES_H
