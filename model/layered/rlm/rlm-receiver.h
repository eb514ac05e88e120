// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RLM_RECEIVER_H
#define MCC_RLM_RECEIVER_H

#include "rlm-controller.h"

#include "ns3/flow-timer.h"
#include "ns3/layered-receiver.h"

#include <optional>

namespace ns3::mcc
{

/** The receiver of Receiver-driven Layered Multicast. */
class RlmReceiver : public LayeredReceiver, public RlmController::Settings
{
  public:
    static TypeId GetTypeId();
    /** Add to @p type the attributes on which both ends must agree. */
    static TypeId WithSessionAttributes(TypeId type);

    std::optional<AttributeFault> FindFault() const override;

  private:
    void OnStart() override;
    void OnData(const LayeredArrival& arrival, WireReader& extension) override;
    void OnAnnouncement(const Payload& packet) override;
    void OnDeadline();
    void FollowController();

    std::optional<RlmController> m_controller;
    FlowTimer m_deadline{*this, [this] { OnDeadline(); }};
};

} // namespace ns3::mcc

#endif // MCC_RLM_RECEIVER_H
