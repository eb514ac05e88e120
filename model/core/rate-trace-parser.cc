// SPDX-License-Identifier: GPL-2.0-only

#include "rate-trace-parser.h"

#include "mcc-seconds.h"
#include "number-table.h"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <map>
#include <regex>
#include <set>

namespace ns3::mcc
{

namespace
{

constexpr double OPPORTUNITY_BITS = 8 * 1500;
constexpr double LONGEST_SECONDS = 1e7;
constexpr double LATEST_EPOCH_SECONDS = 1e11;
constexpr double FASTEST_RATE = 1e12;
constexpr double USUAL_LEAD_MS = 1000;

/** Not a Time, since ns-3 enters each of those in a tree until the simulation runs. */
int64_t
ToNanoseconds(double seconds)
{
    return std::llround(seconds * 1e9);
}

void
CheckTimes(const NumberTable& table, double perSecond)
{
    const std::vector<double>& times = table.columns[0];
    for (size_t row = 1; row < times.size(); ++row)
    {
        if (times[row] < times[row - 1])
        {
            table.Refuse(row, "its time is earlier than the one before");
        }
        if (times[row] - times[0] > LONGEST_SECONDS * perSecond)
        {
            table.Refuse(row, "its time is more than 10,000,000 s after the first");
        }
    }
}

/** A heading that names another unit would otherwise make a result wrong by a factor of 1,000. */
void
CheckHeadings(const NumberTable& table, DataRate unit)
{
    static const std::set<std::string>
        otherTimes{"ms", "msec", "millis", "milliseconds", "us", "ns", "min", "minutes"};
    static const std::map<std::string, uint64_t> prefixes{{"", 1},
                                                          {"k", 1000},
                                                          {"m", 1000000},
                                                          {"g", 1000000000}};
    const auto listWords = [&table](size_t column) {
        std::vector<std::string> words;
        return boost::split(words,
                            boost::to_lower_copy(table.headings[column]),
                            !boost::is_alpha());
    };
    for (const std::string& word : listWords(0))
    {
        if (otherTimes.count(word) > 0)
        {
            table.RefuseHeading(0, "says that the times are not seconds, which they must be");
        }
    }
    // A unit such as 8kbps converts on purpose.
    const bool isPlain = std::any_of(prefixes.begin(), prefixes.end(), [unit](const auto& prefix) {
        return prefix.second == unit.GetBitRate();
    });
    static const std::regex bytes(R"([Bb]ytes?|[kKMG]i?B(ps|/s|\b)|\bB(ps|/s))");
    if (isPlain && std::regex_search(table.headings[1], bytes))
    {
        table.RefuseHeading(1, "speaks of bytes; for kilobytes a second, the unit is 8kbps");
    }
    for (const std::string& word : listWords(1))
    {
        if (word == "time" || word == "seconds" || word == "timestamp")
        {
            table.RefuseHeading(1, "stands over the rates; the times must come first");
        }
        for (const auto& [prefix, scale] : prefixes)
        {
            if (isPlain && scale != unit.GetBitRate() &&
                (word == prefix + "bps" || word == prefix + "bit" || word == prefix + "bits" ||
                 word == prefix + "b"))
            {
                table.RefuseHeading(1, "names another unit than the one that was given");
            }
        }
    }
}

/** From the last line round to the first, in ms. Mahimahi takes the first line's time for that. */
double
FindLead(const std::vector<double>& times)
{
    double longest = USUAL_LEAD_MS;
    for (size_t row = 1; row < times.size(); ++row)
    {
        longest = std::max(longest, times[row] - times[row - 1]);
    }
    const double span = times.back() - times.front();
    const bool isCutOut = span > 0 && times.front() > longest;
    return isCutOut ? std::round(span / static_cast<double>(times.size() - 1)) : times.front();
}

/** Each line lets 1,500 bytes through within one millisecond. */
RateTrace
ReadOpportunities(const NumberTable& table)
{
    const std::vector<double>& times = table.columns[0];
    for (size_t row = 0; row < times.size(); ++row)
    {
        if (times[row] != std::floor(times[row]))
        {
            table.Refuse(row, "one column is Mahimahi's format, which has whole milliseconds");
        }
    }
    CheckTimes(table, 1000);
    const double period = times.back() - times.front() + FindLead(times);
    if (period == 0 || period > LONGEST_SECONDS * 2000)
    {
        table.Refuse(times.size() - 1, "the last time must be from 1 ms to 10,000,000 s");
    }
    // Those at the very end fall together with those at the beginning of the next round.
    const auto end = std::lower_bound(times.begin(), times.end(), times.front() + period);
    auto wrapped = times.end() - end;
    RateTrace trace;
    for (auto line = times.begin(); line != end;)
    {
        const auto next = std::find_if(line, end, [line](double time) { return time > *line; });
        const int64_t begin = ToNanoseconds((*line - times.front()) / 1000);
        trace.Extend(begin, 0);
        trace.Extend(begin + ToNanoseconds(0.001),
                     OPPORTUNITY_BITS *
                         static_cast<double>(next - line + std::exchange(wrapped, 0)));
        line = next;
    }
    trace.Extend(ToNanoseconds(period / 1000), 0);
    return trace;
}

/** Each rate holds until the next time, and the last for as long as the one before it. */
RateTrace
ReadSteps(const NumberTable& table, DataRate unit)
{
    const std::vector<double>& times = table.columns[0];
    if (table.headings.size() == 2)
    {
        CheckHeadings(table, unit);
    }
    if (times[0] > LATEST_EPOCH_SECONDS)
    {
        table.Refuse(0, "its time is too large to be in seconds");
    }
    CheckTimes(table, 1);
    RateTrace trace;
    int64_t step = ToNanoseconds(1);
    for (size_t row = 0; row < times.size(); ++row)
    {
        const double rate = table.columns[1][row] * static_cast<double>(unit.GetBitRate());
        if (rate > FASTEST_RATE)
        {
            table.Refuse(row, "its rate is above 1,000 Gb/s; is the unit right?");
        }
        const int64_t begin = trace.GetSamples().back().nanoseconds;
        const int64_t end =
            row + 1 < times.size() ? ToNanoseconds(times[row + 1] - times[0]) : begin + step;
        trace.Extend(end, rate * (static_cast<double>(end - begin) / 1e9));
        step = end > begin ? end - begin : step;
    }
    if (trace.GetSamples().back().bits < ToSeconds(trace.GetPeriod()))
    {
        throw std::invalid_argument("its mean rate is below 1 bit/s");
    }
    return trace;
}

} // namespace

RateTrace
ParseRateTrace(std::string_view text, DataRate unit)
{
    const NumberTable table(text);
    const size_t width = table.columns.size();
    const bool hasUnit = unit.GetBitRate() > 0;
    if (width > 2)
    {
        table.Refuse(
            0,
            "has " + std::to_string(width) +
                " columns; a trace has two, seconds and a rate, or one in Mahimahi's format");
    }
    if (hasUnit != (width == 2))
    {
        table.Refuse(0,
                     hasUnit ? "one column is Mahimahi's format, which takes no unit; rates need a "
                               "column of seconds before them"
                             : "its rate has no unit; give one, such as unit = \"Mbps\"");
    }
    return hasUnit ? ReadSteps(table, unit) : ReadOpportunities(table);
}

} // namespace ns3::mcc
