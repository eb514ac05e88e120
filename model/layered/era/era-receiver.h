// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ERA_RECEIVER_H
#define MCC_ERA_RECEIVER_H

#include "era-controller.h"
#include "era-rtt.h"

#include "ns3/layered-receiver.h"

#include <optional>

namespace ns3::mcc
{

/** The receiver of Explicit Rate Adjustment. It learns the session from an announcement. */
class EraReceiver : public LayeredReceiver, public EraController::Settings, public EraRtt::Settings
{
  public:
    static TypeId GetTypeId();

  private:
    void OnStart() override;
    void OnAnnouncement(const Payload& packet) override;
    void OnData(const LayeredArrival& arrival, WireReader& extension) override;
    void EndInterval();

    std::optional<EraRtt> m_rtt;
    /** Nothing until this visit's announcement has come. */
    std::optional<EraController> m_controller;
};

} // namespace ns3::mcc

#endif // MCC_ERA_RECEIVER_H
