// SPDX-License-Identifier: GPL-2.0-only

#include "tcp-equation.h"

#include <cmath>

namespace ns3::mcc
{

double
TcpFriendlyRate(uint32_t packetBytes, Time rtt, double lossRate)
{
    const double p = lossRate;
    const double secondsPerPacket =
        rtt.GetSeconds() *
        (std::sqrt(2 * p / 3) + 12 * std::sqrt(3 * p / 8) * p * (1 + 32 * p * p));
    return secondsPerPacket > 0 ? 8.0 * packetBytes / secondsPerPacket : HUGE_VAL;
}

} // namespace ns3::mcc
