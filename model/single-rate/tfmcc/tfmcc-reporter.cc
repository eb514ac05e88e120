// SPDX-License-Identifier: GPL-2.0-only

#include "tfmcc-reporter.h"

#include <utility>

namespace ns3::mcc
{

namespace
{
constexpr int64_t LONGEST_UNBEARABLE_MS = 120000; // RFC 4654, 4.4
}

TfmccReporter::TfmccReporter(Time now,
                             ReceiverId id,
                             const Settings& settings,
                             std::function<double()> draw)
    : m_id(id),
      m_clockOffset(MilliSeconds(settings.clockOffset.GetMilliSeconds())),
      m_path(id, settings),
      m_timer(now, id, settings, std::move(draw))
{
}

void
TfmccReporter::OnData(const SingleRateArrival& arrival, const TfmccData& data, bool isMarked)
{
    ProvenLoss loss = arrival.loss;
    loss.before += m_clockOffset;
    loss.after += m_clockOffset;
    m_path.OnData(arrival.time + m_clockOffset, arrival.sequence, arrival.wireSize, data, loss);
    if (isMarked && !arrival.isLate)
    {
        m_path.OnMark(arrival.sequence);
    }
    if (!arrival.isLate && (data.isClr || data.receiver == m_id))
    {
        m_isClr = data.isClr && data.receiver == m_id;
    }
    const auto desired = m_path.GetDesiredRate();
    m_timer.OnData(arrival.time,
                   data,
                   {m_path.GetRtt(), desired.value_or(0), m_path.GetReceiveRate().value_or(0)});

    if (!desired || *desired >= GetLowestTfmccRate(arrival.wireSize))
    {
        m_unbearableSince.reset();
        return;
    }
    // From the first such packet, not the last good one: an outage between them shows no rate.
    m_unbearableSince = m_unbearableSince.value_or(arrival.time);
    m_hasGivenUp = arrival.time - *m_unbearableSince > MilliSeconds(LONGEST_UNBEARABLE_MS);
}

std::optional<TfmccReport>
TfmccReporter::OnDue(Time now)
{
    auto report = m_path.MakeReport(now + m_clockOffset);
    if (report)
    {
        report->round = m_timer.GetRound();
        m_timer.OnReportSent(now, m_path.GetRtt());
    }
    return report;
}

bool
TfmccReporter::HasGivenUp() const
{
    return m_hasGivenUp;
}

bool
TfmccReporter::IsClr() const
{
    return m_isClr && !m_hasGivenUp;
}

const TfmccPath&
TfmccReporter::GetPath() const
{
    return m_path;
}

const TfmccReportTimer&
TfmccReporter::GetTimer() const
{
    return m_timer;
}

} // namespace ns3::mcc
