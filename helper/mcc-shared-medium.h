// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_SHARED_MEDIUM_H
#define MCC_SHARED_MEDIUM_H

#include "ns3/data-rate.h"

#include <string>

namespace ns3::mcc
{

/**
 * @ingroup mcc
 * A last hop that a router and several hosts share. It needs the standard network.
 */
struct SharedMedium
{
    /** What carries the packets. */
    enum class Kind
    {
        LAN,  //!< every host hears every packet, at once: the router's own link is the limit
        WIFI, //!< ns-3's Wi-Fi, with the router as the access point
    };

    Kind kind{Kind::LAN}; //!< what carries the packets
    /** The chance that a host misses a packet, each by itself. Wi-Fi then repeats a unicast one. */
    double loss{0};
    double lossBurst{0};                 //!< as Link::lossBurst
    std::string wifiStandard{"802.11n"}; //!< 802.11a, b, g, n, ac or ax
    DataRate multicastRate{0};           //!< of Wi-Fi's group frames; 0 for the standard's lowest
    uint32_t limit{1000};                //!< the packets that may wait at the access point
};

} // namespace ns3::mcc

#endif // MCC_SHARED_MEDIUM_H
