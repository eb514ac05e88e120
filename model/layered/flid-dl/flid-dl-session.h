// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLID_DL_SESSION_H
#define MCC_FLID_DL_SESSION_H

#include "flid-controller.h"
#include "flid-signals.h"
#include "flid-slots.h"

#include "ns3/layered-receiver.h"
#include "ns3/layered-sender.h"
#include "ns3/mcc-alarm.h"

namespace ns3::mcc
{

/** The sender of Fair Layered Increase/Decrease with Dynamic Layering. */
class FlidDlSender : public LayeredSender, public FlidSlots
{
  public:
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;
    uint32_t GetHeaderSize() const override;

  private:
    void OnStart() override;
    uint16_t GetChannelOf(uint32_t layer) const override;
    void WriteExtension(WireWriter& wire) const override;
    void BeginSlot(uint32_t slot, Time length);

    Time m_nominalRtt;
    std::optional<FlidSignals> m_signals;
    FlidHeader m_header;
};

/** The receiver of FLID-DL. It holds its level by joining one channel and leaving one each slot. */
class FlidDlReceiver : public LayeredReceiver, public FlidSlots
{
  public:
    static TypeId GetTypeId();

  private:
    void OnStart() override;
    void OnStop() override;
    void OnData(const LayeredArrival& arrival, WireReader& extension) override;
    uint32_t GetHeaderSize() const override;
    uint16_t GetChannelOf(uint32_t layer) const override;
    void OnSlotOverdue();
    void FollowSlot(Time overdueAfter);

    std::optional<FlidController> m_controller;
    uint32_t m_packetSize{0};
    Alarm m_overdue{[this] { OnSlotOverdue(); }};
};

} // namespace ns3::mcc

#endif // MCC_FLID_DL_SESSION_H
