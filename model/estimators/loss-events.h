// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LOSS_EVENTS_H
#define MCC_LOSS_EVENTS_H

#include "loss-detector.h"

#include "ns3/nstime.h"

#include <optional>
#include <vector>

namespace ns3::mcc
{

/** Turns lost packets into loss events, at most one a round trip (RFC 4654, 5.2). */
class LossEvents
{
  public:
    /** The first lost packet of each event that begins among those of @p loss. */
    std::vector<uint32_t> OnLoss(const ProvenLoss& loss, Time rtt);
    /** Whether a packet that ECN has marked begins an event. It needs no later packets as proof. */
    bool OnMark(Time now, Time rtt);
    /** Whether a loss now would belong to the last event. */
    bool IsUnderWay(Time now, Time rtt) const;

  private:
    std::optional<Time> m_eventStart;
};

} // namespace ns3::mcc

#endif // MCC_LOSS_EVENTS_H
