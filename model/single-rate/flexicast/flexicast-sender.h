// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLEXICAST_SENDER_H
#define MCC_FLEXICAST_SENDER_H

#include "flexicast-controller.h"

#include "ns3/flow-sender.h"
#include "ns3/receive-rate.h"
#include "ns3/repair-attributes.h"

namespace ns3::mcc
{

/** The sender of Flexicast, after the congestion control of the draft on Flexicast QUIC. */
class FlexicastSender : public FlowSender, public FlexicastController::Settings
{
  public:
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;
    uint32_t GetHeaderSize() const override;

  private:
    bool RepairsItsLosses() const override;
    void OnStart() override;
    void OnStop() override;
    void OnPacket(const Payload& packet, Ipv4Address source) override;

    /** Its timestamps count from its start, so that they are never negative. */
    Time GetTime() const;
    void Send(const FlexicastPacket& packet, Ipv4Address destination);
    void OnDeadline();
    void SetDeadline();
    void Review();

    Time m_start;
    std::optional<FlexicastController> m_controller;
    ReceiveRate m_groupRate;
    FlowTimer m_deadline{*this, [this] { OnDeadline(); }};
    MetricGauge m_repairShare{DeclareRepairShare(*this)};
};

} // namespace ns3::mcc

#endif // MCC_FLEXICAST_SENDER_H
