// SPDX-License-Identifier: GPL-2.0-only

#include "record-json.h"

#include <algorithm>

namespace ns3::mcc::simulator
{

namespace
{

const std::vector<std::pair<const char*, double Tally::*>> COUNTERS{
    {"sent_bytes", &Tally::sentBytes},
    {"received_bytes", &Tally::receivedBytes},
    {"received_packets", &Tally::receivedPackets},
    {"dropped_packets", &Tally::droppedPackets},
    {"delay_seconds", &Tally::delaySeconds},
    {"feedback_bytes", &Tally::feedbackBytes},
    {"control_bytes", &Tally::controlBytes},
    {"rtt_seconds", &Tally::rttSeconds},
    {"rtt_samples", &Tally::rttSamples},
    {"bandwidth_sum", &Tally::bandwidthSum},
    {"bandwidth_samples", &Tally::bandwidthSamples},
};

Json
ToColumns(const std::vector<Tally>& tallies)
{
    Json columns = Json::object();
    for (const auto& [name, counter] : COUNTERS)
    {
        std::vector<double> column;
        column.reserve(tallies.size());
        for (const Tally& tally : tallies)
        {
            column.push_back(tally.*counter);
        }
        if (std::any_of(column.begin(), column.end(), [](double value) { return value != 0; }))
        {
            columns[name] = column;
        }
    }
    return columns;
}

int64_t
GetNanoseconds(const Application& application, const std::string& attribute)
{
    TimeValue time;
    application.GetAttribute(attribute, time);
    return time.Get().GetNanoSeconds();
}

} // namespace

Json
ToJson(const Record& record)
{
    Json rates = Json::array();
    for (const RateChange& change : record.rates)
    {
        rates.push_back({change.at.GetNanoSeconds(), change.rate, change.level});
    }
    return {{"windows", ToColumns(record.windows)},
            {"seconds", ToColumns(record.seconds)},
            {"rates", std::move(rates)}};
}

Json
ToJson(const Recorder& recorder, Ptr<FlowApplication> application)
{
    Json record = ToJson(recorder.Get(application));
    record["start"] = GetNanoseconds(*application, "StartTime");
    if (const int64_t stop = GetNanoseconds(*application, "StopTime"); stop > 0)
    {
        record["stop"] = stop;
    }
    return record;
}

} // namespace ns3::mcc::simulator
