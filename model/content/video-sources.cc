// SPDX-License-Identifier: GPL-2.0-only

#include "video-sources.h"

#include "ns3/mcc-seconds.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

namespace ns3::mcc
{

namespace
{

/** Its multiples fall evenly between 0 and 1, however few of them are taken. */
constexpr double GOLDEN_RATIO = 0.6180339887498949;
/** The share of its measured rate that a connection dares to use. */
constexpr double CAUTION = 0.9;
constexpr int64_t MOST_PATIENCE = 128;

/** The best quality for a rate in symbols a segment. A sender that is behind aims lower. */
uint32_t
ChooseQuality(const VideoLadder& ladder, double rate, Time lag)
{
    const double share = std::min(1.5 - ToSeconds(lag) / ToSeconds(ladder.segment), 1.0);
    return ladder.FindQualityWithin(rate * share);
}

/** One connection's video. It measures how fast the ACKs come while a segment is under way. */
class AdaptiveStream : public ContentStream
{
  public:
    AdaptiveStream(std::shared_ptr<const VideoLadder> ladder, Time start)
        : m_ladder(std::move(ladder)),
          m_start(std::move(start)),
          m_cursor(m_ladder->FindNewest(GetTime()))
    {
    }

    std::optional<SymbolName> Take() override
    {
        const auto symbol =
            m_cursor.Take(*m_ladder, GetTime(), [this](Time lag) { return BeginSegment(lag); });
        m_taken += symbol ? 1 : 0;
        return symbol ? std::optional(symbol->Pack()) : std::nullopt;
    }

    Time GetWait() const override
    {
        return m_ladder->GetReadyTime(m_cursor.GetSegment() + 1) - GetTime();
    }

    void OnAcknowledged(int64_t symbols) override
    {
        const bool wasBetweenSegments = IsBetweenSegments();
        const int64_t more = symbols - std::exchange(m_acknowledged, symbols);
        const Time span = GetTime() - std::exchange(m_acknowledgedAt, GetTime());
        bool hasCrossed = false;
        for (; !m_beginnings.empty() && m_beginnings.front() < symbols; m_beginnings.pop_front())
        {
            hasCrossed = true;
            ++m_untimedSegments;
        }
        // The receiver holds the ACK of a segment's odd last symbol back, perhaps until the next
        // segment comes. An ACK of more than two symbols ends a repair, whose time does count.
        const bool mayBeHeld = more <= 2 && (hasCrossed || (more == 1 && IsBetweenSegments()));
        if (!wasBetweenSegments && !mayBeHeld)
        {
            m_timedSymbols += static_cast<double>(more);
            m_timedSeconds += ToSeconds(span);
            m_untimedSegments = 0;
        }
    }

  private:
    Time GetTime() const
    {
        return Simulator::Now() - m_start;
    }

    bool IsBetweenSegments() const
    {
        return m_acknowledged == (m_beginnings.empty() ? m_taken : m_beginnings.front());
    }

    uint32_t BeginSegment(Time lag)
    {
        const uint32_t before = m_quality;
        if (m_untimedSegments >= m_patience) // they are too short to time, so try longer ones
        {
            m_quality = std::min<uint32_t>(m_quality + 1, m_ladder->rungs.size() - 1);
            m_timedSymbols = m_timedSeconds = 0;
            m_untimedSegments = -static_cast<int64_t>(m_beginnings.size());
        }
        const double rate = m_timedSeconds > 0 ? CAUTION * m_timedSymbols / m_timedSeconds *
                                                     ToSeconds(m_ladder->segment)
                                               : m_ladder->rungs[m_quality].sent;
        m_quality = ChooseQuality(*m_ladder, rate, lag);
        m_patience = std::min(m_patience * (m_quality < before ? 4 : 1), MOST_PATIENCE);
        m_timedSymbols /= 2;
        m_timedSeconds /= 2;
        m_beginnings.push_back(m_taken);
        return m_quality;
    }

    std::shared_ptr<const VideoLadder> m_ladder;
    Time m_start;
    SegmentCursor m_cursor;
    uint32_t m_quality{0};
    int64_t m_taken{0};
    int64_t m_acknowledged{0};
    Time m_acknowledgedAt;
    /** The symbols taken before each segment of which nothing is acknowledged yet. */
    std::deque<int64_t> m_beginnings;
    // What was measured counts half as much with each new segment.
    double m_timedSymbols{0};
    double m_timedSeconds{0};
    int64_t m_untimedSegments{0};
    /** The untimed segments after which it tries the next quality. It grows with each fall. */
    int64_t m_patience{2};
};

} // namespace

VideoSource::VideoSource(const ContentCarrier& carrier, std::shared_ptr<const VideoLadder> ladder)
    : ContentSource(carrier, {0, ladder->buffer, ladder->GetWireRate(ladder->rungs.size() - 1)}),
      m_ladder(std::move(ladder))
{
}

void
VideoSource::OnStart()
{
    m_start = Simulator::Now();
}

Time
VideoSource::GetTime() const
{
    return Simulator::Now() - m_start;
}

StackedVideoSource::StackedVideoSource(const ContentCarrier& carrier,
                                       std::shared_ptr<const VideoLadder> ladder)
    : VideoSource(carrier, std::move(ladder)),
      m_cursors(m_ladder->rungs.size())
{
    for (uint32_t quality = 0; quality < m_cursors.size(); ++quality)
    {
        m_bandEnds.push_back(m_ladder->GetWireRate(quality));
    }
}

SymbolName
StackedVideoSource::NameSymbol(const PacketPlace& place)
{
    const double turns = static_cast<double>(place.sequence) * GOLDEN_RATIO;
    const double height = place.rateBelow + place.rate * (turns - std::floor(turns));
    const uint32_t quality =
        std::upper_bound(m_bandEnds.begin(), m_bandEnds.end(), height) - m_bandEnds.begin();
    const auto symbol = quality < m_cursors.size() ? m_cursors[quality].Take(
                                                         *m_ladder,
                                                         GetTime(),
                                                         [quality](Time) { return quality; })
                                                   : std::nullopt;
    return symbol ? symbol->Pack() : 0;
}

bool
StackedVideoSource::KeepsAwake(double rateBelow) const
{
    // Or what the lower layers of a band hold would depend on who has joined the upper ones.
    return rateBelow < m_bandEnds.back();
}

SymbolName
SwitchedVideoSource::NameSymbol(const PacketPlace& /*place*/)
{
    const Time time = GetTime();
    for (; m_newest < m_ladder->FindNewest(time); ++m_newest)
    {
        m_packets = {0, m_packets[0], m_packets[1]};
    }
    ++m_packets[0];
    const auto symbol = m_cursor.Take(*m_ladder, time, [this](Time lag) {
        return ChooseQuality(*m_ladder, (m_packets[1] + m_packets[2]) / 2.0, lag);
    });
    return symbol ? symbol->Pack() : 0;
}

std::unique_ptr<ContentStream>
SwitchedVideoSource::OpenStream() const
{
    return std::make_unique<AdaptiveStream>(m_ladder, m_start);
}

} // namespace ns3::mcc
