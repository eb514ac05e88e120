// SPDX-License-Identifier: GPL-2.0-only

#include "layered-session.h"

#include "ns3/object-base.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

namespace ns3::mcc
{

TypeId
LayeredSession::WithLayers(TypeId type, const std::string& defaultPlan)
{
    return type.AddAttribute("Layers",
                             "The rates of the layers.",
                             StringValue(defaultPlan),
                             MakeLayerPlanAccessor(&LayeredSession::layers),
                             MakeLayerPlanChecker());
}

TypeId
LayeredSession::WithBunchLength(TypeId type)
{
    return type.AddAttribute("BunchLength",
                             "Packets that are sent back to back to measure the path.",
                             UintegerValue(2),
                             MakeUintegerAccessor(&LayeredSession::bunchLength),
                             MakeUintegerChecker<uint32_t>(2, UINT16_MAX));
}

} // namespace ns3::mcc
