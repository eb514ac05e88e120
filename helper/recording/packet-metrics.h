// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PACKET_METRICS_H
#define MCC_PACKET_METRICS_H

#include "ns3/flow-metric.h"
#include "ns3/mcc-seconds.h"

#include <array>

namespace ns3::mcc
{

/** A metric that the recorder takes from each data packet that any receiver gets. */
struct PacketMetric
{
    MetricDefinition definition;
    double (*measure)(uint32_t wireBytes, Time delay);
};

inline const std::array PACKET_METRICS{
    PacketMetric{{"delay_p95_seconds", "95th percentile of delay", "s", MetricStatistic::P95},
                 [](uint32_t /*wireBytes*/, Time delay) { return ToSeconds(delay); }},
};

} // namespace ns3::mcc

#endif // MCC_PACKET_METRICS_H
