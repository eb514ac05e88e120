// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ERA_PLUS_BOTTLENECK_H
#define MCC_ERA_PLUS_BOTTLENECK_H

#include <boost/circular_buffer.hpp>
#include <cmath>
#include <cstdint>
#include <deque>

namespace ns3::mcc
{

/** A data packet as era-plus sees it. Times are in seconds. */
struct EraPlusPacket
{
    double arrival{0};
    /** One way, plus whatever the two clocks differ by. */
    double delay{0};
    uint32_t wireSize{0};
    /** Packets that it proves lost. */
    uint32_t lost{0};
    /** Its delay beyond the least. */
    double queueing{0};
};

/** What pairs and one-way delays reveal of a path's bottleneck. Rates are bit/s. */
class EraPlusBottleneck
{
  public:
    /** Of the latest packets. */
    struct Load
    {
        bool hasLoss{false};
        /** Whether even the quickest of them found a queue. */
        bool hasQueue{false};
        /** The share of what is sent that gets through; the rest is lost or piles up. */
        double passes{1};
    };

    /** Load is judged over @p span seconds, or longer if few packets come. */
    explicit EraPlusBottleneck(double span);

    /** Gives @p packet back with its queueing filled in. */
    EraPlusPacket OnPacket(EraPlusPacket packet);
    void OnPair(double rate);

    /** 0 until a pair has come. */
    double GetCapacity() const;
    /** The time that a packet takes at the capacity; infinite until a pair has come. */
    double GetPacketSeconds() const;
    /** A cautious estimate of the rate that other traffic leaves. */
    double GetFreeRate() const;
    /** Each loss counts in one call only. */
    Load TakeLoad(double now);

  private:
    void CountWait(const EraPlusPacket& packet);
    double GetLeastDelay() const;

    double m_span;
    /** Those of the last two spans. */
    std::deque<EraPlusPacket> m_recent;
    bool m_hasLoss{false};

    boost::circular_buffer<double> m_pairs{16};
    double m_capacity{0};
    double m_typicalPair{0};

    // The least delay of this minute and of the last, so that a longer route is no queue for ever.
    double m_minuteEnd{-HUGE_VAL};
    double m_leastDelay{HUGE_VAL};
    double m_formerLeastDelay{HUGE_VAL};

    // Packets that tell of other traffic, and those of them that did not wait. Both fade.
    double m_witnesses{0};
    double m_unhindered{0};
};

} // namespace ns3::mcc

#endif // MCC_ERA_PLUS_BOTTLENECK_H
