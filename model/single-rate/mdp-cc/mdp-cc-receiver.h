// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_MDP_CC_RECEIVER_H
#define MCC_MDP_CC_RECEIVER_H

#include "mdp-cc-loss-estimator.h"
#include "mdp-cc-nacks.h"
#include "mdp-cc-responder.h"

#include "ns3/repair-receiver.h"
#include "ns3/single-rate-receiver.h"

#include <optional>

namespace ns3::mcc
{

/** Estimates its loss, and reports it in replies to probes and in NACKs. */
class MdpCcReceiver : public SingleRateReceiver,
                      public MdpCcLossEstimator::Settings,
                      public MdpCcNackTimer::Settings
{
  public:
    static TypeId GetTypeId();

  private:
    void OnStart() override;
    void OnStop() override;
    void OnData(const SingleRateArrival& arrival, WireReader& fields) override;
    uint32_t GetHeaderSize() const override;
    void OnControlPacketToGroup(const Payload& packet) override;
    void AnswerProbe(const SingleRateArrival& arrival, const MdpCcData& data);
    void PlanWildcardReply(const MdpCcWildcard& wildcard);
    void PlanNack(const SingleRateArrival& arrival, const MdpCcNackState& state);
    void SendNack();
    void ReadRepair(WireReader& wire);
    void OnRepairDeadline();
    void SetRepairDeadline();
    /** Add the echo and the loss rate, and send it. */
    void Send(MdpCcReport report, const RepairRequests& requests = {});

    bool m_repairs{false};
    std::optional<MdpCcLossEstimator> m_loss;
    std::optional<MdpCcResponder> m_responder;
    std::optional<MdpCcNackTimer> m_nacks;
    std::optional<RepairReceiver> m_repair;
    FlowTimer m_repairDeadline{*this, [this] { OnRepairDeadline(); }};
    FlowTimer m_wildcardReplyDue{*this, [this] { Send({}); }};
    FlowTimer m_nackDue{*this, [this] { SendNack(); }};
};

} // namespace ns3::mcc

#endif // MCC_MDP_CC_RECEIVER_H
