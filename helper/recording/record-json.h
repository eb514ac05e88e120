// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RECORD_JSON_H
#define MCC_RECORD_JSON_H

#include "ns3/mcc-recorder.h"
#include "ns3/net-device-container.h"

#include <ostream>

namespace ns3::mcc
{

/** As a string of JSON, with spaces for control characters. */
std::string QuoteJson(std::string text);

/** A list of JSON, whose items @p describe writes. */
template <typename Items, typename Describe>
std::string
ListJson(const Items& items, Describe describe)
{
    std::string text;
    for (const auto& item : items)
    {
        text += (text.empty() ? "" : ",") + describe(item);
    }
    return '[' + text + ']';
}

/** The names of all that the recorder counts by itself, in JSON. */
std::string DescribeCounters();
/** The metrics that the ends of @p flow have declared, in JSON. */
std::string DescribeMetrics(const Flow& flow);

/**
 * Print an empty line for each percent of @p duration. Once nobody reads, the broken pipe ends the
 * run, and so does a clock that stands still.
 */
void ShowProgress(std::ostream& stream, Time duration);

/**
 * Write all counts in JSON, but for the closing brace. Like subjects form one table, in which each
 * counter is one list, left out if it stayed at 0. Hop n is what device n sends.
 */
void WriteCounts(std::ostream& stream,
                 const Recorder& recorder,
                 const std::vector<Flow>& flows,
                 const NetDeviceContainer& devices);

} // namespace ns3::mcc

#endif // MCC_RECORD_JSON_H
