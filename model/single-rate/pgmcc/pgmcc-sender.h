// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PGMCC_SENDER_H
#define MCC_PGMCC_SENDER_H

#include "pgmcc-controller.h"
#include "pgmcc-pacer.h"
#include "pgmcc-rate-meter.h"

#include "ns3/single-rate-sender.h"

#include <optional>

namespace ns3::mcc
{

/** The sender of PGMCC, which runs a window like TCP's against the slowest receiver. */
class PgmccSender : public SingleRateSender, public PgmccController::Settings
{
  public:
    static TypeId GetTypeId();

    uint32_t GetHeaderSize() const override;

  private:
    void OnStart() override;
    void WriteFields(uint32_t sequence, WireWriter& wire) override;
    void OnFeedback(ReceiverId receiver, WireReader& fields) override;
    void OnTimeout();
    double GetWindowSize() const;
    /** Plan a departure for each token that has none, and set the timeout. */
    void FollowController();
    void Depart();

    std::optional<PgmccController> m_controller;
    std::optional<PgmccPacer> m_departures;
    PgmccRateMeter m_meter;
    FlowTimer m_timeout{*this, [this] { OnTimeout(); }};
};

} // namespace ns3::mcc

#endif // MCC_PGMCC_SENDER_H
