// SPDX-License-Identifier: GPL-2.0-only

#include "layer-plan.h"

#include "ns3/abort.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <numeric>

namespace ns3::mcc
{

ATTRIBUTE_HELPER_CPP(LayerPlan);

namespace
{

/** Enough layers to be refused if @p count is too many, without taking the memory for them all. */
uint32_t
Bounded(uint32_t count)
{
    return std::min(count, LayerPlan::MAX_LAYERS + 1);
}

std::vector<double>
ListEqualRates(uint32_t count, DataRate rate)
{
    return std::vector(Bounded(count), static_cast<double>(rate.GetBitRate()));
}

std::vector<double>
ListGrowingRates(uint32_t count, DataRate base, double factor)
{
    NS_ABORT_MSG_UNLESS(factor > 1, "layers: the factor must be above 1, not " << factor);
    std::vector<double> rates(Bounded(count));
    for (size_t layer = 0; layer < rates.size(); ++layer)
    {
        rates[layer] = static_cast<double>(base.GetBitRate()) * std::pow(factor, layer);
    }
    std::adjacent_difference(rates.begin(), rates.end(), rates.begin());
    return rates;
}

/** In bit/s. Unlike DataRate it keeps fractions, so that a plan reads back as it was written. */
double
ParseRate(const std::string& text)
{
    std::istringstream number(text);
    double value = 0;
    std::string unit;
    number >> value >> unit;
    NS_ABORT_MSG_UNLESS(number, "layers: \"" << text << "\" is not a rate such as 20kbps");
    return value * static_cast<double>(DataRate("1" + unit).GetBitRate());
}

} // namespace

LayerPlan
LayerPlan::Equal(uint32_t count, DataRate rate)
{
    return Listed(ListEqualRates(count, rate));
}

LayerPlan
LayerPlan::Multiplicative(uint32_t count, DataRate base, double factor)
{
    return Listed(ListGrowingRates(count, base, factor));
}

LayerPlan
LayerPlan::Doubling(uint32_t count, DataRate base)
{
    return Multiplicative(count, base, 2);
}

LayerPlan
LayerPlan::Listed(const std::vector<double>& rates)
{
    if (const auto fault = FindFault(rates))
    {
        NS_FATAL_ERROR("layers: " << *fault);
    }
    // Thousands of receivers read one plan, and each looks at it for every packet: one copy stays
    // in the cache.
    static LayerPlan last;
    if (last.GetLayerRates() != rates)
    {
        std::vector<double> levels(rates.size());
        std::partial_sum(rates.begin(), rates.end(), levels.begin());
        last.m_rates = std::make_shared<Rates>(Rates{rates, levels});
    }
    return last;
}

std::vector<double>
LayerPlan::ReadRates(const std::string& text)
{
    std::string spaced = text;
    std::replace(spaced.begin(), spaced.end(), ':', ' ');
    std::istringstream fields(spaced);
    std::string scheme;
    fields >> scheme;
    if (scheme == "listed")
    {
        std::vector<double> rates;
        for (std::string rate; fields >> rate;)
        {
            rates.push_back(ParseRate(rate));
        }
        return rates;
    }
    uint32_t count = 0;
    std::string rate; // not a DataRate, which reads to the end of the line in later releases
    double factor = 2;
    fields >> count >> rate;
    if (scheme == "multiplicative")
    {
        fields >> factor;
    }
    const bool isKnown = scheme == "equal" || scheme == "doubling" || scheme == "multiplicative";
    NS_ABORT_MSG_UNLESS(
        isKnown && !fields.fail() && fields.eof(),
        "layers: \""
            << text << "\" is not a plan such as equal:100:20kbps or multiplicative:25:12kbps:1.3");
    return scheme == "equal" ? ListEqualRates(count, DataRate(rate))
                             : ListGrowingRates(count, DataRate(rate), factor);
}

std::optional<std::string>
LayerPlan::FindFault(const std::vector<double>& rates)
{
    if (rates.empty())
    {
        return "there must be at least one layer";
    }
    if (rates.size() > MAX_LAYERS)
    {
        return "the header can number at most " + std::to_string(MAX_LAYERS) + " layers";
    }
    if (!(std::accumulate(rates.begin(), rates.end(), 0.0) <= MAX_TOTAL_RATE))
    {
        return "the layers add up to more than 100 Gb/s";
    }
    if (*std::min_element(rates.begin(), rates.end()) < 1)
    {
        return "every layer needs a rate of at least 1 bit/s";
    }
    return {};
}

uint32_t
LayerPlan::GetCount() const
{
    return m_rates->ofLayers.size();
}

const std::vector<double>&
LayerPlan::GetLayerRates() const
{
    return m_rates->ofLayers;
}

double
LayerPlan::GetRateAt(uint32_t level) const
{
    return level == 0 ? 0 : m_rates->ofLevels.at(level - 1);
}

uint32_t
LayerPlan::GetLevelWithin(double rate) const
{
    const std::vector<double>& levels = m_rates->ofLevels;
    return std::upper_bound(levels.begin(), levels.end(), rate) - levels.begin();
}

std::ostream&
operator<<(std::ostream& stream, const LayerPlan& plan)
{
    std::ostringstream text;
    text << "listed" << std::setprecision(17);
    for (const double rate : plan.GetLayerRates())
    {
        text << ':' << rate << "bps";
    }
    return stream << text.str();
}

std::istream&
operator>>(std::istream& stream, LayerPlan& plan)
{
    std::string text;
    stream >> text;
    plan = LayerPlan::Listed(LayerPlan::ReadRates(text));
    return stream;
}

} // namespace ns3::mcc
