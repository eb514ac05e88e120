// SPDX-License-Identifier: GPL-2.0-only

#include "record-json.h"

#include "clock-watchdog.h"
#include "packet-metrics.h"

#include <charconv>
#include <cmath>
#include <iomanip>

namespace ns3::mcc
{

namespace
{

constexpr std::array<std::pair<const char*, double Reception::*>, 4> RECEPTION_COUNTERS{{
    {"member_bytes", &Reception::memberBytes},
    {"member_feedback_bytes", &Reception::memberFeedbackBytes},
    {"second_half_bytes", &Reception::secondHalfBytes},
    {"last_quarter_bytes", &Reception::lastQuarterBytes},
}};

constexpr std::array<std::pair<const char*, double LinkKeeper::Counts::*>, 2> LINK_COUNTERS{{
    {"sent_bytes", &LinkKeeper::Counts::sentBytes},
    {"dropped_packets", &LinkKeeper::Counts::droppedPackets},
}};

template <typename Items, typename Get>
void
WriteNumbers(std::ostream& stream, const Items& items, Get get)
{
    std::string text = "[";
    for (const auto& item : items)
    {
        const auto number = get(item);
        if (std::isnan(number))
        {
            text += "null,";
            continue;
        }
        std::array<char, 32> digits{};
        text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr) += ',';
    }
    stream.write(text.data(), static_cast<std::streamsize>(text.size() - (items.empty() ? 0 : 1)))
        << ']';
}

template <typename Items, typename Get>
void
WriteColumn(std::ostream& stream, const char* name, const Items& items, Get get)
{
    WriteNumbers(stream << ",\"" << name << "\":", items, get);
}

template <typename Tallies, typename Counters>
void
WriteCounters(std::ostream& stream, const Tallies& tallies, const Counters& counters)
{
    stream << "{\"length\":" << tallies.size();
    for (const auto& [name, counter] : counters)
    {
        const auto get = std::mem_fn(counter);
        if (std::any_of(tallies.begin(), tallies.end(), get))
        {
            WriteColumn(stream, name, tallies, get);
        }
    }
    stream << '}';
}

void
WriteStays(std::ostream& stream, const std::vector<const Record*>& records)
{
    std::vector<size_t> owners;
    std::vector<std::reference_wrapper<const Stay>> stays;
    for (size_t i = 0; i < records.size(); ++i)
    {
        stays.insert(stays.end(), records[i]->stays.begin(), records[i]->stays.end());
        owners.resize(stays.size(), i);
    }
    WriteNumbers(stream << "{\"owner\":", owners, [](size_t owner) { return owner; });
    WriteColumn(stream, "window", stays, [](const Stay& s) { return s.window; });
    WriteColumn(stream, "level", stays, [](const Stay& s) { return s.level; });
    WriteColumn(stream, "rate", stays, [](const Stay& s) { return s.rate; });
    WriteColumn(stream, "first", stays, [](const Stay& s) { return s.first.GetNanoSeconds(); });
    WriteColumn(stream, "total", stays, [](const Stay& s) { return s.total.GetNanoSeconds(); });
    WriteColumn(stream, "late", stays, [](const Stay& s) {
        return s.inSecondHalf.GetNanoSeconds();
    });
    stream << '}';
}

void
WriteValues(std::ostream& stream, const std::string& name, const std::vector<double>& values)
{
    WriteNumbers(stream << QuoteJson(name) << ':', values, [](double value) { return value; });
}

/** One list for each metric that any of the records has: each record's windows in turn. */
void
WriteMetrics(std::ostream& stream, const std::vector<const Record*>& records)
{
    std::map<std::string, std::vector<double>> columns;
    for (size_t i = 0; i < records.size(); ++i)
    {
        for (const auto& [definition, windows, seconds] : records[i]->metrics)
        {
            std::vector<double>& column = columns[definition->name];
            column.resize(records.size() * windows.size(), NAN);
            std::copy(windows.begin(), windows.end(), &column[i * windows.size()]);
        }
    }
    stream << '{';
    const char* separator = "";
    for (const auto& [name, column] : columns)
    {
        WriteValues(stream << std::exchange(separator, ","), name, column);
    }
    stream << '}';
}

void
WriteSeries(std::ostream& stream, size_t owner, const Record& record)
{
    stream << "{\"owner\":" << owner;
    WriteCounters(stream << ",\"seconds\":", record.seconds, COUNTERS);
    WriteColumn(stream, "at", record.rates, [](const RateChange& c) {
        return c.at.GetNanoSeconds();
    });
    WriteColumn(stream, "rate", record.rates, [](const RateChange& c) { return c.rate; });
    WriteColumn(stream, "level", record.rates, [](const RateChange& c) { return c.level; });
    stream << ",\"metrics\":{";
    const char* separator = "";
    for (const auto& [definition, windows, seconds] : record.metrics)
    {
        WriteValues(stream << std::exchange(separator, ","), definition->name, seconds);
    }
    stream << "}}";
}

void
WriteFields(std::ostream& stream, const std::vector<const Record*>& records)
{
    std::vector<std::reference_wrapper<const Tally>> windows;
    for (const Record* record : records)
    {
        windows.insert(windows.end(), record->windows.begin(), record->windows.end());
    }
    stream << "\"records\":" << records.size();
    WriteCounters(stream << ",\"windows\":", windows, COUNTERS);
    WriteStays(stream << ",\"stays\":", records);
    stream << ",\"series\":[";
    const char* separator = "";
    for (size_t i = 0; i < records.size(); ++i)
    {
        if (records[i]->hasSeries)
        {
            WriteSeries(stream << std::exchange(separator, ","), i, *records[i]);
        }
    }
    stream << ']';
}

void
WriteReceptions(std::ostream& stream, const std::vector<const Record*>& records)
{
    std::vector<std::reference_wrapper<const Reception>> receptions;
    for (const Record* record : records)
    {
        receptions.insert(receptions.end(), record->receptions.begin(), record->receptions.end());
    }
    WriteCounters(stream, receptions, RECEPTION_COUNTERS);
}

void
WriteQuits(std::ostream& stream, const std::vector<const Record*>& records)
{
    stream << '[';
    const char* separator = "";
    for (size_t i = 0; i < records.size(); ++i)
    {
        if (!records[i]->quitReason.empty())
        {
            stream << std::exchange(separator, ",") << '[' << i << ','
                   << QuoteJson(records[i]->quitReason) << ']';
        }
    }
    stream << ']';
}

void
WriteVisits(std::ostream& stream, const std::vector<Ptr<FlowApplication>>& applications)
{
    std::vector<size_t> owners;
    std::vector<FlowVisit> visits;
    for (size_t i = 0; i < applications.size(); ++i)
    {
        const std::vector<FlowVisit> own = applications[i]->GetVisits();
        visits.insert(visits.end(), own.begin(), own.end());
        owners.resize(visits.size(), i);
    }
    WriteNumbers(stream << "{\"owner\":", owners, [](size_t owner) { return owner; });
    WriteColumn(stream, "from", visits, [](const FlowVisit& v) { return v.from.GetNanoSeconds(); });
    WriteColumn(stream, "to", visits, [](const FlowVisit& v) { return v.to.GetNanoSeconds(); });
    stream << '}';
}

void
WriteRecords(std::ostream& stream, const std::vector<const Record*>& records)
{
    WriteFields(stream << '{', records);
    stream << '}';
}

void
WriteRecords(std::ostream& stream,
             const Recorder& recorder,
             const std::vector<Ptr<FlowApplication>>& applications)
{
    std::vector<const Record*> records;
    records.reserve(applications.size());
    for (const auto& application : applications)
    {
        records.push_back(&recorder.Get(application));
    }
    WriteFields(stream << '{', records);
    WriteReceptions(stream << ",\"receptions\":", records);
    WriteQuits(stream << ",\"quits\":", records);
    WriteMetrics(stream << ",\"metrics\":", records);
    WriteVisits(stream << ",\"visits\":", applications);
    stream << '}';
}

void
WriteContent(std::ostream& stream, const Flow& flow, const ContentOutline& content)
{
    if (content.fileSize == 0)
    {
        stream << R"({"kind":"video","buffer":)" << content.buffer.GetNanoSeconds()
               << R"(,"top_rate":)" << std::llround(content.topRate) << '}';
        return;
    }
    stream << R"({"kind":"file","size":)" << content.fileSize;
    WriteColumn(stream, "completions", flow.receivers, [](const Ptr<FlowReceiver>& receiver) {
        return receiver->GetFileCompletion().GetNanoSeconds();
    });
    stream << '}';
}

template <typename Items, typename Name>
std::string
ListNames(const Items& items, Name name)
{
    return ListJson(items, [name](const auto& item) { return QuoteJson(name(item)); });
}

void
ShowSteps(std::ostream& stream, Time step, int steps)
{
    if (steps > 0)
    {
        // In some context, since an event without one waits for every leaf to catch up.
        Simulator::ScheduleWithContext(0, step, [&stream, step, steps] {
            stream << '\n' << std::flush;
            ShowSteps(stream, step, steps - 1);
        });
    }
}

} // namespace

std::string
QuoteJson(std::string text)
{
    std::replace_if(
        text.begin(),
        text.end(),
        [](unsigned char letter) { return letter < ' '; },
        ' ');
    std::ostringstream quoted;
    quoted << std::quoted(text);
    return quoted.str();
}

std::string
DescribeCounters()
{
    const auto nameCounter = [](const auto& counter) { return counter.first; };
    return R"({"tally":)" + ListNames(COUNTERS, nameCounter) + R"(,"reception":)" +
           ListNames(RECEPTION_COUNTERS, nameCounter) + R"(,"metric":)" +
           ListNames(ListRecordersMetrics(), [](const auto* metric) { return metric->name; }) + '}';
}

std::string
DescribeMetrics(const Flow& flow)
{
    std::map<std::string, const MetricDefinition*> metrics;
    const auto note = [&metrics](const FlowApplication& end) {
        for (const MetricDefinition* metric : end.GetMetrics())
        {
            metrics[metric->name] = metric;
        }
    };
    note(*flow.sender);
    for (const auto& receiver : flow.receivers)
    {
        note(*receiver);
    }
    return ListJson(metrics, [](const auto& named) {
        const MetricDefinition& metric = *named.second;
        return R"({"name":)" + QuoteJson(metric.name) + R"(,"label":)" + QuoteJson(metric.label) +
               R"(,"unit":)" + QuoteJson(metric.unit) + R"(,"statistic":)" +
               QuoteJson(metric.GetStatisticName()) + '}';
    });
}

void
ShowProgress(std::ostream& stream, Time duration)
{
    WatchClock();
    ShowSteps(stream, duration / 100, 99);
}

void
WriteCounts(std::ostream& stream,
            const Recorder& recorder,
            const std::vector<Flow>& flows,
            const NetDeviceContainer& devices)
{
    std::vector<LinkKeeper::Counts> hops;
    for (auto device = devices.Begin(); device != devices.End(); ++device)
    {
        const auto windows = recorder.m_paths.FindLink(PeekPointer(*device))->Get();
        hops.insert(hops.end(), windows.begin(), windows.end());
    }
    stream << "{\"packet_hops\":" << recorder.GetPacketHops()
           << ",\"counters\":" << DescribeCounters();
    WriteRecords(stream << ",\"network\":", {&recorder.GetNetwork()});
    stream << R"(,"hops":{"records":)" << devices.GetN();
    WriteCounters(stream << ",\"windows\":", hops, LINK_COUNTERS);
    WriteStays(stream << ",\"stays\":", {});
    stream << R"(,"series":[]})";
    stream << ",\"flows\":[";
    for (const Flow& flow : flows)
    {
        stream << (&flow == flows.data() ? "{" : ",{");
        stream << "\"metrics\":" << DescribeMetrics(flow);
        WriteRecords(stream << ",\"sender\":", recorder, {flow.sender});
        WriteRecords(stream << ",\"receivers\":",
                     recorder,
                     {flow.receivers.begin(), flow.receivers.end()});
        if (const ContentSource* const source = ContentSource::Of(*flow.sender))
        {
            WriteContent(stream << ",\"content\":", flow, source->outline);
        }
        stream << '}';
    }
    stream << ']';
}

} // namespace ns3::mcc
