// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_TFMCC_MESSAGES_H
#define MCC_TFMCC_MESSAGES_H

#include "ns3/mcc-wire.h"
#include "ns3/single-rate-messages.h"

#include <optional>

namespace ns3::mcc
{

/** Milliseconds on one end's own clock. Only differences mean anything. */
using TfmccTimestamp = uint32_t;

TfmccTimestamp ToTimestamp(Time time);
/** The time from @p earlier to @p later, from 1 ms up to the longest RTT that a packet can name. */
Time GetRoundTrip(TfmccTimestamp earlier, TfmccTimestamp later);

/** The fields of a data packet (RFC 4654, 2.2.1). */
struct TfmccData
{
    static constexpr uint32_t SIZE = 20;
    /** The most that 12 bits can name: no suppression. */
    static constexpr double HIGHEST_RATE = 100 * (255.0 / 128) * (1U << 31);

    double suppressionRate{HIGHEST_RATE};
    Time maxRtt;
    uint8_t round{0};
    TfmccTimestamp timestamp{0};
    /** Whose report is echoed; 0 for nobody's. */
    ReceiverId receiver{0};
    bool isClr{false};
    TfmccTimestamp echo{0};

    /** The length of a feedback round, T. */
    static Time GetRoundLength(Time maxRtt)
    {
        return maxRtt * 6;
    }

    void Write(WireWriter& wire) const;
    static std::optional<TfmccData> Read(WireReader& wire);
};

/** The fields of a receiver's report (RFC 4654, 2.2.2). */
struct TfmccReport
{
    static constexpr uint32_t SIZE = 11;

    double rate{0};
    bool hasRtt{false};
    bool hasLoss{false};
    bool isLeaving{false};
    uint8_t round{0};
    TfmccTimestamp timestamp{0};
    TfmccTimestamp echo{0};

    void Write(WireWriter& wire) const;
    static std::optional<TfmccReport> Read(WireReader& wire);
};

/** One packet in 8 s. */
inline double
GetLowestTfmccRate(uint32_t packetSize)
{
    return packetSize;
}

} // namespace ns3::mcc

#endif // MCC_TFMCC_MESSAGES_H
