// SPDX-License-Identifier: GPL-2.0-only

#include "video-player.h"

#include "ns3/mcc-seconds.h"

#include <utility>

namespace ns3::mcc
{

VideoPlayer::VideoPlayer(FlowReceiver& receiver,
                         const FlowSender& sender,
                         std::shared_ptr<const VideoLadder> ladder)
    : ContentSink(receiver),
      m_ladder(std::move(ladder)),
      m_segmentsInRing(m_ladder->FindNewest(m_ladder->buffer) + 1),
      m_sender(sender)
{
}

void
VideoPlayer::OnVisit(bool isRunning)
{
    m_alarm.Cancel();
    if (!isRunning)
    {
        return;
    }
    m_start = m_sender.GetBegin();
    m_joinedAt = Max(Simulator::Now(), m_start);
    m_symbols.assign(m_segmentsInRing * m_ladder->rungs.size(), 0);
    m_nextSegment = m_ladder->FindOldest(m_joinedAt - m_start);
    m_isJudged = false;
    m_isFrozen = true;
    m_lastQuality.reset();
    SetAlarm();
}

void
VideoPlayer::OnSymbol(SymbolName name)
{
    const auto symbol = VideoSymbol::Unpack(name);
    if (symbol && symbol->segment - static_cast<uint32_t>(m_nextSegment) < m_segmentsInRing &&
        symbol->quality < m_ladder->rungs.size())
    {
        ++GetCounts(symbol->segment)[symbol->quality];
    }
}

std::vector<const MetricDefinition*>
VideoPlayer::ListMetrics() const
{
    return PLAYER_METRICS;
}

void
VideoPlayer::OnAlarm()
{
    if (Simulator::Now() == m_start + m_ladder->GetDeadline(m_nextSegment))
    {
        PlaySegment();
    }
    if (!m_isJudged && Simulator::Now() == m_joinedAt + m_ladder->buffer)
    {
        m_isJudged = true;
        ReportPicture();
    }
    SetAlarm();
}

void
VideoPlayer::PlaySegment()
{
    uint32_t* const counts = GetCounts(m_nextSegment++);
    std::optional<uint32_t> best;
    bool hasAllBelow = true;
    for (uint32_t quality = 0; quality < m_ladder->rungs.size(); ++quality)
    {
        const bool isWhole = std::exchange(counts[quality], 0) >= m_ladder->rungs[quality].needed;
        best = isWhole && (hasAllBelow || !m_ladder->isStacked) ? quality : best;
        hasAllBelow = hasAllBelow && isWhole;
    }
    if (best && !m_lastQuality)
    {
        Report(PLAYER_STARTUP, ToSeconds(Simulator::Now() - m_joinedAt));
    }
    const bool hasSwitched = best && m_lastQuality && best != m_lastQuality;
    const bool hasChanged = std::exchange(m_isFrozen, !best) != !best || hasSwitched;
    m_lastQuality = best ? best : m_lastQuality;
    if (m_isJudged && hasSwitched)
    {
        Report(PLAYER_SWITCHES, 1);
    }
    if (m_isJudged && hasChanged)
    {
        ReportPicture();
    }
}

uint32_t*
VideoPlayer::GetCounts(uint32_t segment)
{
    return &m_symbols[segment % m_segmentsInRing * m_ladder->rungs.size()];
}

void
VideoPlayer::ReportPicture() const
{
    Report(PLAYER_FROZEN, m_isFrozen ? 1 : 0);
    Report(PLAYER_RATE, m_isFrozen ? 0 : m_ladder->rungs[*m_lastQuality].rate);
}

void
VideoPlayer::SetAlarm()
{
    const Time deadline = m_start + m_ladder->GetDeadline(m_nextSegment);
    m_alarm.Set((m_isJudged ? deadline : Min(deadline, m_joinedAt + m_ladder->buffer)) -
                Simulator::Now());
}

} // namespace ns3::mcc
