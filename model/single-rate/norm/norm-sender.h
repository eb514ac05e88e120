// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_NORM_SENDER_H
#define MCC_NORM_SENDER_H

#include "norm-controller.h"
#include "norm-path.h"

#include "ns3/paced-sender.h"
#include "ns3/repair-attributes.h"

namespace ns3::mcc
{

/** The sender of NACK-Oriented Reliable Multicast (RFC 5740). */
class NormSender : public PacedSender,
                   public NormController::Settings,
                   public RepairSender::Settings
{
  public:
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;
    uint32_t GetHeaderSize() const override;

  private:
    uint32_t CountBytesBeforeContent() const override;
    bool RepairsItsLosses() const override;
    void OnStart() override;
    void OnPacket(const Payload& packet, Ipv4Address source) override;
    uint32_t TakePacedTurn() override;

    RepairTiming GetTiming() const;
    /** These two return the bytes on the wire. */
    uint32_t SendRepair(RepairMessage repair);
    uint32_t Send(NormSenderMessage& message);
    void FollowController();
    /** The bits on the wire for each byte that NORM counts in a data packet. */
    double GetBitsPerByte() const;

    NormPath::Mode m_mode{NormPath::STANDARD};
    uint32_t m_backoffRtts{0};
    uint32_t m_groupSize{0};
    uint16_t m_instance{0};
    uint16_t m_sequence{0};
    std::optional<NormController> m_controller;
    std::optional<RepairSender> m_repair;
    MetricCounter m_nacks{*this, "nacks_heard", "NACKs heard"};
    MetricGauge m_repairShare{DeclareRepairShare(*this)};
};

} // namespace ns3::mcc

#endif // MCC_NORM_SENDER_H
