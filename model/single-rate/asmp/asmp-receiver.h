// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ASMP_RECEIVER_H
#define MCC_ASMP_RECEIVER_H

#include "asmp-reporter.h"

#include "ns3/single-rate-receiver.h"

#include <optional>

namespace ns3::mcc
{

/** Reports its smooth rate at RTCP's intervals. */
class AsmpReceiver : public SingleRateReceiver, public AsmpReporter::Settings
{
  public:
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;

  private:
    void OnStart() override;
    void OnStop() override;
    void OnData(const SingleRateArrival& arrival, WireReader& fields) override;
    uint32_t GetHeaderSize() const override;
    uint32_t GetOwnReorderThreshold() const override;
    void OnReportDue();
    void PlanReport();
    void SendPadded(const AsmpReport& report);

    std::optional<AsmpReporter> m_reporter;
    FlowTimer m_reportDue{*this, [this] { OnReportDue(); }};
};

} // namespace ns3::mcc

#endif // MCC_ASMP_RECEIVER_H
