// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RECORD_PERIODS_H
#define MCC_RECORD_PERIODS_H

#include "ns3/mcc-record.h"
#include "ns3/mcc-seconds.h"

#include <algorithm>

namespace ns3::mcc
{

// A record counts in two kinds of period: the recorder's windows, and each whole second.

inline bool
Holds(const Window& window, Time time)
{
    return window.from <= time && time < window.to;
}

/** It ends before it begins if the two have nothing in common. */
inline Window
Intersect(const Window& one, const Window& other)
{
    return {Max(one.from, other.from), Min(one.to, other.to)};
}

inline Time
GetOverlap(const Window& one, const Window& other)
{
    return Max(Min(one.to, other.to) - Max(one.from, other.from), Time());
}

/** The first of @p spans, which are in order, that has not ended by @p time. */
inline auto
FindUnended(const std::vector<Window>& spans, Time time)
{
    return std::partition_point(spans.begin(), spans.end(), [time](const Window& span) {
        return span.to <= time;
    });
}

inline int64_t
GetSecond(Time time)
{
    return time.GetMilliSeconds() / 1000;
}

inline Window
GetSpanOf(int64_t second)
{
    return {MilliSeconds(1000 * second), MilliSeconds(1000 * (second + 1))};
}

/** The list grows as far as it must. */
template <typename Cell>
Cell&
GetCellOf(std::vector<Cell>& seconds, int64_t second)
{
    seconds.resize(std::max<size_t>(seconds.size(), second + 1));
    return seconds[second];
}

/** Tell @p post of each period's cell, and the seconds of @p span in it. @p ofSeconds may be null.
 */
template <typename Cell, typename Post>
void
SpreadOver(const Window& span,
           const std::vector<Window>& windows,
           std::vector<Cell>& ofWindows,
           std::vector<Cell>* ofSeconds,
           Post post)
{
    if (span.from >= span.to)
    {
        return;
    }
    for (size_t i = 0; i < windows.size(); ++i)
    {
        post(ofWindows[i], ToSeconds(GetOverlap(span, windows[i])));
    }
    for (int64_t i = GetSecond(span.from); ofSeconds && GetSpanOf(i).from < span.to; ++i)
    {
        post(GetCellOf(*ofSeconds, i), ToSeconds(GetOverlap(span, GetSpanOf(i))));
    }
}

} // namespace ns3::mcc

#endif // MCC_RECORD_PERIODS_H
