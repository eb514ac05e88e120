// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_MDP_CC_SENDER_H
#define MCC_MDP_CC_SENDER_H

#include "mdp-cc-controller.h"

#include "ns3/repair-attributes.h"
#include "ns3/single-rate-sender.h"

#include <optional>

namespace ns3::mcc
{

/** The sender of the Multicast Dissemination Protocol's congestion control. */
class MdpCcSender : public SingleRateSender,
                    public MdpCcController::Settings,
                    public RepairSender::Settings
{
  public:
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;
    uint32_t GetHeaderSize() const override;

  private:
    void OnStart() override;
    void WriteFields(uint32_t sequence, WireWriter& wire) override;
    void OnFeedback(ReceiverId receiver, WireReader& fields) override;
    bool RepairsItsLosses() const override;
    uint32_t TakePacedTurn() override;

    RepairTiming GetTiming() const;
    /** Returns its bytes on the wire. */
    uint32_t SendRepair(const RepairMessage& message);

    bool m_repairs{false};
    std::optional<MdpCcController> m_controller;
    std::optional<RepairSender> m_repair;
    std::optional<MdpCcRepair> m_symbol; //!< of the data packet that is being sent
    MetricGauge m_repairShare{DeclareRepairShare(*this)};
};

} // namespace ns3::mcc

#endif // MCC_MDP_CC_SENDER_H
