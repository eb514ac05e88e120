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
    /** Unless it is open, the host gets nothing, and the node holds none of its groups. */
    enum class Gate
    {
        OPEN,
        HOLDING, //!< what the host sends waits until it opens
        SHUT     //!< what the host sends is dropped
    };

    struct Tallies
    {
        uint64_t givenPackets{0}; //!< to the host
        uint64_t sendersBytes{0}; //!< in those of them that came from the sender
        uint64_t stray{0};     //!< the host's packets that were unsound, or for no end of its flow
        uint64_t fragments{0}; //!< among those that were carried
    };

    NetworkEdge(FlowApplication& end,
                const RealHost& host,
                const EdgeRules& rules,
                Timekeeping& timekeeping);
    NetworkEdge(const NetworkEdge&) = delete;
    NetworkEdge& operator=(const NetworkEdge&) = delete;
    ~NetworkEdge() override;

    bool TakesDataAt(Ipv4Address destination) const override;
    uint32_t GetLeastDataBytes() const override;

    void SetGate(Gate gate);

    const Tallies& GetTallies() const
    {
        return m_tallies;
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
    Gate m_gate{Gate::OPEN};
    std::vector<IpPacket> m_held;
    Tallies m_tallies;
};

} // namespace ns3::mcc::emulator

#endif // MCC_NETWORK_EDGE_H
