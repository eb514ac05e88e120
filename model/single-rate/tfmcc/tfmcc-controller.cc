// SPDX-License-Identifier: GPL-2.0-only

#include "tfmcc-controller.h"

namespace ns3::mcc
{

TfmccController::TfmccController(Time now,
                                 const Settings& settings,
                                 uint32_t packetSize,
                                 double maxRate)
    : m_rate(now, packetSize, settings.initialMaxRtt, maxRate),
      m_rounds(now, settings.initialMaxRtt)
{
}

double
TfmccController::AdvanceRate(Time now)
{
    m_rate.Advance(now, m_rounds.GetMaxRtt());
    return m_rate.GetRate();
}

const RateReason&
TfmccController::GetReason() const
{
    return m_rate.GetReason();
}

std::optional<uint32_t>
TfmccController::AdvanceRound(Time now, Time packetGap)
{
    return m_rounds.Advance(now, packetGap);
}

TfmccData
TfmccController::OnSend(Time now)
{
    TfmccData data = m_rounds.GetFields();
    data.timestamp = ToTimestamp(now);
    m_echoes.Echo(now, m_rate.GetClr(), data);
    return data;
}

void
TfmccController::OnReport(Time now, ReceiverId receiver, const TfmccReport& report)
{
    const Time rtt = GetRoundTrip(report.echo, ToTimestamp(now));
    const bool isFromClr = receiver == m_rate.GetClr();
    m_rate.OnReport(now, receiver, report, rtt, m_rounds.GetMaxRtt());
    m_rounds.OnReport(report, rtt, isFromClr);
    m_echoes.OnReport(now, receiver, report);
}

} // namespace ns3::mcc
