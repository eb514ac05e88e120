// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_METRIC_METER_H
#define MCC_METRIC_METER_H

#include "percentile-histogram.h"

#include "ns3/mcc-record.h"

#include <optional>

namespace ns3::mcc
{

/** Turns the values of one application's metric into a number for each window and second. */
class MetricMeter
{
  public:
    /** A mean over time counts only @p membership. All three references must outlive it. */
    MetricMeter(const MetricDefinition& definition,
                const std::vector<Window>& windows,
                const std::vector<Window>& membership,
                bool hasSeries);

    const MetricDefinition& GetDefinition() const
    {
        return m_definition;
    }

    /** Take a value now, for the windows and the second that hold the time @p period. */
    void Add(Time period, double value);
    /** The same for many values. */
    void AddAll(Time period, const std::vector<float>& values);
    /** The value of a mean over time holds no longer. */
    void Release();
    MetricRecord Get();

  private:
    struct Cell
    {
        double sum{0};
        double weight{0};
    };

    void AddToCells(Time period, double value);
    void PostHeld();

    const MetricDefinition& m_definition;
    /** The time from which the held value is not posted. */
    Time m_since;
    std::optional<double> m_held;

    const std::vector<Window>& m_windows;
    const std::vector<Window>& m_membership;
    bool m_hasSeries;
    std::vector<Cell> m_ofWindows;
    std::vector<Cell> m_ofSeconds;
    std::vector<PercentileHistogram> m_histograms;
};

} // namespace ns3::mcc

#endif // MCC_METRIC_METER_H
