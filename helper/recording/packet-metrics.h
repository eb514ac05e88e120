// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PACKET_METRICS_H
#define MCC_PACKET_METRICS_H

#include "ns3/flow-metric.h"
#include "ns3/mcc-seconds.h"
#include "ns3/video-player.h"

#include <array>
#include <vector>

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

// What the recorder notes of the web transfers to a receiver.
inline const MetricDefinition TRANSFERS_BEGUN{"web_begun", "", "", MetricStatistic::SUM};
inline const MetricDefinition TRANSFERS_ENDED{"web_ended", "", "", MetricStatistic::SUM};
inline const MetricDefinition TRANSFER_SECONDS{"web_seconds", "", "s", MetricStatistic::SUM};

/** All the metrics that no application declares. */
inline std::vector<const MetricDefinition*>
ListRecordersMetrics()
{
    std::vector metrics{&TRANSFERS_BEGUN, &TRANSFERS_ENDED, &TRANSFER_SECONDS};
    metrics.insert(metrics.end(), PLAYER_METRICS.begin(), PLAYER_METRICS.end());
    for (const PacketMetric& metric : PACKET_METRICS)
    {
        metrics.push_back(&metric.definition);
    }
    return metrics;
}

} // namespace ns3::mcc

#endif // MCC_PACKET_METRICS_H
