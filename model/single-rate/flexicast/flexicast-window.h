// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLEXICAST_WINDOW_H
#define MCC_FLEXICAST_WINDOW_H

#include "ns3/cubic-controller.h"
#include "ns3/mcc-seconds.h"

#include <algorithm>

namespace ns3::mcc
{

/**
 * CUBIC for a receiver whose rate another may set. Its window runs ahead of its use, so that it
 * holds the group back only when its own path does. Rates are packets a second.
 */
class FlexicastWindow : public CubicController
{
  public:
    FlexicastWindow(double groupRate, double floorRate)
        : m_groupRate(groupRate),
          m_floorRate(floorRate)
    {
    }

    /** A newcomer gets the group's rate whatever its window, so it need not find it again. */
    void OnOpen(Time rtt, Time now) override
    {
        CubicController::OnOpen(rtt, now);
        m_rtt = Min(rtt, MilliSeconds(500)); // the rest is likely a queue
        m_window = std::max(m_window, HEADROOM * CountPackets(m_groupRate));
    }

    void OnAck(const AckEvent& ack) override
    {
        m_rtt = ack.rtt.value_or(m_rtt);
        AckEvent event = ack;
        const int64_t allowed = std::max({LEAST_ALLOWED,
                                          TIMES_ITS_USE * ack.inFlightBefore,
                                          HEADROOM * CountPackets(m_floorRate)});
        event.mayGrow |= ack.hasAdvanced && m_window < allowed;
        CubicController::OnAck(event);
    }

  private:
    static constexpr int64_t HEADROOM = 2;
    // Without a bound, it would take long to notice that its link has slowed down.
    static constexpr int64_t TIMES_ITS_USE = 4;
    static constexpr int64_t LEAST_ALLOWED = 32;

    int64_t CountPackets(double rate) const
    {
        return static_cast<int64_t>(std::ceil(rate * ToSeconds(m_rtt)));
    }

    double m_groupRate;
    double m_floorRate;
    Time m_rtt;
};

} // namespace ns3::mcc

#endif // MCC_FLEXICAST_WINDOW_H
