// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ASMP_MESSAGES_H
#define MCC_ASMP_MESSAGES_H

#include "ns3/mcc-wire.h"
#include "ns3/single-rate-messages.h"

#include <optional>

namespace ns3::mcc
{

/** Microseconds, which wrap. Two clocks' offset cancels in the sum of both directions. */
inline uint32_t
ToAsmpTimestamp(Time time)
{
    return static_cast<uint32_t>(time.GetNanoSeconds() / 1000);
}

/** How long a receiver's report was on its way, plus whatever the two clocks differ by. */
struct AsmpEcho
{
    ReceiverId receiver{0};
    uint32_t microseconds{0};
};

/** The fields of a data packet. */
struct AsmpData
{
    static constexpr uint32_t SIZE = 20;

    uint32_t timestamp{0};
    /** The report interval that the group's size calls for. It travels in whole milliseconds. */
    Time groupInterval{};
    AsmpEcho echo{};

    void Write(WireWriter& wire) const;
    static std::optional<AsmpData> Read(WireReader& wire);
};

/** The fields of a receiver's report. */
struct AsmpReport
{
    static constexpr uint32_t SIZE = 13;
    /** With padding and all headers: about an RTCP receiver report with a CNAME and an APP packet.
     */
    static constexpr uint32_t WIRE_SIZE = 100;

    bool isBye{false};
    uint32_t timestamp{0};
    double rate{0};

    void Write(WireWriter& wire) const;
    static std::optional<AsmpReport> Read(WireReader& wire);
};

} // namespace ns3::mcc

#endif // MCC_ASMP_MESSAGES_H
