// SPDX-License-Identifier: GPL-2.0-only

#include "tcp-equation.h"

#include "ns3/mcc-seconds.h"

#include <cmath>

namespace ns3::mcc
{

namespace
{

constexpr double TIMEOUT_RTTS = 4;

/** In the unit of @p rtt and @p timeout, at the loss rate @p p. */
double
GetTimePerPacket(double rtt, double timeout, double p)
{
    return rtt * std::sqrt(2 * p / 3) + timeout * 3 * std::sqrt(3 * p / 8) * p * (1 + 32 * p * p);
}

double
ToRate(uint32_t packetBytes, double secondsPerPacket)
{
    return secondsPerPacket > 0 ? 8.0 * packetBytes / secondsPerPacket : HUGE_VAL;
}

} // namespace

double
TcpFriendlyRate(uint32_t packetBytes, Time rtt, double lossRate)
{
    return ToRate(packetBytes, ToSeconds(rtt) * GetTimePerPacket(1, TIMEOUT_RTTS, lossRate));
}

double
TcpRateWithTimeout(uint32_t packetBytes, double rttSeconds, double timeoutSeconds, double lossRate)
{
    return ToRate(packetBytes, GetTimePerPacket(rttSeconds, timeoutSeconds, lossRate));
}

double
TcpFriendlyLoss(uint32_t packetBytes, Time rtt, double rate)
{
    // Bisection of the logarithm, since fast flows need loss rates as low as 1e-12.
    double low = 1e-30;
    double high = 1;
    for (int step = 0; step < 50; ++step)
    {
        const double middle = std::sqrt(low * high);
        (TcpFriendlyRate(packetBytes, rtt, middle) > rate ? low : high) = middle;
    }
    return high;
}

} // namespace ns3::mcc
