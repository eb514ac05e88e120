// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLOW_METRIC_H
#define MCC_FLOW_METRIC_H

#include <string>

namespace ns3::mcc
{

class FlowApplication;

/**
 * @ingroup mcc
 * How the values that a metric is given become one number for a window or a second.
 */
enum class MetricStatistic
{
    SUM,       //!< their sum
    TIME_MEAN, //!< their mean over time; each holds until the next, or until the application stops
    SAMPLE_MEAN, //!< their mean, each counted once
    P95,         //!< their 95th percentile, to within 1%. None may be negative. Windows only
};

/** A metric that is not one of a Tally's counters. A name has one meaning in a whole program. */
struct MetricDefinition
{
    std::string name;
    std::string label;
    std::string unit;
    MetricStatistic statistic;

    std::string GetStatisticName() const;
};

/**
 * @ingroup mcc
 * A number of an application's own, such as a window or a backlog. The Recorder keeps it under its
 * name, and result folders show it like any other metric. Make it a member of your protocol.
 */
class MetricGauge
{
  public:
    /**
     * Declare the metric. A second declaration on the same application is the same metric.
     * @param owner the sender or receiver that it describes, which must outlive this object
     * @param name its name in result files: lower-case letters, digits and underscores
     * @param label what figures and tables call it
     * @param unit the unit of its values, or nothing
     * @param statistic how its values become one number
     */
    MetricGauge(FlowApplication& owner,
                const std::string& name,
                const std::string& label,
                const std::string& unit = "",
                MetricStatistic statistic = MetricStatistic::TIME_MEAN);

    /** @param value its value now. One that is not finite ends the run with a message */
    void Set(double value) const;

  private:
    FlowApplication& m_owner;
    const MetricDefinition& m_definition;
};

/**
 * @ingroup mcc
 * A count of an application's own, such as its timeouts. A window or a second gets its sum.
 */
class MetricCounter
{
  public:
    /**
     * Declare the metric. A second declaration on the same application is the same metric.
     * @param owner the sender or receiver that it describes, which must outlive this object
     * @param name its name in result files: lower-case letters, digits and underscores
     * @param label what figures and tables call it
     * @param unit the unit of what it counts, or nothing
     */
    MetricCounter(FlowApplication& owner,
                  const std::string& name,
                  const std::string& label,
                  const std::string& unit = "");

    /** @param amount how much has happened just now */
    void Add(double amount = 1) const;

  private:
    MetricGauge m_sum;
};

} // namespace ns3::mcc

#endif // MCC_FLOW_METRIC_H
