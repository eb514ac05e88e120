// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_TFMCC_SENDER_H
#define MCC_TFMCC_SENDER_H

#include "tfmcc-controller.h"

#include "ns3/single-rate-sender.h"
#include "ns3/traced-callback.h"

#include <optional>

namespace ns3::mcc
{

/** The sender of TCP-Friendly Multicast Congestion Control (RFC 4654, section 3). */
class TfmccSender : public SingleRateSender, public TfmccController::Settings
{
  public:
    static TypeId GetTypeId();

    uint32_t GetHeaderSize() const override;

  private:
    void OnStart() override;
    void WriteFields(uint32_t sequence, WireWriter& wire) override;
    void OnFeedback(ReceiverId receiver, WireReader& fields) override;
    void Advance(Time now);

    std::optional<TfmccController> m_controller;
    TracedCallback<uint32_t> m_roundTrace;
};

} // namespace ns3::mcc

#endif // MCC_TFMCC_SENDER_H
