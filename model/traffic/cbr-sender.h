// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_CBR_SENDER_H
#define MCC_CBR_SENDER_H

#include "on-off-sender.h"
#include "rate-steps.h"

namespace ns3::mcc
{

/** Sends at a given rate, whatever happens to its packets. */
class CbrSender : public OnOffSender
{
  public:
    static TypeId GetTypeId();

    uint32_t GetHeaderSize() const override;

  private:
    void SwitchOn(Time end) override;
    void SwitchOff() override;
    void OnStop() override;
    void BeginStep(double rate, double endSeconds);
    void PlanPacket(double seconds, double period, double endSeconds);

    RateSteps m_rate;
    int64_t m_sequence{0};
};

} // namespace ns3::mcc

#endif // MCC_CBR_SENDER_H
