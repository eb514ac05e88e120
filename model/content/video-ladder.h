// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_VIDEO_LADDER_H
#define MCC_VIDEO_LADDER_H

#include "ns3/content-seam.h"

namespace ns3::mcc
{

/** A symbol's name. */
struct VideoSymbol
{
    static constexpr uint32_t MOST_QUALITIES = 255;
    static constexpr uint32_t MOST_IN_A_SEGMENT = 1 << 24;

    uint32_t segment;
    uint32_t quality; //!< from 0, which is the lowest
    uint32_t number;

    SymbolName Pack() const
    {
        return SymbolName{segment} << 32 | (quality + 1) << 24 | number;
    }

    /** Nothing for the name 0, which a packet has if the video has nothing for it. */
    static std::optional<VideoSymbol> Unpack(SymbolName name);
};

/**
 * A live video as both ends know it. Its times count from the sender's start. Segment n is ready
 * to send after n segments' time, and was filmed in the segment's time before that.
 */
struct VideoLadder
{
    struct Rung
    {
        double rate;     //!< of the picture, in bit/s
        uint32_t needed; //!< symbols of a segment. Any so many will do
        uint32_t sent;   //!< with those that FEC adds
    };

    /** With layers, the qualities stack: each rung has only what it adds to those below. */
    static VideoLadder Cut(const std::vector<double>& rates,
                           Time segment,
                           Time buffer,
                           double fec,
                           const ContentCarrier& carrier);

    Time GetReadyTime(int64_t number) const
    {
        return TimeStep(segment.GetTimeStep() * number);
    }

    /** When it is played, or missed. */
    Time GetDeadline(int64_t number) const
    {
        return GetReadyTime(number - 1) + buffer;
    }

    /** The newest segment that is ready at @p time. */
    int64_t FindNewest(Time time) const
    {
        return time.GetTimeStep() / segment.GetTimeStep();
    }

    /** The oldest segment whose deadline lies after @p time. */
    int64_t FindOldest(Time time) const;
    /** The best quality of which a segment has at most so many @p symbols, or else the lowest. */
    uint32_t FindQualityWithin(double symbols) const;
    /** The bit/s on the wire that a receiver needs for a quality. */
    double GetWireRate(uint32_t quality) const;

    std::vector<Rung> rungs;
    Time segment;
    Time buffer;
    bool isStacked;
    uint32_t packetSize;
};

/** Goes through the symbols of one segment after another, and gives up on each at its deadline. */
class SegmentCursor
{
  public:
    explicit SegmentCursor(int64_t first = 0)
        : m_segment(first - 1)
    {
    }

    /**
     * The next symbol at @p time, if it is ready. As each segment begins, @p choose is told how
     * long it has been ready, and gives its quality.
     */
    template <typename Choose>
    std::optional<VideoSymbol> Take(const VideoLadder& ladder, Time time, Choose choose)
    {
        if (m_next == m_count || time >= ladder.GetDeadline(m_segment))
        {
            const int64_t following = std::max(m_segment + 1, ladder.FindOldest(time));
            if (time < ladder.GetReadyTime(following))
            {
                return {};
            }
            m_segment = following;
            m_quality = choose(time - ladder.GetReadyTime(following));
            m_count = ladder.rungs[m_quality].sent;
            m_next = 0;
        }
        return VideoSymbol{static_cast<uint32_t>(m_segment), m_quality, m_next++};
    }

    /** The one that it has last taken from. */
    int64_t GetSegment() const
    {
        return m_segment;
    }

  private:
    int64_t m_segment;
    uint32_t m_quality{0};
    uint32_t m_next{0};
    uint32_t m_count{0};
};

} // namespace ns3::mcc

#endif // MCC_VIDEO_LADDER_H
