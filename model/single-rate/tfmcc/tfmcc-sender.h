// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_TFMCC_SENDER_H
#define MCC_TFMCC_SENDER_H

#include "tfmcc-echoes.h"
#include "tfmcc-rate-control.h"
#include "tfmcc-rounds.h"

#include "ns3/single-rate-sender.h"

namespace ns3::mcc
{

/** The sender of TCP-Friendly Multicast Congestion Control (RFC 4654, section 3). */
class TfmccSender : public SingleRateSender
{
  public:
    static TypeId GetTypeId();

    uint32_t GetHeaderSize() const override;

  private:
    void OnStart() override;
    void WriteFields(uint32_t sequence, WireWriter& wire) override;
    void OnFeedback(ReceiverId receiver, WireReader& fields) override;
    /** No timer is needed: packets are never further apart than the maximum RTT. */
    void Advance();

    Time m_initialMaxRtt;
    bool m_usesEcn{false};
    std::optional<TfmccRounds> m_rounds;
    std::optional<TfmccRateControl> m_control;
    TfmccEchoes m_echoes;
    TracedCallback<uint32_t> m_roundTrace;
};

} // namespace ns3::mcc

#endif // MCC_TFMCC_SENDER_H
