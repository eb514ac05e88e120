// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ASMP_SENDER_H
#define MCC_ASMP_SENDER_H

#include "asmp-controller.h"

#include "ns3/single-rate-sender.h"

#include <optional>

namespace ns3::mcc
{

/** The sender of the Adaptive Smooth Multicast Protocol. */
class AsmpSender : public SingleRateSender, public AsmpController::Settings
{
  public:
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;
    uint32_t GetHeaderSize() const override;

  private:
    void OnStart() override;
    void WriteFields(uint32_t sequence, WireWriter& wire) override;
    void OnFeedback(ReceiverId receiver, WireReader& fields) override;
    void CheckMembers();

    std::optional<AsmpController> m_controller;
    FlowTimer m_checkDue{*this, [this] { CheckMembers(); }};
};

} // namespace ns3::mcc

#endif // MCC_ASMP_SENDER_H
