// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ERA_PLUS_BOTTLENECK_H
#define MCC_ERA_PLUS_BOTTLENECK_H

#include "era-plus-capacity.h"
#include "era-plus-free-share.h"
#include "era-plus-packet.h"

#include <cmath>
#include <deque>

namespace ns3::mcc
{

/** What pairs and one-way delays reveal of a path's bottleneck. Times are in seconds. */
class EraPlusBottleneck
{
  public:
    /** Of the latest packets. */
    struct Load
    {
        /** Whether even the quickest of them found a queue. */
        bool hasQueue{false};
        /** The share of what is sent that gets through; the rest is lost or piles up. */
        double passes{1};
    };

    /** Load is judged over @p span seconds, or longer if few packets come. */
    explicit EraPlusBottleneck(double span);

    /** Gives @p packet back with its queueing filled in. */
    EraPlusPacket OnPacket(EraPlusPacket packet);
    /** The last packet has ended a pair, of @p rate bit/s. */
    void OnPair(double rate);
    /** Call it once a span, after the first pair. It also renews the capacity. */
    Load TakeLoad(double now);

    /** Call it on yielding, which must move a true queue. */
    void WatchQueue();
    /** If the queue has not moved since WatchQueue(), it is a longer route from now on. */
    void DismissQueueIfStill();

    const EraPlusCapacity::Estimate& GetCapacity() const;
    /** The time that a packet takes at the capacity; infinite until that is known. */
    double GetPacketSeconds() const;
    double GetFreeShare() const;
    /** Whether a packet that was lost since @p time may have met a full queue. */
    bool WasFullSince(double time) const;
    /** Of about the last 200 packets. */
    double GetLossRatio() const;

  private:
    void ShareOut(size_t queuedPackets);
    double GetLeastQueue() const;

    double m_span;
    /** Those of the last two spans. */
    std::deque<EraPlusPacket> m_recent;
    double m_lossRatio{0};

    EraPlusCapacity m_pairs;
    EraPlusCapacity::Estimate m_capacity;
    double m_packetSeconds{HUGE_VAL};
    EraPlusFreeShare m_freeShare;
    // The pairs of this span, and the sum of their gaps.
    double m_spanPairs{0};
    double m_spanGaps{0};

    /** It rises as fast as clocks may drift, until a packet takes it down. */
    double m_leastDelay{HUGE_VAL};
    double m_longestQueue{0};
    double m_fullAt{-HUGE_VAL};
    // The least delay of the last span, and its range since WatchQueue().
    double m_floor{0};
    double m_lowestFloor{-HUGE_VAL};
    double m_highestFloor{HUGE_VAL};
};

} // namespace ns3::mcc

#endif // MCC_ERA_PLUS_BOTTLENECK_H
