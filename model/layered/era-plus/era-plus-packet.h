// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ERA_PLUS_PACKET_H
#define MCC_ERA_PLUS_PACKET_H

#include <cstdint>

namespace ns3::mcc
{

/** A data packet as era-plus sees it. Times are in seconds. */
struct EraPlusPacket
{
    /** The most by which two clocks are taken to drift apart, in seconds a second. */
    static constexpr double MOST_DRIFT = 200e-6;

    double arrival{0};
    /** One way, plus whatever the two clocks differ by. */
    double delay{0};
    uint32_t wireSize{0};
    /** Packets that it proves lost. */
    uint32_t lost{0};
    /** Its delay beyond the least. */
    double queueing{0};
};

} // namespace ns3::mcc

#endif // MCC_ERA_PLUS_PACKET_H
