// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PLM_RECEIVER_H
#define MCC_PLM_RECEIVER_H

#include "plm-controller.h"

#include "ns3/layered-receiver.h"

#include <optional>

namespace ns3::mcc
{

/** The receiver of Packet-pair Layered Multicast. It expects fair queueing in the routers. */
class PlmReceiver : public LayeredReceiver, public PlmController::Settings
{
  public:
    static TypeId GetTypeId();
    /** Add to @p type the attributes on which both ends must agree. */
    static TypeId WithSessionAttributes(TypeId type);

  private:
    void OnStart() override;
    void OnData(const LayeredArrival& arrival, WireReader& extension) override;

    Time m_rejoinDelay;
    std::optional<PlmController> m_controller;
};

} // namespace ns3::mcc

#endif // MCC_PLM_RECEIVER_H
