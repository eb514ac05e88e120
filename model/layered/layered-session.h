// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LAYERED_SESSION_H
#define MCC_LAYERED_SESSION_H

#include "layer-plan.h"

#include "ns3/type-id.h"

namespace ns3::mcc
{

/**
 * What both ends of a layered session know of it. A protocol offers these as attributes, with its
 * own defaults, on each end that does not learn them from packets.
 */
struct LayeredSession
{
    LayerPlan layers;
    uint32_t bunchLength{1};

    /** Add the attribute Layers to @p type. */
    static TypeId WithLayers(TypeId type, const std::string& defaultPlan);
    /** Add the attribute BunchLength to @p type. It defaults to pairs. */
    static TypeId WithBunchLength(TypeId type);
};

} // namespace ns3::mcc

#endif // MCC_LAYERED_SESSION_H
