// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_NETWORK_EDGE_H
#define MCC_NETWORK_EDGE_H

#include "host-device.h"
#include "host-filters.h"
#include "packet-carriage.h"

#include "ns3/stand-in.h"

namespace ns3::mcc::emulator
{

/** What the edges of one flow share. */
struct EdgeRules
{
    Ipv4Address source;
    std::set<Ipv4Address> ends{};
    /** The ends that may send to a group: the sender, and the real receivers. */
    std::set<Ipv4Address> talkers{};
    /** On the wire. What the sender sends in smaller packets is no data. */
    uint32_t leastDataBytes{0};
    bool hasVideo{false};
    std::unique_ptr<PacketCarriage> carriage{};
};

/**
 * Where a real host meets the simulated network. The host has its node's address, and stands in for
 * one application there: the node joins what the host's IGMP asks for, and the packets that pass
 * are traced as that application's.
 */
class NetworkEdge : public StandIn
{
  public:
    NetworkEdge(FlowApplication& end,
                const RealHost& host,
                const EdgeRules& rules,
                Timekeeping& timekeeping);
    NetworkEdge(const NetworkEdge&) = delete;
    NetworkEdge& operator=(const NetworkEdge&) = delete;
    ~NetworkEdge() override;

    bool TakesDataAt(Ipv4Address destination) const override;
    uint32_t GetLeastDataBytes() const override;

    /** While it is shut, the host's joins wait, and all else that it sends is dropped. */
    void SetShut(bool isShut);

    /** Of all packets from the sender that the host was given. */
    uint64_t CountDeliveredBytes() const
    {
        return m_deliveredBytes;
    }

    /** The host's packets that were malformed, or for no end of its flow. */
    uint64_t CountStray() const
    {
        return m_stray;
    }

    const HostDevice& GetDevice() const
    {
        return *m_device;
    }

  private:
    void TakeFromHost(IpPacket::Bytes bytes);
    void FollowIgmp(const IpPacket& packet);
    void Send(const IpPacket& packet);
    void GiveToHost(const Datagram& datagram);

    FlowHandle m_end;
    const EdgeRules& m_rules;
    Ptr<Endpoint> m_endpoint;
    bool m_isSender;
    HostFilters m_filters;
    Ptr<HostDevice> m_device;
    bool m_isShut{false};
    uint64_t m_deliveredBytes{0};
    uint64_t m_stray{0};
};

} // namespace ns3::mcc::emulator

#endif // MCC_NETWORK_EDGE_H
