// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LAYERED_SESSION_H
#define MCC_LAYERED_SESSION_H

#include "layer-plan.h"

#include "ns3/type-id.h"

#include <string>

namespace ns3::mcc
{

/**
 * @ingroup mcc
 * What both ends of a layered session know of it. A protocol offers these as attributes, with its
 * own defaults, on each end that does not learn them from packets.
 */
struct LayeredSession
{
    LayerPlan layers;        //!< the rates of the layers
    uint32_t bunchLength{1}; //!< the packets of a layer that go back to back

    /**
     * Add the attribute Layers.
     * @param type a sender's or a receiver's TypeId
     * @param defaultPlan a LayerPlan as text, such as "equal:100:20kbps"
     * @return that TypeId
     */
    static TypeId WithLayers(TypeId type, const std::string& defaultPlan);
    /**
     * Add the attribute BunchLength, which defaults to pairs.
     * @param type a sender's or a receiver's TypeId
     * @return that TypeId
     */
    static TypeId WithBunchLength(TypeId type);
};

} // namespace ns3::mcc

#endif // MCC_LAYERED_SESSION_H
