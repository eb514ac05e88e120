// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ATTRIBUTES_H
#define MCC_ATTRIBUTES_H

#include "ns3/flow-application.h"
#include "ns3/mcc-protocol.h"

#include <nlohmann/json.hpp>

namespace ns3::mcc::simulator
{

using Json = nlohmann::ordered_json;

/** The attributes of both ends that a run may set: name, type, default, range and help. */
Json DescribeAttributes(const Protocol& protocol);

/** The same for a queue disc, without those that its link sets. */
Json DescribeAttributes(TypeId queueDisc);

/** A protocol's attributes as they stand on @p application. Times are nanoseconds, and rates bit/s.
 */
Json ReadAttributes(const FlowApplication& application);

/** From a list of rates, or from a LayerPlan's text. They may have a fault. */
std::vector<double> ReadLayerRates(const Json& layers);

/** Null if @p protocol has no such attribute, or @p value is outside its range. */
Ptr<AttributeValue> ParseAttribute(const Protocol& protocol,
                                   const std::string& name,
                                   const Json& value);

} // namespace ns3::mcc::simulator

#endif // MCC_ATTRIBUTES_H
