// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ERA_MESSAGES_H
#define MCC_ERA_MESSAGES_H

#include "ns3/layer-plan.h"
#include "ns3/mcc-wire.h"

#include <optional>

namespace ns3::mcc
{

/** ERA's Session Announcement Message (Puangpronpitag's thesis, 5.5.1). */
struct EraAnnouncement
{
    Ipv4Address sender;
    /** Layer n is sent to the n-th group after this one. */
    Ipv4Address baseLayerGroup;
    uint16_t port{0};
    uint16_t packetSize{0};
    uint16_t bunchLength{0};
    /** In bytes; 0 for a stream without end. */
    uint64_t objectLength{0};
    Time adaptationInterval;
    LayerPlan layers;

    void Write(WireWriter& wire) const;
    static std::optional<EraAnnouncement> Read(const Payload& packet);
};

} // namespace ns3::mcc

#endif // MCC_ERA_MESSAGES_H
