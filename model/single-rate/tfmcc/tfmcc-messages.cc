// SPDX-License-Identifier: GPL-2.0-only

#include "tfmcc-messages.h"

#include <algorithm>
#include <cmath>

namespace ns3::mcc
{

namespace
{

/** unit * (1 + mantissa / 2^mantissaBits) * 2^exponent. Codes are in the order of their values. */
struct SmallFloat
{
    double unit;
    int mantissaBits;
    uint16_t highestCode;

    /** With a fraction, for the caller to round. */
    double ToCode(double value) const
    {
        int exponent = 0;
        const double mantissa = 2 * std::frexp(std::max(value / unit, 1.0), &exponent) - 1;
        return std::min<double>(std::ldexp(exponent - 1 + mantissa, mantissaBits), highestCode);
    }

    double FromCode(uint16_t code) const
    {
        const int steps = 1 << mantissaBits;
        return unit * std::ldexp(steps + code % steps, (code >> mantissaBits) - mantissaBits);
    }
};

constexpr SmallFloat RATE{100, 7, 0xfff};
constexpr SmallFloat RTT_NANOSECONDS{1e6, 4, 0xff};

// Flags share 16 bits with a rate.
constexpr uint16_t IS_CLR = 0x8000;
constexpr uint16_t HAS_RTT = 0x8000;
constexpr uint16_t HAS_LOSS = 0x4000;
constexpr uint16_t IS_LEAVING = 0x2000;

uint16_t
EncodeRate(double rate)
{
    return std::lround(RATE.ToCode(rate));
}

double
DecodeRate(uint16_t bits)
{
    return RATE.FromCode(bits & RATE.highestCode);
}

Time
DecodeRtt(uint8_t code)
{
    return NanoSeconds(static_cast<int64_t>(RTT_NANOSECONDS.FromCode(code)));
}

} // namespace

TfmccTimestamp
ToTimestamp(Time time)
{
    return static_cast<TfmccTimestamp>(time.GetMilliSeconds());
}

Time
GetRoundTrip(TfmccTimestamp earlier, TfmccTimestamp later)
{
    return Min(MilliSeconds(std::max(static_cast<int32_t>(later - earlier), 1)),
               DecodeRtt(UINT8_MAX));
}

void
TfmccData::Write(WireWriter& wire) const
{
    wire.U16(EncodeRate(suppressionRate) | (isClr ? IS_CLR : 0));
    // Rounded up: a receiver whose RTT seems to exceed the maximum ignores suppression.
    wire.U8(static_cast<uint8_t>(
        std::ceil(RTT_NANOSECONDS.ToCode(static_cast<double>(maxRtt.GetNanoSeconds())))));
    wire.U8(round).U32(timestamp).U64(receiver).U32(echo);
}

std::optional<TfmccData>
TfmccData::Read(WireReader& wire)
{
    const uint16_t bits = wire.U16();
    const TfmccData data{DecodeRate(bits),
                         DecodeRtt(wire.U8()),
                         wire.U8(),
                         wire.U32(),
                         wire.U64(),
                         (bits & IS_CLR) != 0,
                         wire.U32()};
    return wire.IsValid() ? std::optional(data) : std::nullopt;
}

void
TfmccReport::Write(WireWriter& wire) const
{
    wire.U16(EncodeRate(rate) | (hasRtt ? HAS_RTT : 0) | (hasLoss ? HAS_LOSS : 0) |
             (isLeaving ? IS_LEAVING : 0));
    wire.U8(round).U32(timestamp).U32(echo);
}

std::optional<TfmccReport>
TfmccReport::Read(WireReader& wire)
{
    const uint16_t bits = wire.U16();
    const TfmccReport report{DecodeRate(bits),
                             (bits & HAS_RTT) != 0,
                             (bits & HAS_LOSS) != 0,
                             (bits & IS_LEAVING) != 0,
                             wire.U8(),
                             wire.U32(),
                             wire.U32()};
    return wire.IsValid() ? std::optional(report) : std::nullopt;
}

} // namespace ns3::mcc
