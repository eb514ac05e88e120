// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LOSS_EVENTS_H
#define MCC_LOSS_EVENTS_H

#include "ns3/nstime.h"

#include <map>
#include <optional>
#include <vector>

namespace ns3::mcc
{

/** Turns missing packets into loss events, at most one a round trip (RFC 4654, 5.1 and 5.2). */
class LossEvents
{
  public:
    /** A packet's sequence number, and when it arrived. */
    using Arrival = std::pair<uint32_t, Time>;

    /** The first lost packet of each event that this arrival reveals. */
    std::vector<uint32_t> OnPacket(Time now, uint32_t sequence, Time rtt);
    /** The same for a caller that has proved the loss of all packets between these two. */
    std::vector<uint32_t> OnHole(const Arrival& last, const Arrival& next, Time rtt);
    /** Whether a packet that ECN has marked begins an event. It needs no later packets as proof. */
    bool OnMark(Time now, Time rtt);

  private:
    /** Up to this packet, each has arrived or counts as lost. */
    std::optional<Arrival> m_settled;
    /** Arrivals beyond a hole. */
    std::map<uint32_t, Time> m_ahead;
    std::optional<Time> m_eventStart;
};

} // namespace ns3::mcc

#endif // MCC_LOSS_EVENTS_H
