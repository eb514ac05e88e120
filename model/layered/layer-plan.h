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
 * @ingroup mcc
 * The rates of a session's cumulative layers, in bit/s on the wire. A receiver at level n holds
 * layers 0 to n - 1. A plan that cannot work stops the program with the cause.
 */
class LayerPlan
{
  public:
    static constexpr uint32_t MAX_LAYERS = 4095;    //!< as many as a header can number
    static constexpr double MAX_TOTAL_RATE = 100e9; //!< of all layers together, in bit/s

    /** No layers: only a placeholder until a real plan is assigned. */
    LayerPlan() = default;

    /**
     * @param count the number of layers
     * @param rate the rate of each
     * @return a plan of equal layers
     */
    static LayerPlan Equal(uint32_t count, DataRate rate);
    /**
     * @param count the number of layers
     * @param base the base layer's rate
     * @param factor each level's rate over that of the level below; above 1
     * @return a plan whose levels grow by that factor
     */
    static LayerPlan Multiplicative(uint32_t count, DataRate base, double factor);
    /**
     * @param count the number of layers
     * @param base the base layer's rate
     * @return a plan in which each level has twice the rate of the one below
     */
    static LayerPlan Doubling(uint32_t count, DataRate base);
    /**
     * @param rates each layer's own rate in bit/s, from the base layer up
     * @return the plan of those layers
     */
    static LayerPlan Listed(const std::vector<double>& rates);
    /**
     * @param text a plan as operator>> reads it
     * @return each layer's own rate in bit/s, for FindFault() to judge
     */
    static std::vector<double> ReadRates(const std::string& text);
    /**
     * @param rates each layer's own rate in bit/s
     * @return why Listed() would refuse them, if it would
     */
    static std::optional<std::string> FindFault(const std::vector<double>& rates);

    /** @return the number of layers, which is also the top level */
    uint32_t GetCount() const;
    /** @return each layer's own rate in bit/s, from the base layer up */
    const std::vector<double>& GetLayerRates() const;
    /**
     * @param level a level, from 0 to GetCount()
     * @return the sum of the layers held there, in bit/s; 0 at level 0
     */
    double GetRateAt(uint32_t level) const;
    /**
     * @param rate a rate in bit/s
     * @return the highest level whose rate is at most that; 0 if even the base layer's is more
     */
    uint32_t GetLevelWithin(double rate) const;

  private:
    struct Rates
    {
        std::vector<double> ofLayers;
        std::vector<double> ofLevels;
    };

    std::shared_ptr<const Rates> m_rates{std::make_shared<Rates>()};
};

/**
 * @param stream where to write
 * @param plan it is written in the form "listed:...", which reads back exactly
 * @return that stream
 */
std::ostream& operator<<(std::ostream& stream, const LayerPlan& plan);
/**
 * @param stream has a plan such as "equal:100:20kbps", "doubling:7:32kbps",
 *        "multiplicative:25:12kbps:1.3" or "listed:32kbps:64kbps"
 * @param plan becomes that plan
 * @return that stream
 */
std::istream& operator>>(std::istream& stream, LayerPlan& plan);

ATTRIBUTE_HELPER_HEADER(LayerPlan);

} // namespace ns3::mcc

#endif // MCC_LAYER_PLAN_H
