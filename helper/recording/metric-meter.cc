// SPDX-License-Identifier: GPL-2.0-only

#include "metric-meter.h"

#include "record-periods.h"

#include "ns3/simulator.h"

#include <utility>

namespace ns3::mcc
{

MetricMeter::MetricMeter(const MetricDefinition& definition,
                         const std::vector<Window>& windows,
                         const std::vector<Window>& membership,
                         bool hasSeries)
    : m_definition(definition),
      m_windows(windows),
      m_membership(membership),
      m_hasSeries(hasSeries)
{
    if (definition.statistic == MetricStatistic::P95)
    {
        m_histograms.resize(windows.size());
    }
    else
    {
        m_ofWindows.resize(windows.size());
    }
}

void
MetricMeter::Add(Time period, double value)
{
    switch (m_definition.statistic)
    {
    case MetricStatistic::P95:
        AddAll(period, {static_cast<float>(value)});
        break;
    case MetricStatistic::TIME_MEAN:
        PostHeld();
        m_since = Simulator::Now();
        m_held = value;
        break;
    case MetricStatistic::SUM:
    case MetricStatistic::SAMPLE_MEAN:
        AddToCells(period, value);
    }
}

void
MetricMeter::AddAll(Time period, const std::vector<float>& values)
{
    if (m_definition.statistic != MetricStatistic::P95 || values.empty())
    {
        std::for_each(values.begin(), values.end(), [&](float value) { Add(period, value); });
        return;
    }
    const PercentileHistogram::Batch batch(values);
    for (size_t i = 0; i < m_histograms.size(); ++i)
    {
        if (Holds(m_windows[i], period))
        {
            m_histograms[i].Add(batch);
        }
    }
}

void
MetricMeter::Release()
{
    PostHeld();
    m_held.reset();
}

MetricRecord
MetricMeter::Get()
{
    PostHeld();
    const auto conclude = [this](const Cell& cell) {
        return m_definition.statistic == MetricStatistic::SUM ? cell.sum : cell.sum / cell.weight;
    };
    MetricRecord record{&m_definition};
    for (const PercentileHistogram& histogram : m_histograms)
    {
        record.windows.push_back(histogram.FindPercentile(95));
    }
    std::transform(m_ofWindows.begin(), m_ofWindows.end(), back_inserter(record.windows), conclude);
    std::transform(m_ofSeconds.begin(), m_ofSeconds.end(), back_inserter(record.seconds), conclude);
    return record;
}

void
MetricMeter::AddToCells(Time period, double value)
{
    const auto add = [value](Cell& cell) { cell = {cell.sum + value, cell.weight + 1}; };
    for (size_t i = 0; i < m_windows.size(); ++i)
    {
        if (Holds(m_windows[i], period))
        {
            add(m_ofWindows[i]);
        }
    }
    if (m_hasSeries)
    {
        add(GetCellOf(m_ofSeconds, GetSecond(period)));
    }
}

void
MetricMeter::PostHeld()
{
    if (!m_held)
    {
        return;
    }
    const Window held{std::exchange(m_since, Simulator::Now()), Simulator::Now()};
    for (auto span = FindUnended(m_membership, held.from);
         span != m_membership.end() && span->from < held.to;
         ++span)
    {
        SpreadOver(Intersect(held, *span),
                   m_windows,
                   m_ofWindows,
                   m_hasSeries ? &m_ofSeconds : nullptr,
                   [value = *m_held](Cell& cell, double seconds) {
                       cell = {cell.sum + value * seconds, cell.weight + seconds};
                   });
    }
}

} // namespace ns3::mcc
