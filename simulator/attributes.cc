// SPDX-License-Identifier: GPL-2.0-only

#include "attributes.h"

#include "ns3/boolean.h"
#include "ns3/data-rate.h"
#include "ns3/double.h"
#include "ns3/layer-plan.h"
#include "ns3/queue-disc.h"
#include "ns3/rate-steps.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <set>

namespace ns3::mcc::simulator
{

namespace
{

using Attribute = TypeId::AttributeInformation;

std::vector<Attribute>
ListAttributes(TypeId type)
{
    static const std::set<std::string> SET_BY_HELPER{"Destination",
                                                     "Source",
                                                     "Group",
                                                     "MaxSize",
                                                     "LinkBandwidth",
                                                     "LinkDelay"};
    std::vector<Attribute> attributes;
    for (; type != FlowApplication::GetTypeId() && type != QueueDisc::GetTypeId();
         type = type.GetParent())
    {
        for (size_t i = 0; i < type.GetAttributeN(); ++i)
        {
            if (SET_BY_HELPER.count(type.GetAttribute(i).name) == 0)
            {
                attributes.push_back(type.GetAttribute(i));
            }
        }
    }
    return attributes;
}

template <typename Value>
const Value*
As(const AttributeValue& value)
{
    return dynamic_cast<const Value*>(&value);
}

std::string
GetTypeName(const AttributeValue& sample)
{
    if (As<TimeValue>(sample) != nullptr)
    {
        return "time";
    }
    if (As<DataRateValue>(sample) != nullptr)
    {
        return "rate";
    }
    if (As<UintegerValue>(sample) != nullptr)
    {
        return "count";
    }
    if (As<DoubleValue>(sample) != nullptr)
    {
        return "number";
    }
    if (As<BooleanValue>(sample) != nullptr)
    {
        return "switch";
    }
    if (As<LayerPlanValue>(sample) != nullptr)
    {
        return "layers";
    }
    if (As<RateStepsValue>(sample) != nullptr)
    {
        return "steps";
    }
    return "text";
}

// ns-3's own text form rounds to six digits, and differs between releases.
Json
ToJson(const AttributeValue& value, const Attribute& attribute)
{
    if (const auto* time = As<TimeValue>(value))
    {
        return time->Get().GetNanoSeconds();
    }
    if (const auto* rate = As<DataRateValue>(value))
    {
        return rate->Get().GetBitRate();
    }
    if (const auto* count = As<UintegerValue>(value))
    {
        return count->Get();
    }
    if (const auto* number = As<DoubleValue>(value))
    {
        return number->Get();
    }
    if (const auto* flag = As<BooleanValue>(value))
    {
        return flag->Get();
    }
    if (const auto* layers = As<LayerPlanValue>(value))
    {
        return layers->Get().GetLayerRates();
    }
    if (const auto* rate = As<RateStepsValue>(value))
    {
        Json steps = Json::array();
        for (const auto& [from, step] : rate->Get().steps)
        {
            steps.push_back({from.GetNanoSeconds(), step.GetBitRate()});
        }
        return steps;
    }
    return value.SerializeToString(attribute.checker);
}

Ptr<AttributeValue>
FromJson(const Json& value, const std::string& type)
{
    if (type == "time")
    {
        return Create<TimeValue>(NanoSeconds(value.get<int64_t>()));
    }
    if (type == "rate")
    {
        return Create<DataRateValue>(DataRate(value.get<uint64_t>()));
    }
    if (type == "count")
    {
        return Create<UintegerValue>(value.get<uint64_t>());
    }
    if (type == "number")
    {
        return Create<DoubleValue>(value.get<double>());
    }
    if (type == "switch")
    {
        return Create<BooleanValue>(value.get<bool>());
    }
    if (type == "layers")
    {
        return Create<LayerPlanValue>(LayerPlan::Listed(ReadLayerRates(value)));
    }
    if (type == "steps")
    {
        RateSteps rate;
        for (const auto& [from, step] : value.get<std::vector<std::pair<int64_t, uint64_t>>>())
        {
            rate.steps[NanoSeconds(from)] = DataRate(step);
        }
        return Create<RateStepsValue>(rate);
    }
    return Create<StringValue>(value.get<std::string>());
}

Json
Describe(const Attribute& attribute, const AttributeValue& initial)
{
    const bool hasRange = attribute.checker->HasUnderlyingTypeInformation();
    return {{"type", GetTypeName(initial)},
            {"default", ToJson(initial, attribute)},
            {"range", hasRange ? attribute.checker->GetUnderlyingTypeInformation() : ""},
            {"help", attribute.help}};
}

} // namespace

Json
DescribeAttributes(TypeId queueDisc)
{
    Json described = Json::object();
    for (const Attribute& attribute : ListAttributes(queueDisc))
    {
        if (const auto initial = attribute.checker->CreateValidValue(*attribute.initialValue))
        {
            described[attribute.name] = Describe(attribute, *initial);
        }
    }
    return described;
}

Json
DescribeAttributes(const Protocol& protocol)
{
    Json described = Json::object();
    for (const TypeId& end : {protocol.sender, protocol.receiver})
    {
        for (const Attribute& attribute : ListAttributes(end))
        {
            const auto preset = protocol.presets.find(attribute.name);
            const auto initial =
                preset == protocol.presets.end()
                    ? attribute.checker->CreateValidValue(*attribute.initialValue)
                    : attribute.checker->CreateValidValue(StringValue(preset->second));
            described[attribute.name] = Describe(attribute, *initial);
        }
    }
    return described;
}

Json
ReadAttributes(const FlowApplication& application)
{
    Json values = Json::object();
    for (const Attribute& attribute : ListAttributes(application.GetInstanceTypeId()))
    {
        const Ptr<AttributeValue> value = attribute.checker->Create();
        application.GetAttribute(attribute.name, *value);
        values[attribute.name] = ToJson(*value, attribute);
    }
    return values;
}

std::vector<double>
ReadLayerRates(const Json& layers)
{
    return layers.is_string() ? LayerPlan::ReadRates(layers.get<std::string>())
                              : layers.get<std::vector<double>>();
}

Ptr<AttributeValue>
ParseAttribute(const Protocol& protocol, const std::string& name, const Json& value)
{
    Attribute attribute;
    if (!protocol.sender.LookupAttributeByName(name, &attribute) &&
        !protocol.receiver.LookupAttributeByName(name, &attribute))
    {
        return nullptr;
    }
    return attribute.checker->CreateValidValue(
        *FromJson(value, GetTypeName(*attribute.checker->Create())));
}

} // namespace ns3::mcc::simulator
