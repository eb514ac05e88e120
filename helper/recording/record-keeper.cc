// SPDX-License-Identifier: GPL-2.0-only

#include "record-keeper.h"

#include "record-periods.h"

#include "ns3/abort.h"
#include "ns3/footprint.h"

#include <algorithm>
#include <utility>

namespace ns3::mcc
{

namespace
{

constexpr size_t MOST_PENDING_VALUES = 32;

/** The beginning of the last of so many equal @p parts. */
Time
GetLastPart(const Window& window, int64_t parts)
{
    return window.to - (window.to - window.from) / parts;
}

/** Of the part of a visit that lies in a window. */
Window
GetSecondHalf(const Window& visit, const Window& window)
{
    const Window part = Intersect(visit, window);
    return {GetLastPart(part, 2), part.to};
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
RecordKeeper::FollowReceiver()
{
    m_record.receptions.resize(m_windows.size());
    for (const PacketMetric& metric : PACKET_METRICS)
    {
        Declare(metric.definition);
    }
}

void
RecordKeeper::SetMembership(std::vector<Window> spans)
{
    m_membership = std::move(spans);
    m_boundary = Min(m_boundary, Simulator::Now());
}

void
RecordKeeper::CountReceived(uint32_t bytes, Time delay)
{
    Footprint::Note(m_pendingFrom, m_pending.bandwidthSamples);
    Footprint::NoteBytes(m_pendingValues[0].data(), m_pendingValues[0].capacity() * sizeof(float));
    Tally& tally = Now();
    tally.receivedBytes += bytes;
    ++tally.receivedPackets;
    tally.delaySeconds += ToSeconds(delay);
    for (size_t i = 0; i < PACKET_METRICS.size(); ++i)
    {
        m_pendingValues[i].push_back(static_cast<float>(PACKET_METRICS[i].measure(bytes, delay)));
    }
    if (m_pendingValues.front().size() == MOST_PENDING_VALUES)
    {
        PostPacketValues();
    }
}

MetricMeter&
RecordKeeper::Declare(const MetricDefinition& metric)
{
    for (MetricMeter& meter : m_meters)
    {
        if (&meter.GetDefinition() == &metric)
        {
            return meter;
        }
    }
    for (const MetricDefinition* taken : ListRecordersMetrics())
    {
        NS_ABORT_MSG_IF(taken != &metric && taken->name == metric.name,
                        "mcc has a metric named " << metric.name << " already");
    }
    return m_meters.emplace_back(metric, m_windows, m_membership, m_record.hasSeries);
}

void
RecordKeeper::Measure(const MetricDefinition& metric, double value)
{
    // What comes as a visit ends, such as from OnStop(), belongs to its last moment.
    const Time now = Simulator::Now();
    const Time before = now - TimeStep(1);
    const Time at = m_visitBegin != now && FindMembership(before).to == now ? before : now;
    MetricMeter& meter = Declare(metric);
    if (Holds(FindMembership(at), at) || metric.statistic == MetricStatistic::TIME_MEAN)
    {
        meter.Add(at, value);
    }
}

void
RecordKeeper::BeginVisit()
{
    m_visitBegin = Simulator::Now();
    m_record.quitReason.clear();
}

void
RecordKeeper::EndVisit()
{
    m_roleEnd = Min(m_roleEnd, Simulator::Now());
    for (MetricMeter& meter : m_meters)
    {
        meter.Release();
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
RecordKeeper::SetRole(bool isRepresentative)
{
    PostRole();
    // Once either end has stopped, no packet will tell the receiver that its role is over.
    m_roleEnd = isRepresentative ? FindMembership(Simulator::Now()).to : Time();
}

const Record&
RecordKeeper::Get()
{
    PostTally();
    PostStay();
    PostRole();
    m_record.metrics.clear();
    for (MetricMeter& meter : m_meters)
    {
        m_record.metrics.push_back(meter.Get());
    }
    return m_record;
}

void
RecordKeeper::Advance()
{
    PostTally();
    const Time now = Simulator::Now();
    if (GetSecond(now) != GetSecond(m_pendingFrom))
    {
        m_postedBytes = 0;
    }
    m_pendingFrom = now;
    m_boundary = GetSpanOf(GetSecond(now)).to;
    const auto stopAt = [&](Time edge) {
        m_boundary = edge > now ? Min(m_boundary, edge) : m_boundary;
    };
    const Window member = FindMembership(now);
    stopAt(member.from);
    stopAt(member.to);
    for (const Window& window : m_windows)
    {
        stopAt(window.from);
        stopAt(GetSecondHalf(member, window).from);
        stopAt(GetLastPart(window, 4));
        stopAt(window.to);
    }
}

Window
RecordKeeper::FindMembership(Time time) const
{
    const auto span = FindUnended(m_membership, time);
    return span == m_membership.end() ? Window{} : Window{span->from, span->to};
}

void
RecordKeeper::PostTally()
{
    PostPacketValues();
    const Tally tally = std::exchange(m_pending, {});
    const Window second = GetSpanOf(GetSecond(m_pendingFrom));
    const Window member = FindMembership(m_pendingFrom);
    const double before = std::exchange(m_postedBytes, m_postedBytes + tally.receivedBytes);
    for (size_t i = 0; i < m_windows.size(); ++i)
    {
        const Window& window = m_windows[i];
        if (!Holds(window, m_pendingFrom))
        {
            continue;
        }
        Tally& sum = m_record.windows[i];
        Add(sum, tally);
        if (m_record.receptions.empty() || !Holds(member, m_pendingFrom))
        {
            continue;
        }
        const auto countIf = [&tally](bool holds) { return holds ? tally.receivedBytes : 0; };
        Reception& reception = m_record.receptions[i];
        reception.memberBytes += tally.receivedBytes;
        reception.memberFeedbackBytes += tally.feedbackBytes;
        reception.secondHalfBytes += countIf(Holds(GetSecondHalf(member, window), m_pendingFrom));
        reception.lastQuarterBytes += countIf(m_pendingFrom >= GetLastPart(window, 4));
        if (Max(member.from, window.from) <= second.from && second.to <= Min(member.to, window.to))
        {
            sum.wholeSecondBytes += tally.receivedBytes;
            sum.wholeSecondSquares += m_postedBytes * m_postedBytes - before * before;
        }
    }
    if (m_record.hasSeries)
    {
        Add(GetCellOf(m_record.seconds, GetSecond(m_pendingFrom)), tally);
    }
}

void
RecordKeeper::PostLate(Time time, double Tally::* counter, double amount)
{
    for (size_t i = 0; i < m_windows.size(); ++i)
    {
        m_record.windows[i].*counter += Holds(m_windows[i], time) ? amount : 0;
    }
    if (m_record.hasSeries)
    {
        GetCellOf(m_record.seconds, GetSecond(time)).*counter += amount;
    }
}

void
RecordKeeper::PostPacketValues()
{
    for (size_t i = 0; i < PACKET_METRICS.size(); ++i)
    {
        if (!m_record.receptions.empty())
        {
            m_meters[i].AddAll(m_pendingFrom, m_pendingValues[i]);
        }
        m_pendingValues[i].clear();
    }
}

void
RecordKeeper::PostRole()
{
    SpreadOver({std::exchange(m_roleFrom, Simulator::Now()), Min(Simulator::Now(), m_roleEnd)},
               m_windows,
               m_record.windows,
               m_record.hasSeries ? &m_record.seconds : nullptr,
               [](Tally& tally, double seconds) { tally.representativeSeconds += seconds; });
}

void
RecordKeeper::PostStay()
{
    const Time now = Simulator::Now();
    const Time since = std::exchange(m_held.at, now);
    for (size_t i = 0; i < m_windows.size() && m_held.level > 0; ++i)
    {
        const Window held = Intersect({since, now}, m_windows[i]);
        if (held.from >= held.to)
        {
            continue;
        }
        auto& stays = m_record.stays;
        auto stay = std::find_if(stays.begin(), stays.end(), [&](const Stay& other) {
            return other.window == i && other.level == m_held.level && other.rate == m_held.rate;
        });
        if (stay == stays.end())
        {
            stay = stays.insert(stay, {i, m_held.level, m_held.rate, held.from});
        }
        stay->total += held.to - held.from;
        stay->inSecondHalf +=
            GetOverlap(held, GetSecondHalf(FindMembership(held.from), m_windows[i]));
    }
}

} // namespace ns3::mcc
