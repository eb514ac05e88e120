// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ERA_RTT_H
#define MCC_ERA_RTT_H

#include "ns3/layered-messages.h"
#include "ns3/nstime.h"

#include <optional>
#include <utility>

namespace ns3::mcc
{

/** ERA's round-trip time, which it finds without feedback (Puangpronpitag's thesis, 5.5.7). */
class EraRtt
{
  public:
    enum Method
    {
        ONE_WAY,   //!< twice the least one-way delay, plus the constant; needs a common clock
        JOIN_TIME, //!< the least time from a join to its first packet, plus the constant
        FIXED,     //!< fixedRtt
    };

    struct Settings
    {
        Method rttMethod{};
        /** It stands for queueing. */
        Time rttConstant;
        Time fixedRtt;
    };

    explicit EraRtt(Settings settings)
        : m_settings(std::move(settings))
    {
    }

    void OnPacket(const LayeredArrival& arrival)
    {
        const std::optional<Time> roundTrip = m_settings.rttMethod == JOIN_TIME
                                                  ? arrival.sinceJoin
                                                  : (arrival.time - arrival.header.sentAt) * 2;
        if (roundTrip)
        {
            m_least = Min(*roundTrip, m_least.value_or(*roundTrip));
        }
    }

    /** Nothing before the first packet, by any method. */
    std::optional<Time> Get() const
    {
        if (!m_least)
        {
            return {};
        }
        return m_settings.rttMethod == FIXED ? m_settings.fixedRtt
                                             : *m_least + m_settings.rttConstant;
    }

  private:
    Settings m_settings;
    std::optional<Time> m_least;
};

} // namespace ns3::mcc

#endif // MCC_ERA_RTT_H
