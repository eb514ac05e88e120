// SPDX-License-Identifier: GPL-2.0-only

#include "tfmcc-echoes.h"

#include <algorithm>
#include <tuple>

namespace ns3::mcc
{

void
TfmccEchoes::OnReport(Time now, ReceiverId receiver, const TfmccReport& report)
{
    m_reports[receiver] = {report, now};
}

void
TfmccEchoes::Echo(Time now, ReceiverId clr, TfmccData& data)
{
    const auto former = m_reports.find(m_lastEchoedClr);
    if (m_lastEchoedClr != clr && former != m_reports.end() && former->second.isEchoed)
    {
        m_reports.erase(former);
    }
    const bool isClrDue =
        clr != m_lastEchoedClr || now - m_clrEchoedAt >= TfmccData::GetRoundLength(data.maxRtt);
    const auto rank = [&](const auto& entry) {
        const auto& [report, at, isEchoed] = entry.second;
        const int ofClr = isClrDue || (!report.hasRtt && !isEchoed) ? 1 : 4;
        const int ofOthers = report.hasRtt ? 3 : 2;
        const uint8_t roundsAgo = data.round - report.round;
        return std::tuple(entry.first == clr ? ofClr : ofOthers, -roundsAgo, report.rate);
    };
    const auto first = std::min_element(
        m_reports.begin(),
        m_reports.end(),
        [&rank](const auto& one, const auto& other) { return rank(one) < rank(other); });
    if (first == m_reports.end())
    {
        return;
    }
    data.receiver = first->first;
    data.isClr = first->first == clr;
    data.echo = first->second.report.timestamp + ToTimestamp(now) - ToTimestamp(first->second.at);
    if (data.isClr)
    {
        first->second.isEchoed = true;
        m_lastEchoedClr = clr;
        m_clrEchoedAt = now;
    }
    else
    {
        m_reports.erase(first);
    }
}

} // namespace ns3::mcc
