// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ERA_PLUS_RECEIVER_H
#define MCC_ERA_PLUS_RECEIVER_H

#include "era-plus-controller.h"

#include "ns3/flow-timer.h"
#include "ns3/layered-receiver.h"

#include <optional>

namespace ns3::mcc
{

/** The receiver of era-plus. It sends nothing but joins and leaves, and needs no common clock. */
class EraPlusReceiver : public LayeredReceiver, public EraPlusController::Settings
{
  public:
    static TypeId GetTypeId();
    /** Add to @p type the attributes on which both ends must agree. */
    static TypeId WithSessionAttributes(TypeId type);

  private:
    void OnStart() override;
    void OnData(const LayeredArrival& arrival, WireReader& extension) override;
    void Decide();

    std::optional<EraPlusController> m_controller;
    FlowTimer m_decision{*this, [this] { Decide(); }};
};

} // namespace ns3::mcc

#endif // MCC_ERA_PLUS_RECEIVER_H
