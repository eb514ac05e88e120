// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RLC_RECEIVER_H
#define MCC_RLC_RECEIVER_H

#include "rlc-controller.h"

#include "ns3/layered-receiver.h"
#include "ns3/settling-queue.h"

#include <optional>

namespace ns3::mcc
{

/** The receiver of Receiver-driven Layered Congestion control. */
class RlcReceiver : public LayeredReceiver, public RlcController::Settings
{
  public:
    static TypeId GetTypeId();
    /** Add to @p type the attributes on which both ends must agree. */
    static TypeId WithSessionAttributes(TypeId type);

  private:
    void OnStart() override;
    void OnData(const LayeredArrival& arrival, WireReader& extension) override;
    uint32_t GetHeaderSize() const override;

    std::optional<RlcController> m_controller;
    /** A synchronisation point must wait until the gaps of the burst before it are settled. */
    SettlingQueue<RlcHeader> m_headers;
};

} // namespace ns3::mcc

#endif // MCC_RLC_RECEIVER_H
