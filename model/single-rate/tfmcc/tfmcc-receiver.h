// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_TFMCC_RECEIVER_H
#define MCC_TFMCC_RECEIVER_H

#include "tfmcc-path.h"
#include "tfmcc-report-timer.h"

#include "ns3/mcc-alarm.h"
#include "ns3/single-rate-receiver.h"

namespace ns3::mcc
{

/** The receiver of TCP-Friendly Multicast Congestion Control (RFC 4654, section 4). */
class TfmccReceiver : public SingleRateReceiver, public TfmccPath::Settings
{
  public:
    static TypeId GetTypeId();

  private:
    void OnStart() override;
    void OnStop() override;
    void OnData(const SingleRateArrival& arrival, WireReader& fields) override;
    uint32_t GetHeaderSize() const override;
    void SetClr(bool isClr);
    void Report();
    Time ReadClock() const;

    double m_timerBias{0};
    bool m_announcesLeave{false};
    Time m_clockOffset;

    std::optional<TfmccPath> m_path;
    std::optional<TfmccReportTimer> m_timer;
    Time m_roundLength;
    bool m_isClr{false};
    /** Since when the path has allowed less than the lowest rate that the sender will use. */
    Time m_unbearableSince{Time::Max()};
    Alarm m_reportDue{[this] { Report(); }};
};

} // namespace ns3::mcc

#endif // MCC_TFMCC_RECEIVER_H
