// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_VIDEO_PLAYER_H
#define MCC_VIDEO_PLAYER_H

#include "video-ladder.h"

#include "ns3/flow-sender.h"
#include "ns3/mcc-alarm.h"

namespace ns3::mcc
{

// What a player reports. All but the first count from the buffer's time after a join.
inline const MetricDefinition PLAYER_STARTUP{"player_startup_seconds",
                                             "",
                                             "s",
                                             MetricStatistic::SAMPLE_MEAN};
inline const MetricDefinition PLAYER_RATE{"player_bps", "", "b/s", MetricStatistic::TIME_MEAN};
inline const MetricDefinition PLAYER_FROZEN{"player_frozen", "", "", MetricStatistic::TIME_MEAN};
inline const MetricDefinition PLAYER_SWITCHES{"player_switches", "", "", MetricStatistic::SUM};
inline const std::vector<const MetricDefinition*> PLAYER_METRICS{&PLAYER_STARTUP,
                                                                 &PLAYER_RATE,
                                                                 &PLAYER_FROZEN,
                                                                 &PLAYER_SWITCHES};

/** At each segment's deadline it plays the best quality that is whole, or freezes. */
class VideoPlayer : public ContentSink
{
  public:
    /** Of @p sender it knows only when the video begins. */
    VideoPlayer(FlowReceiver& receiver,
                const FlowSender& sender,
                std::shared_ptr<const VideoLadder> ladder);

    void OnVisit(bool isRunning) override;
    void OnSymbol(SymbolName name) override;
    std::vector<const MetricDefinition*> ListMetrics() const override;

  private:
    void OnAlarm();
    void PlaySegment();
    /** The counts of a segment's qualities, within m_symbols. */
    uint32_t* GetCounts(uint32_t segment);
    void ReportPicture() const;
    void SetAlarm();

    std::shared_ptr<const VideoLadder> m_ladder;
    /** A ring, with a count for each quality of each segment that may be under way. */
    std::vector<uint32_t> m_symbols;
    uint32_t m_segmentsInRing;
    int64_t m_nextSegment{0};

    const FlowSender& m_sender;
    Time m_start;
    Time m_joinedAt;
    bool m_isJudged{false};
    bool m_isFrozen{true};
    std::optional<uint32_t> m_lastQuality;
    Alarm m_alarm{[this] { OnAlarm(); }};
};

} // namespace ns3::mcc

#endif // MCC_VIDEO_PLAYER_H
