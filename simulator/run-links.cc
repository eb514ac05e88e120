// SPDX-License-Identifier: GPL-2.0-only

#include "run-links.h"

#include "ns3/mcc-named-stream.h"

#include <cmath>

namespace ns3::mcc::simulator
{

namespace
{

/** @p value is a number, or a range of which @p share picks a point. */
double
Pick(const Json& value, double share)
{
    if (value.is_number())
    {
        return value;
    }
    return value.at(0).get<double>() +
           share * (value.at(1).get<double>() - value.at(0).get<double>());
}

/** A limit is a number, or follows a drawn rate. */
uint32_t
FindLimit(const Json& limit, DataRate rate)
{
    if (limit.is_number())
    {
        return limit;
    }
    const double packets =
        std::ceil(limit.at("per_bps").get<double>() * static_cast<double>(rate.GetBitRate()));
    return static_cast<uint32_t>(std::clamp<double>(packets, limit.at("least"), UINT32_MAX));
}

LinkDirection
ReadDirection(const Json& direction, double rateShare, double lossShare)
{
    std::vector<LinkDirection::Change> states;
    for (const Json& state : direction.at("states"))
    {
        states.push_back({ToTime(state.at("at")),
                          DataRate(std::llround(Pick(state.at("rate"), rateShare))),
                          ToTime(state.at("delay")),
                          Pick(state.at("loss"), lossShare)});
    }
    const LinkDirection::Change& first = states.at(0); // that of time 0
    return {*first.rate,
            *first.delay,
            FindLimit(direction.at("limit"), *first.rate),
            direction.at("queue"),
            direction.value("queue_attributes", std::map<std::string, std::string>()),
            *first.loss,
            {states.begin() + 1, states.end()}};
}

} // namespace

Time
ToTime(const Json& nanoseconds)
{
    return NanoSeconds(nanoseconds.get<int64_t>());
}

LinkReader::LinkReader()
{
    m_random->SetStream(NamedStream("topology", "ranges"));
}

DuplexLink
LinkReader::Read(const Json& link)
{
    // Drawn for every link, so that a range on one leaves the others' draws as they were.
    const double rateShare = m_random->GetValue();
    const double lossShare = m_random->GetValue();
    return {ReadDirection(link.at("forward"), rateShare, lossShare),
            ReadDirection(link.at("reverse"), rateShare, lossShare)};
}

} // namespace ns3::mcc::simulator
