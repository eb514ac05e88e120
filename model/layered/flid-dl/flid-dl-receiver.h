// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLID_DL_RECEIVER_H
#define MCC_FLID_DL_RECEIVER_H

#include "flid-dl-controller.h"

#include "ns3/flow-timer.h"
#include "ns3/layered-receiver.h"

#include <optional>

namespace ns3::mcc
{

/** The receiver of FLID-DL. It holds its level by joining one channel and leaving one each slot. */
class FlidDlReceiver : public LayeredReceiver, public FlidDlController::Settings
{
  public:
    static TypeId GetTypeId();
    /** Add to @p type the attributes on which both ends must agree. */
    static TypeId WithSessionAttributes(TypeId type);

  private:
    void OnStart() override;
    void OnData(const LayeredArrival& arrival, WireReader& extension) override;
    uint32_t GetHeaderSize() const override;
    uint16_t GetChannelOf(uint32_t layer) const override;
    Offer GetOffer() const override;
    void OnSlotOverdue();
    void FollowSlot(Time overdueAfter);

    std::optional<FlidDlController> m_controller;
    FlowTimer m_overdue{*this, [this] { OnSlotOverdue(); }};
};

} // namespace ns3::mcc

#endif // MCC_FLID_DL_RECEIVER_H
