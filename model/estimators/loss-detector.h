// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LOSS_DETECTOR_H
#define MCC_LOSS_DETECTOR_H

#include "sequence-tracker.h"

#include "ns3/nstime.h"

#include <algorithm>
#include <vector>

namespace ns3::mcc
{

/**
 * @ingroup mcc
 * Consecutive packets of one channel that count as lost.
 */
struct ProvenLoss
{
    uint32_t packets{0}; //!< how many; if 0, the other members mean nothing
    uint32_t first{0};   //!< the sequence number of the first
    uint32_t age{0};     //!< the packets that have arrived since the one that showed their gap
    Time before{};       //!< when the packet before them arrived, in a session of one channel
    Time after{};        //!< when the packet after them arrived
};

/**
 * Tells loss from reordering. A missing packet is lost once so many later ones have arrived. Those
 * of other channels count from when its gap shows, since on a slow channel alone it takes seconds.
 */
class LossDetector
{
  public:
    /** With a @p threshold of 1, each gap is a loss at once. */
    explicit LossDetector(uint32_t threshold = 1)
        : m_threshold(threshold)
    {
    }

    /** What a packet proves, which has that @p place in its channel. */
    ProvenLoss OnPacket(Time now,
                        uint32_t sequence,
                        SequenceTracker::Arrival place,
                        uint16_t channel = 0)
    {
        ProvenLoss loss;
        if (place.gap > 0 || !m_gaps.empty())
        {
            loss = Judge(now, sequence, place.gap, channel);
        }
        if (!place.isLate)
        {
            m_highestAt = now;
        }
        return loss;
    }

    /** From now on, a loss needs at least @p threshold later packets as proof. */
    void RaiseThreshold(uint32_t threshold)
    {
        m_threshold = std::max(m_threshold, threshold);
    }

    /** Close the open gaps of a channel without a loss. */
    void Forget(uint16_t channel);
    /** Whether a packet is missing, but not yet lost. */
    bool Awaits(uint32_t sequence, uint16_t channel = 0) const;

    /** The packets from the one that showed the oldest open gap to the latest; 0 if none is open.
     */
    uint32_t CountUnsettled() const
    {
        return m_gaps.empty() ? 0 : m_gaps.front().missing.age + 1;
    }

  private:
    struct Gap
    {
        uint16_t channel;
        uint32_t laterPackets;
        ProvenLoss missing;

        bool Holds(uint32_t sequence, uint16_t itsChannel) const
        {
            return itsChannel == channel && sequence - missing.first < missing.packets;
        }
    };

    ProvenLoss Judge(Time now, uint32_t sequence, uint32_t gap, uint16_t channel);
    /** Take a packet out of its gap, if that is open. */
    void Fill(Time now, uint32_t sequence, uint16_t channel);

    uint32_t m_threshold;
    Time m_highestAt;
    /** Those that are open, the oldest first. */
    std::vector<Gap> m_gaps;
};

} // namespace ns3::mcc

#endif // MCC_LOSS_DETECTOR_H
