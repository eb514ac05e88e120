// SPDX-License-Identifier: GPL-2.0-only

#include "run-links.h"

#include "ns3/mcc-named-stream.h"
#include "ns3/rate-trace-parser.h"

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

/** Of both directions together, at time 0. */
double
PickRoundTrip(const Json& link, double share)
{
    return Pick(link.at("forward").at("states").at(0).at("delay"), share) +
           Pick(link.at("reverse").at("states").at(0).at("delay"), share);
}

/** A limit is a number, or follows what was drawn. */
uint32_t
FindLimit(const Json& limit, DataRate rate, double roundTrip)
{
    if (limit.is_number())
    {
        return limit;
    }
    const double scale =
        limit.contains("round_trip") ? roundTrip / limit.at("round_trip").get<double>() : 1;
    const double packets =
        std::ceil(limit.at("per_bps").get<double>() *
                  limit.value("rate", static_cast<double>(rate.GetBitRate())) * scale);
    return static_cast<uint32_t>(std::clamp<double>(packets, limit.at("least"), UINT32_MAX));
}

Ptr<UniformRandomVariable>
MakeDraws(const std::string& purpose)
{
    const auto random = CreateObject<UniformRandomVariable>();
    random->SetStream(NamedStream("topology", purpose));
    return random;
}

} // namespace

Time
ToTime(const Json& nanoseconds)
{
    return NanoSeconds(nanoseconds.get<int64_t>());
}

RateTrace
ReadTrace(const Json& trace)
{
    return ParseRateTrace(trace.at("text").get_ref<const std::string&>(),
                          DataRate(trace.at("unit").get<uint64_t>()));
}

LinkReader::LinkReader(Json& run)
    : m_run(run)
{
    Json texts = run.contains("traces") ? std::move(run["traces"]) : Json();
    for (Json& trace : texts)
    {
        m_traces.push_back(std::make_shared<const RateTrace>(ReadTrace(trace)));
        trace = nullptr;
    }
    // Drawn for every link, so that a range on one leaves the others' draws as they were.
    const auto ranges = MakeDraws("ranges");
    const auto others = MakeDraws("delays and traces");
    while (m_shares.size() < run.at("wires").size())
    {
        m_shares.push_back({ranges->GetValue(),
                            ranges->GetValue(),
                            others->GetValue(),
                            others->GetValue(),
                            others->GetValue()});
    }
    FindRoundTrips();
}

DuplexLink
LinkReader::ReadNext()
{
    const Json& link = GetLink(m_next);
    // Routes are the same for all seeds.
    DuplexLink read{ReadDirection(link.at("forward")),
                    ReadDirection(link.at("reverse")),
                    NanoSeconds(std::llround(PickRoundTrip(link, 0.5)))};
    ++m_next;
    return read;
}

const Json&
LinkReader::GetDraws() const
{
    return m_draws;
}

const Json&
LinkReader::GetLink(size_t wire) const
{
    return m_run.at("links").at(m_run.at("wires").at(wire).at(2).get<size_t>());
}

// The paths of time 0 come first, and later ones count only for the links that those leave out.
void
LinkReader::FindRoundTrips()
{
    for (const Json& paths : m_run.value("sizing_paths", Json::array()))
    {
        std::map<size_t, double> longest;
        for (const Json& path : paths)
        {
            double roundTrip = 0;
            for (const size_t wire : path)
            {
                roundTrip += PickRoundTrip(GetLink(wire), m_shares.at(wire).delay);
            }
            for (const size_t wire : path)
            {
                longest[wire] = std::max(longest[wire], roundTrip);
            }
        }
        m_roundTrips.merge(longest);
    }
}

LinkDirection
LinkReader::ReadDirection(const Json& direction)
{
    const Shares& shares = m_shares.at(m_next);
    const size_t hop = m_draws.at("first_rates").size();
    std::vector<LinkDirection::Change> states;
    for (const Json& state : direction.at("states"))
    {
        states.push_back({ToTime(state.at("at")),
                          DataRate(std::llround(Pick(state.at("rate"), shares.rate))),
                          NanoSeconds(std::llround(Pick(state.at("delay"), shares.delay))),
                          Pick(state.at("loss"), shares.loss)});
    }
    const LinkDirection::Change& first = states.at(0); // that of time 0
    LinkDirection read{*first.rate,
                       *first.delay,
                       0,
                       direction.at("queue"),
                       direction.value("queue_attributes", std::map<std::string, std::string>()),
                       *first.loss,
                       {states.begin() + 1, states.end()}};
    if (const auto trace = direction.find("trace"); trace != direction.end())
    {
        const Json& files = trace->at("files");
        const size_t choice = static_cast<size_t>(shares.file * static_cast<double>(files.size()));
        read.trace = m_traces.at(files.at(choice));
        read.traceOffset = NanoSeconds(std::llround(Pick(trace->at("offset"), shares.offset)));
        read.rate = read.trace->GetMeanRate();
        for (LinkDirection::Change& change : read.changes)
        {
            change.rate.reset();
        }
        m_draws["drawn_traces"].push_back({hop, choice, read.traceOffset.GetNanoSeconds()});
    }
    const auto roundTrip = m_roundTrips.find(m_next);
    read.limit = FindLimit(direction.at("limit"),
                           read.FindFirstRate(),
                           roundTrip == m_roundTrips.end() ? 0 : roundTrip->second);
    read.lossBurst = direction.value("burst", 0.0);
    read.jitter = NanoSeconds(direction.value("jitter", int64_t{0}));
    read.reorder = direction.value("reorder", false);
    for (const Json& span : direction.value("down", Json::array()))
    {
        read.down.push_back(
            {ToTime(span.at(0)), span.at(1).is_null() ? Time::Max() : ToTime(span.at(1))});
    }
    m_draws["first_rates"].push_back(read.rate.GetBitRate());
    if (direction.at("states").at(0).at("delay").is_array())
    {
        m_draws["drawn_delays"].push_back({hop, read.delay.GetNanoSeconds()});
    }
    return read;
}

} // namespace ns3::mcc::simulator
