// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PGMCC_RECEIVER_H
#define MCC_PGMCC_RECEIVER_H

#include "pgmcc-nak-timer.h"
#include "pgmcc-reception.h"

#include "ns3/single-rate-receiver.h"

#include <optional>

namespace ns3::mcc
{

/** Acknowledges each packet that names it, and reports its losses with NAKs. */
class PgmccReceiver : public SingleRateReceiver,
                      public PgmccReception::Settings,
                      public PgmccNakTimer::Settings
{
  public:
    static TypeId GetTypeId();

  private:
    void OnStart() override;
    void OnStop() override;
    void OnData(const SingleRateArrival& arrival, WireReader& fields) override;
    uint32_t GetHeaderSize() const override;
    void PlanNak(const SingleRateArrival& arrival, ReceiverId acker);
    void SendNak();
    void Report(PgmccReport::Type type);

    std::optional<PgmccReception> m_reception;
    std::optional<PgmccNakTimer> m_naks;
    FlowTimer m_nakDue{*this, [this] { SendNak(); }};
};

} // namespace ns3::mcc

#endif // MCC_PGMCC_RECEIVER_H
