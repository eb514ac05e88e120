// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PLM_SESSION_H
#define MCC_PLM_SESSION_H

#include "plm-controller.h"

#include "ns3/layered-receiver.h"
#include "ns3/layered-sender.h"

namespace ns3::mcc
{

/** The sender of Packet-pair Layered Multicast: every layer in pairs, at random gaps. */
class PlmSender : public LayeredSender
{
  public:
    static TypeId GetTypeId();

  private:
    double GetGapFactor() const override;

    double m_gapSpread{0};
};

/** The receiver of Packet-pair Layered Multicast. It expects fair queueing in the routers. */
class PlmReceiver : public LayeredReceiver, public PlmController::Settings
{
  public:
    static TypeId GetTypeId();

  private:
    void OnStart() override;
    void OnData(const LayeredArrival& arrival, WireReader& extension) override;

    Time m_rejoinDelay;
    std::optional<PlmController> m_controller;
};

} // namespace ns3::mcc

#endif // MCC_PLM_SESSION_H
