// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_WIFI_CELL_H
#define MCC_WIFI_CELL_H

#include "ns3/data-rate.h"
#include "ns3/mcc-endpoint.h"
#include "ns3/net-device-container.h"
#include "ns3/node-container.h"

#include <functional>
#include <string>
#include <vector>

namespace ns3::mcc
{

/**
 * An access point and its stations, on ns-3's own Wi-Fi. All hear each other equally well and
 * nobody else, so frames are lost only to collisions and to each station's own loss.
 */
class WifiCell
{
  public:
    /** As on any link, @p wireBytes is the size of the IP packet plus PPP_SIZE. */
    using Listener = std::function<void(uint32_t wireBytes, const Envelope&)>;

    struct Settings
    {
        std::string standard;
        DataRate multicastRate;
        uint32_t limit; ///< Of the access point's queue, which keeps unicast until its ACK.
        uint16_t mtu;
        int64_t stream; ///< All of the cell's streams are derived from it.
    };

    struct Standard
    {
        std::string name;
        DataRate unicastRate;
        std::vector<DataRate> multicastRates;
    };

    static const std::vector<Standard>& GetStandards();

    /**
     * Returns the access point's device first. @p loses is empty or has an entry for each station.
     * If set, that is asked once for each data frame that its station would receive, each retry
     * included, and true corrupts the frame.
     */
    static NetDeviceContainer Install(Ptr<Node> accessPoint,
                                      const NodeContainer& stations,
                                      const Settings& settings,
                                      std::vector<std::function<bool()>> loses);

    /**
     * Hear of each IP packet that the access point took for @p station (its own unicast, or any
     * group packet but its own) and that never reached it. False if it is no station of a cell.
     */
    static bool WatchLosses(Ptr<NetDevice> station, Listener onLost);
    static bool IsStation(Ptr<NetDevice> device);
};

} // namespace ns3::mcc

#endif // MCC_WIFI_CELL_H
