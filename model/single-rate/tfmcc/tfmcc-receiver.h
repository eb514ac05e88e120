// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_TFMCC_RECEIVER_H
#define MCC_TFMCC_RECEIVER_H

#include "tfmcc-reporter.h"

#include "ns3/single-rate-receiver.h"

#include <optional>

namespace ns3::mcc
{

/** The receiver of TCP-Friendly Multicast Congestion Control (RFC 4654, section 4). */
class TfmccReceiver : public SingleRateReceiver, public TfmccReporter::Settings
{
  public:
    static TypeId GetTypeId();

  private:
    void OnStart() override;
    void OnData(const SingleRateArrival& arrival, WireReader& fields) override;
    uint32_t GetHeaderSize() const override;
    uint32_t GetOwnReorderThreshold() const override;
    void Report();

    std::optional<TfmccReporter> m_reporter;
    FlowTimer m_reportDue{*this, [this] { Report(); }};
};

} // namespace ns3::mcc

#endif // MCC_TFMCC_RECEIVER_H
