// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LESBCC_SENDER_H
#define MCC_LESBCC_SENDER_H

#include "lesbcc-controller.h"
#include "lesbcc-send-times.h"

#include "ns3/single-rate-sender.h"

#include <optional>

namespace ns3::mcc
{

/** The sender of Loss-Event Oriented Source-Based Multicast Congestion Control. */
class LesbccSender : public SingleRateSender, public LesbccController::Settings
{
  public:
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;

  private:
    void OnStart() override;
    void WriteFields(uint32_t sequence, WireWriter& wire) override;
    void OnFeedback(ReceiverId receiver, WireReader& fields) override;
    void Increase();
    void FollowController();

    std::optional<LesbccController> m_controller;
    LesbccSendTimes m_sendTimes;
    FlowTimer m_increaseDue{*this, [this] { Increase(); }};
};

} // namespace ns3::mcc

#endif // MCC_LESBCC_SENDER_H
