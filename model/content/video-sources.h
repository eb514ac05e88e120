// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_VIDEO_SOURCES_H
#define MCC_VIDEO_SOURCES_H

#include "video-ladder.h"

#include <array>

namespace ns3::mcc
{

/** What the two ways of sending a live video have in common. */
class VideoSource : public ContentSource
{
  public:
    VideoSource(const ContentCarrier& carrier, std::shared_ptr<const VideoLadder> ladder);

    void OnStart() override;

  protected:
    /** Since the sender's start. */
    Time GetTime() const;

    std::shared_ptr<const VideoLadder> m_ladder;
    Time m_start;
};

/**
 * Lays the qualities over the layers, from the base up. Each takes a band of the session's rate,
 * and a layer that two bands share gives each its part of the packets.
 */
class StackedVideoSource : public VideoSource
{
  public:
    StackedVideoSource(const ContentCarrier& carrier, std::shared_ptr<const VideoLadder> ladder);

    SymbolName NameSymbol(const PacketPlace& place) override;
    bool KeepsAwake(double rateBelow) const override;

  private:
    std::vector<double> m_bandEnds;
    std::vector<SegmentCursor> m_cursors;
};

/** Sends each segment in one quality: to a whole group, or to each connection its own. */
class SwitchedVideoSource : public VideoSource
{
  public:
    using VideoSource::VideoSource;

    SymbolName NameSymbol(const PacketPlace& place) override;
    std::unique_ptr<ContentStream> OpenStream() const override;

  private:
    SegmentCursor m_cursor;
    int64_t m_newest{0};
    /** The packets since the newest segment was ready, and in each of two segments' time before. */
    std::array<uint32_t, 3> m_packets{};
};

} // namespace ns3::mcc

#endif // MCC_VIDEO_SOURCES_H
