// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RLC_SENDER_H
#define MCC_RLC_SENDER_H

#include "rlc-messages.h"
#include "rlc-schedule.h"

#include "ns3/layered-sender.h"

#include <optional>

namespace ns3::mcc
{

/** The sender of Receiver-driven Layered Congestion control: bursts and synchronisation points. */
class RlcSender : public LayeredSender, public RlcSchedule::Settings
{
  public:
    static TypeId GetTypeId();

    uint32_t GetHeaderSize() const override;

  private:
    void OnStart() override;
    double GetDueTime(uint32_t layer, double seconds) const override;
    void PrepareBunch(uint32_t layer, double seconds) override;
    void WriteExtension(WireWriter& wire) const override;
    double GetTickAt(double seconds) const;

    double m_tickSeconds{0};
    double m_tickAtZero{0};
    std::optional<RlcSchedule> m_schedule;
    RlcHeader m_header;
};

} // namespace ns3::mcc

#endif // MCC_RLC_SENDER_H
