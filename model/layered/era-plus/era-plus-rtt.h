// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ERA_PLUS_RTT_H
#define MCC_ERA_PLUS_RTT_H

#include "era-plus-packet.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace ns3::mcc
{

/**
 * The round-trip time without feedback: joins time the way to the sender, and data the way back.
 * The clocks' difference enters the two with opposite signs. Times are in seconds.
 */
class EraPlusRtt
{
  public:
    void OnPacket(const EraPlusPacket& packet)
    {
        const double weight = m_meanDelay ? (packet.arrival - m_lastArrival) / MEMORY : 1;
        m_meanDelay = std::min(weight, 1.0) * packet.delay +
                      std::max(1 - weight, 0.0) * m_meanDelay.value_or(0);
        m_lastArrival = packet.arrival;
    }

    /** @p packet is the first since a join, @p wait ago, of a layer that sends every @p period. */
    void OnJoinAnswered(const EraPlusPacket& packet, double wait, double period)
    {
        // Old readings give way to new ones, since the clocks may have drifted apart.
        const double age = packet.arrival - std::exchange(m_lastAnswer, packet.arrival);
        m_quickest += EraPlusPacket::MOST_DRIFT * age;
        m_least -= EraPlusPacket::MOST_DRIFT * age;

        // The join reached the sender before this packet left, unless a neighbour held the layer.
        const double most = wait - packet.delay;
        m_quickest = std::min(m_quickest, most);

        const double leastDelay = packet.delay - packet.queueing;
        if (wait < packet.queueing)
        { // only a neighbour's branch answers sooner than the queue allows
            m_least = std::max(m_least, ASSUMED_RTT - leastDelay);
        }
        // One that is misled unawares outgrows its neighbours, and then its joins go all the way.
        // The first may have waited for the sender to start, and any other for an outage to end.
        const double error = m_mean ? most - CAUTIOUS_WAIT * period - *m_mean : 0;
        m_mean = m_mean.value_or(-leastDelay) + std::min(error, ASSUMED_RTT) / JOINS_REMEMBERED;
        m_least = std::max(m_least, *m_mean);
    }

    double Get() const
    {
        return GetFor(m_meanDelay.value_or(0));
    }

    /** At a moment when packets have @p delay. */
    double GetFor(double delay) const
    {
        return std::clamp((m_mean ? std::max(m_quickest, m_least) : 0) + delay, 0.001, 60.0);
    }

  private:
    static constexpr double MEMORY = 4;
    static constexpr double JOINS_REMEMBERED = 8;
    /** A join waits half a period for a packet on average, and longer if that one is lost. */
    static constexpr double CAUTIOUS_WAIT = 0.6;
    /** Without queueing, for a receiver whose joins do not cross the bottleneck. */
    static constexpr double ASSUMED_RTT = 0.1;

    double m_lastArrival{0};
    double m_lastAnswer{0};
    std::optional<double> m_meanDelay;
    // Three readings of the way to the sender.
    double m_quickest{HUGE_VAL};
    std::optional<double> m_mean;
    double m_least{-HUGE_VAL};
};

} // namespace ns3::mcc

#endif // MCC_ERA_PLUS_RTT_H
