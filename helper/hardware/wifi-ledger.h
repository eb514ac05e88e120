// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_WIFI_LEDGER_H
#define MCC_WIFI_LEDGER_H

#include "wifi-cell.h"

#include "ns3/mac48-address.h"

#include <map>
#include <optional>

namespace ns3::mcc
{

/**
 * Finds out which packets of an access point each station missed. ns-3 has no trace of some ways
 * to lose one, so the ledger never asks why: what the access point is done with, and a station did
 * not get, is lost. Packets begin with their LLC header, and stations are numbered from 0.
 */
class WifiLedger
{
  public:
    /** With @p reorders, a station may hold unicast back until an earlier packet has come. */
    explicit WifiLedger(bool reorders);

    void AddStation(Mac48Address address, std::function<bool()> loses);
    void Watch(size_t station, WifiCell::Listener onLost);

    /** The access point has got a packet to send. */
    void Open(const Packet& packet, Mac48Address from, Mac48Address to);
    /** A station's radio has decoded @p frame, which may be anybody's. Whether to corrupt it. */
    bool Corrupts(size_t station, const Packet& frame);
    /** A station has passed the packet up. */
    void Deliver(size_t station, const Packet& packet);
    /** The packet is not on the air, and never will be again. A second call does nothing. */
    void Close(const Packet& packet);

  private:
    struct Entry
    {
        uint32_t wireBytes;
        std::optional<Envelope> envelope;
        Mac48Address from;
        Mac48Address to;
        std::vector<bool> isDelivered; ///< By station.
        bool isDecoded{false};
    };

    struct Station
    {
        Mac48Address address;
        std::function<bool()> loses;
        std::vector<WifiCell::Listener> listeners{};
        std::map<uint64_t, Entry> held{}; ///< Closed and decoded, but not yet passed up.

        bool IsMeantBy(const Entry& entry) const;
        void Report(const Entry& entry) const;
    };

    bool m_reorders;
    std::vector<Station> m_stations;
    std::map<uint64_t, Entry> m_open; ///< By serial number.
};

} // namespace ns3::mcc

#endif // MCC_WIFI_LEDGER_H
