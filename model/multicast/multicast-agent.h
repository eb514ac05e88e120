// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_MULTICAST_AGENT_H
#define MCC_MULTICAST_AGENT_H

#include "multicast-trees.h"

#include "ns3/object.h"
#include "ns3/traced-callback.h"

#include <memory>

namespace ns3::mcc
{

/** A node's IGMP and PIM on either network: its MulticastTrees, with their attributes and trace. */
class MulticastAgent : public Object, private MulticastTrees::Network
{
  public:
    using ControlCallback = void (*)(uint32_t wireBytes, const SsmChannels& subjects);

    /** What carries the node's packets. */
    class Carrier
    {
      public:
        virtual ~Carrier() = default;
        /** Nothing if @p source is this node. */
        virtual std::optional<MulticastTrees::Upstream> FindUpstream(Ipv4Address source) = 0;
        virtual uint16_t GetMtu(uint32_t interface) const = 0;
        virtual void SendControl(uint32_t interface, const ControlMessage& message) = 0;
    };

    static TypeId GetTypeId();
    MulticastAgent();

    /** Call it before any join or message. */
    void SetCarrier(Carrier& carrier);
    int64_t AssignStreams(int64_t stream);
    MulticastTrees& GetTrees() const;

  private:
    void DoDispose() override;
    std::optional<MulticastTrees::Upstream> FindUpstream(Ipv4Address source) override;
    ControlLink OpenControlLink(uint32_t interface) override;

    Time m_leaveLatency;
    uint8_t m_robustness{0};
    Time m_queryInterval;
    Time m_joinPeriod;
    Ptr<UniformRandomVariable> m_random{CreateObject<UniformRandomVariable>()};
    TracedCallback<uint32_t, const SsmChannels&> m_controlTrace;

    Carrier* m_carrier{nullptr};
    std::unique_ptr<MulticastTrees> m_trees;
};

} // namespace ns3::mcc

#endif // MCC_MULTICAST_AGENT_H
