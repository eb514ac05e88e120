// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_WEBRC_RECEIVER_H
#define MCC_WEBRC_RECEIVER_H

#include "webrc-controller.h"
#include "webrc-waves.h"

#include "ns3/flow-timer.h"
#include "ns3/layered-receiver.h"

#include <optional>

namespace ns3::mcc
{

/** The receiver of WEBRC. It sets its rate by how early it joins each wave. */
class WebrcReceiver : public LayeredReceiver, public WebrcController::Settings
{
  public:
    static TypeId GetTypeId();
    /** Add to @p type the attributes on which both ends must agree. */
    static TypeId WithSessionAttributes(TypeId type);
    /** Which of those attributes keeps @p waves from working. */
    static std::optional<AttributeFault> FindSessionFault(const WebrcWaves& waves);

    std::optional<AttributeFault> FindFault() const override;

  private:
    void OnStart() override;
    std::optional<LayeredHeader> ReadLayeredHeader(WireReader& wire) const override;
    void OnData(const LayeredArrival& arrival, WireReader& extension) override;
    uint32_t GetHeaderSize() const override;
    uint32_t GetOwnReorderThreshold() const override;
    uint16_t GetChannelOf(uint32_t layer) const override;
    Offer GetOffer() const override;
    double GetSubscribedRate() const override;
    void OnEpoch();
    void OnJoinTimeout();
    void FollowController();

    Time m_rejoinDelay;
    uint32_t m_packetsThatProveLoss{0};
    std::optional<WebrcController> m_controller;
    FlowTimer m_epoch{*this, [this] { OnEpoch(); }};
    FlowTimer m_joinTimeout{*this, [this] { OnJoinTimeout(); }};
};

} // namespace ns3::mcc

#endif // MCC_WEBRC_RECEIVER_H
