// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_MULTICAST_AGENT_H
#define MCC_MULTICAST_AGENT_H

#include "multicast-trees.h"

#include "ns3/lean-trace.h"
#include "ns3/object.h"

#include <memory>

namespace ns3::mcc
{

/** A node's IGMP and PIM on either network: its MulticastTrees, with their attributes and trace. */
class MulticastAgent : public Object
{
  public:
    using ControlCallback = void (*)(uint32_t wireBytes, const SsmChannels& subjects);

    static TypeId GetTypeId();
    /** Call it before the agent is aggregated to its node. */
    void Attach(MulticastTrees::Network& network, bool hasFixedRoutes);
    /** For the network: a link that has these attributes, and whose messages are traced. */
    ControlLink MakeControlLink(uint16_t mtu, std::function<void(const ControlMessage&)> send);
    /** Whether the node is in a Topology, which says when its routes move. */
    bool HasFixedRoutes() const;
    /** For a Topology, whose routes have just moved. */
    void FollowRoutes();
    int64_t AssignStreams(int64_t stream);
    MulticastTrees& GetTrees() const;

  private:
    void DoDispose() override;

    Time m_leaveLatency;
    uint8_t m_robustness{0};
    Time m_queryInterval;
    Time m_joinPeriod;
    Ptr<UniformRandomVariable> m_random{CreateObject<UniformRandomVariable>()};
    LeanTrace<uint32_t, const SsmChannels&> m_controlTrace;
    LeanTrace<> m_routesTrace;

    bool m_hasFixedRoutes{false};
    std::unique_ptr<MulticastTrees> m_trees;
};

} // namespace ns3::mcc

#endif // MCC_MULTICAST_AGENT_H
