// SPDX-License-Identifier: GPL-2.0-only

#include "record-keeper.h"

#include "ns3/mcc-seconds.h"

#include <algorithm>
#include <utility>

namespace ns3::mcc
{

namespace
{

/** Delays are posted in batches, so that a packet does not touch each window's histogram. */
constexpr size_t DELAY_BATCH = 64;

bool
Holds(const Window& window, Time time)
{
    return window.from <= time && time < window.to;
}

/** The beginning of the last of so many equal @p parts. */
Time
GetLastPart(const Window& window, int64_t parts)
{
    return window.to - (window.to - window.from) / parts;
}

int64_t
GetSecond(Time time)
{
    return time.GetMilliSeconds() / 1000;
}

Time
GetStartOf(int64_t second)
{
    return MilliSeconds(1000 * second);
}

void
Add(Tally& sum, const Tally& part)
{
    for (const auto& counter : COUNTERS)
    {
        sum.*counter.second += part.*counter.second;
    }
}

} // namespace

RecordKeeper::RecordKeeper(const std::vector<Window>& windows, bool hasSeries)
    : m_windows(windows),
      m_record{std::vector<Tally>(windows.size()), {}, hasSeries}
{
}

void
RecordKeeper::FollowReceiver(std::function<Window()> findMembership)
{
    m_findMembership = std::move(findMembership);
    m_record.receptions.resize(m_windows.size());
    m_delays.resize(m_windows.size());
}

void
RecordKeeper::CountReceived(uint32_t bytes, Time delay)
{
    const double seconds = ToSeconds(delay);
    Tally& tally = Now();
    tally.receivedBytes += bytes;
    ++tally.receivedPackets;
    tally.delaySeconds += seconds;
    m_pendingDelays.push_back(static_cast<float>(seconds));
    if (m_pendingDelays.size() == DELAY_BATCH)
    {
        PostDelays();
    }
}

void
RecordKeeper::SetQuitReason(const std::string& reason)
{
    m_record.quitReason = reason;
}

void
RecordKeeper::SetLevel(uint32_t level)
{
    m_nextLevel = level;
}

void
RecordKeeper::SetRate(double rate)
{
    PostStay();
    m_held = {Simulator::Now(), rate, m_nextLevel};
    if (m_record.hasSeries)
    {
        m_record.rates.push_back(m_held);
    }
}

void
RecordKeeper::RepresentUntil(Time end)
{
    PostRole();
    m_roleEnd = end;
}

const Record&
RecordKeeper::Get()
{
    PostTally();
    PostStay();
    PostRole();
    for (size_t i = 0; i < m_delays.size(); ++i)
    {
        m_record.receptions[i].delayP95Seconds = m_delays[i].FindPercentile(95);
    }
    return m_record;
}

void
RecordKeeper::Advance()
{
    PostTally();
    const Time now = Simulator::Now();
    if (GetSecond(now) != GetSecond(m_pendingAt))
    {
        m_postedBytes = 0;
    }
    m_pendingAt = now;
    m_boundary = GetStartOf(GetSecond(now) + 1);
    for (size_t i = 0; i < m_windows.size(); ++i)
    {
        const Window member = FindMembership(i);
        for (const Time& edge : {m_windows[i].from,
                                 member.from,
                                 GetLastPart(member, 2),
                                 GetLastPart(m_windows[i], 4),
                                 member.to,
                                 m_windows[i].to})
        {
            m_boundary = edge > now ? Min(m_boundary, edge) : m_boundary;
        }
    }
}

Window
RecordKeeper::FindMembership(size_t window) const
{
    const Window member = m_findMembership ? m_findMembership() : Window{Time(), Time::Max()};
    return {Max(member.from, m_windows[window].from), Min(member.to, m_windows[window].to)};
}

void
RecordKeeper::PostTally()
{
    PostDelays();
    const Tally tally = std::exchange(m_pending, {});
    const int64_t second = GetSecond(m_pendingAt);
    const double before = std::exchange(m_postedBytes, m_postedBytes + tally.receivedBytes);
    for (size_t i = 0; i < m_windows.size(); ++i)
    {
        if (!Holds(m_windows[i], m_pendingAt))
        {
            continue;
        }
        Tally& sum = m_record.windows[i];
        Add(sum, tally);
        const Window member = FindMembership(i);
        if (m_findMembership && Holds(member, m_pendingAt))
        {
            Reception& reception = m_record.receptions[i];
            const auto countFrom = [&](Time begin) {
                return m_pendingAt >= begin ? tally.receivedBytes : 0;
            };
            reception.memberBytes += tally.receivedBytes;
            reception.memberFeedbackBytes += tally.feedbackBytes;
            reception.secondHalfBytes += countFrom(GetLastPart(member, 2));
            reception.lastQuarterBytes += countFrom(GetLastPart(m_windows[i], 4));
        }
        if (member.from <= GetStartOf(second) && GetStartOf(second + 1) <= member.to)
        {
            sum.wholeSecondBytes += tally.receivedBytes;
            sum.wholeSecondSquares += m_postedBytes * m_postedBytes - before * before;
        }
    }
    if (m_record.hasSeries)
    {
        Add(GetTallyOf(second), tally);
    }
}

void
RecordKeeper::PostDelays()
{
    for (size_t i = 0; i < m_delays.size(); ++i)
    {
        if (Holds(m_windows[i], m_pendingAt))
        {
            m_delays[i].Add(m_pendingDelays);
        }
    }
    m_pendingDelays.clear();
}

void
RecordKeeper::PostRole()
{
    const Time begin = std::exchange(m_roleFrom, Simulator::Now());
    const Time end = Min(Simulator::Now(), m_roleEnd);
    if (begin >= end)
    {
        return;
    }
    const auto post = [&](Tally& tally, Time from, Time to) {
        tally.representativeSeconds += ToSeconds(Max(Min(end, to) - Max(begin, from), Time()));
    };
    for (size_t i = 0; i < m_windows.size(); ++i)
    {
        post(m_record.windows[i], m_windows[i].from, m_windows[i].to);
    }
    for (int64_t second = GetSecond(begin); m_record.hasSeries && GetStartOf(second) < end;
         ++second)
    {
        post(GetTallyOf(second), GetStartOf(second), GetStartOf(second + 1));
    }
}

Tally&
RecordKeeper::GetTallyOf(int64_t second)
{
    m_record.seconds.resize(std::max<size_t>(m_record.seconds.size(), second + 1));
    return m_record.seconds[second];
}

void
RecordKeeper::PostStay()
{
    const Time now = Simulator::Now();
    const Time since = std::exchange(m_held.at, now);
    for (size_t i = 0; i < m_windows.size() && m_held.level > 0; ++i)
    {
        const Time begin = Max(since, m_windows[i].from);
        const Time end = Min(now, m_windows[i].to);
        if (begin >= end)
        {
            continue;
        }
        auto& stays = m_record.stays;
        auto stay = std::find_if(stays.begin(), stays.end(), [&](const Stay& other) {
            return other.window == i && other.level == m_held.level && other.rate == m_held.rate;
        });
        if (stay == stays.end())
        {
            stay = stays.insert(stay, {i, m_held.level, m_held.rate, begin});
        }
        const Window member = FindMembership(i);
        stay->total += end - begin;
        stay->inSecondHalf += Max(Min(end, member.to) - Max(begin, GetLastPart(member, 2)), Time());
    }
}

} // namespace ns3::mcc
