// SPDX-License-Identifier: GPL-2.0-only

#include "norm-codes.h"

#include "ns3/mcc-seconds.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ns3::mcc
{

namespace
{
constexpr double SHORTEST_RTT = 1e-6;
constexpr double LONGEST_RTT = 1000;
constexpr int LINEAR_RTT_CODES = 31;
constexpr double MANTISSA_STEPS = 409.6;
constexpr std::array<uint32_t, 8>
    POWERS{10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
} // namespace

uint8_t
EncodeNormRtt(Time rtt)
{
    const double seconds = std::clamp(ToSeconds(rtt), SHORTEST_RTT, LONGEST_RTT);
    if (seconds < 33 * SHORTEST_RTT)
    {
        return static_cast<uint8_t>(std::lround(seconds / SHORTEST_RTT) - 1);
    }
    // Less a trifle, so that a decoded time gives its own code again.
    return static_cast<uint8_t>(std::ceil(255 - 13 * std::log(LONGEST_RTT / seconds) - 1e-3));
}

Time
DecodeNormRtt(uint8_t code)
{
    static const auto nanoseconds = [] {
        std::array<int64_t, 256> all{};
        for (int each = 0; each < 256; ++each)
        {
            all[each] = std::llround(1e9 * (each < LINEAR_RTT_CODES
                                                ? (each + 1) * SHORTEST_RTT
                                                : LONGEST_RTT / std::exp((255 - each) / 13.0)));
        }
        return all;
    }();
    return NanoSeconds(nanoseconds[code]);
}

uint16_t
EncodeNormRate(double rate)
{
    rate = std::clamp(rate, 1.0, 9.99e15);
    const double exponent = std::floor(std::log10(rate));
    const long mantissa = std::lround(rate / std::pow(10, exponent) * MANTISSA_STEPS);
    return static_cast<uint16_t>(std::min(mantissa, 4095L) << 4 | std::lround(exponent));
}

double
DecodeNormRate(uint16_t code)
{
    return (code >> 4) / MANTISSA_STEPS * std::pow(10, code & 0xf);
}

uint8_t
EncodeNormGroupSize(uint32_t size)
{
    uint8_t exponent = 0;
    while (exponent + 1U < POWERS.size() && size > 5 * POWERS[exponent])
    {
        ++exponent;
    }
    return exponent | (size > POWERS[exponent] ? 8 : 0);
}

uint32_t
DecodeNormGroupSize(uint8_t code)
{
    return POWERS[code & 7] * ((code & 8) != 0 ? 5 : 1);
}

} // namespace ns3::mcc
