// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RENO_SENDER_H
#define MCC_RENO_SENDER_H

#include "on-off-sender.h"
#include "reno-controller.h"

namespace ns3::mcc
{

/** An endless transfer over TCP Reno. ns-3 has no true Reno, so this one runs on datagrams. */
class RenoSender : public OnOffSender
{
  public:
    static TypeId GetTypeId();

    uint32_t GetHeaderSize() const override;

  private:
    void SwitchOn(Time end) override;
    void SwitchOff() override;
    void OnPacket(const Payload& packet, Ipv4Address source) override;
    /** Send what the window has decided on, and report what it has learnt. */
    void Act(const RenoController::Segments& segments);
    void SendSegment(int64_t sequence);

    uint32_t m_maxWindow{0};
    RenoController::Vintage m_vintage{RenoController::LATE};
    std::unique_ptr<RenoController> m_controller;
    Time m_lastDeparture;
    uint64_t m_tracedLosses{0};
    uint64_t m_tracedRttSamples{0};
    FlowTimer m_timeout{*this, [this] { Act(m_controller->OnTimeout(Now())); }};
};

} // namespace ns3::mcc

#endif // MCC_RENO_SENDER_H
