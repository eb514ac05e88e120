// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLID_DL_SENDER_H
#define MCC_FLID_DL_SENDER_H

#include "flid-dl-messages.h"
#include "flid-dl-signals.h"
#include "flid-dl-slots.h"

#include "ns3/layered-sender.h"

#include <optional>

namespace ns3::mcc
{

/** The sender of Fair Layered Increase/Decrease with Dynamic Layering. */
class FlidDlSender : public LayeredSender, public FlidDlSignals::Settings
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

    std::optional<FlidDlSlots> m_slots;
    std::optional<FlidDlSignals> m_signals;
    FlidDlHeader m_header;
};

} // namespace ns3::mcc

#endif // MCC_FLID_DL_SENDER_H
