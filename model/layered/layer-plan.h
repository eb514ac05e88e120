// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LAYER_PLAN_H
#define MCC_LAYER_PLAN_H

#include "ns3/attribute-helper.h"
#include "ns3/data-rate.h"

#include <memory>
#include <optional>
#include <vector>

namespace ns3::mcc
{

/**
 * The rates of a session's cumulative layers, in bit/s on the wire. A receiver at level n holds
 * layers 0 to n - 1. A plan that cannot work stops the program with the cause.
 */
class LayerPlan
{
  public:
    static constexpr uint32_t MAX_LAYERS = 4095;
    static constexpr double MAX_TOTAL_RATE = 100e9;

    /** No layers: only a placeholder until a real plan is assigned. */
    LayerPlan() = default;

    static LayerPlan Equal(uint32_t count, DataRate rate);
    /** Each level has @p factor times the rate of the one below it. */
    static LayerPlan Multiplicative(uint32_t count, DataRate base, double factor);
    static LayerPlan Doubling(uint32_t count, DataRate base);
    /** Each layer's own rate. */
    static LayerPlan Listed(const std::vector<double>& rates);
    /** Each layer's own rate in a plan as operator>> reads it, for FindFault() to judge. */
    static std::vector<double> ReadRates(const std::string& text);
    /** Why Listed() would refuse @p rates. */
    static std::optional<std::string> FindFault(const std::vector<double>& rates);

    uint32_t GetCount() const;
    const std::vector<double>& GetLayerRates() const;
    /** The sum of the layers held at @p level; 0 at level 0. */
    double GetRateAt(uint32_t level) const;
    /** The highest level whose rate is at most @p rate; 0 if even the base layer's is more. */
    uint32_t GetLevelWithin(double rate) const;

  private:
    struct Rates
    {
        std::vector<double> ofLayers;
        std::vector<double> ofLevels;
    };

    std::shared_ptr<const Rates> m_rates{std::make_shared<Rates>()};
};

std::ostream& operator<<(std::ostream& stream, const LayerPlan& plan);
/** Reads "equal:100:20kbps", "doubling:7:32kbps", "multiplicative:25:12kbps:1.3" or
 * "listed:32kbps:64kbps". */
std::istream& operator>>(std::istream& stream, LayerPlan& plan);

ATTRIBUTE_HELPER_HEADER(LayerPlan);

} // namespace ns3::mcc

#endif // MCC_LAYER_PLAN_H
