// SPDX-License-Identifier: GPL-2.0-only

#include "flow-metric.h"

#include "flow-application.h"

#include "ns3/abort.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace ns3::mcc
{

namespace
{

bool
IsGoodName(const std::string& name)
{
    return name.find_first_of("abcdefghijklmnopqrstuvwxyz") == 0 &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
}

/** The one copy that all applications share, however many receivers there are. */
const MetricDefinition&
Declare(const MetricDefinition& wanted)
{
    static std::map<std::string, MetricDefinition> definitions;
    NS_ABORT_MSG_UNLESS(IsGoodName(wanted.name),
                        "a metric cannot be named \""
                            << wanted.name
                            << "\": begin with a lower-case letter, and use only such letters, "
                               "digits and underscores");
    const MetricDefinition& known = definitions.try_emplace(wanted.name, wanted).first->second;
    NS_ABORT_MSG_IF(std::tie(known.label, known.unit, known.statistic) !=
                        std::tie(wanted.label, wanted.unit, wanted.statistic),
                    "the metric " << wanted.name
                                  << " is declared twice, with another label, unit or statistic");
    return known;
}

} // namespace

std::string
MetricDefinition::GetStatisticName() const
{
    switch (statistic)
    {
    case MetricStatistic::SUM:
        return "sum";
    case MetricStatistic::TIME_MEAN:
        return "time_mean";
    case MetricStatistic::SAMPLE_MEAN:
        return "sample_mean";
    case MetricStatistic::P95:
        return "p95";
    }
    return {};
}

MetricGauge::MetricGauge(FlowApplication& owner,
                         const std::string& name,
                         const std::string& label,
                         const std::string& unit,
                         MetricStatistic statistic)
    : m_owner(owner),
      m_definition(Declare({name, label, unit, statistic}))
{
    auto& metrics = owner.m_metrics;
    if (std::count(metrics.begin(), metrics.end(), &m_definition) == 0)
    {
        metrics.push_back(&m_definition);
    }
}

void
MetricGauge::Set(double value) const
{
    m_owner.m_metricTrace(m_definition, value);
}

MetricCounter::MetricCounter(FlowApplication& owner,
                             const std::string& name,
                             const std::string& label,
                             const std::string& unit)
    : m_sum(owner, name, label, unit, MetricStatistic::SUM)
{
}

void
MetricCounter::Add(double amount) const
{
    m_sum.Set(amount);
}

} // namespace ns3::mcc
