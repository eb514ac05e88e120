// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_TFMCC_RATE_CONTROL_H
#define MCC_TFMCC_RATE_CONTROL_H

#include "tfmcc-messages.h"

#include "ns3/rate-reason.h"

#include <optional>

namespace ns3::mcc
{

/**
 * The sender's rate and its choice of the current limiting receiver, the CLR (RFC 4654, 3.1, 3.3
 * and 3.6). Where the RFC counts round trips without saying whose, they are of the maximum RTT.
 */
class TfmccRateControl
{
  public:
    TfmccRateControl(Time now, uint32_t packetSize, Time initialMaxRtt, double maxRate);

    /** @p rtt is this report's own, and @p maxRtt what the receiver knew when it wrote it. */
    void OnReport(Time now, ReceiverId receiver, const TfmccReport& report, Time rtt, Time maxRtt);
    /** Carry on a gradual rise, and act on silence. Call it before each packet and report. */
    void Advance(Time now, Time maxRtt);

    double GetRate() const;
    /** Why the rate has last changed, or is rising. */
    const RateReason& GetReason() const;
    /** 0 for none. */
    ReceiverId GetClr() const;

  private:
    struct Clr
    {
        ReceiverId id;
        Time electedAt;
        Time heardAt;
        bool isLeaving{false};
        bool wasHalvedFor{false};
    };

    /** Fall to @p rate at once, or rise to it by @p slope bit/s each second. */
    void Approach(double rate, double slope, const RateReason& reason);
    void JumpTo(double rate, const RateReason& reason);

    uint32_t m_packetSize;
    double m_maxRate;
    double m_rate{0};
    double m_target{0};
    double m_slope{0};
    RateReason m_reason;
    bool m_isSlowStart{true};
    std::optional<Clr> m_clr;
    /** A CLR has gone, so the next may not be the slowest. */
    bool m_hasLostClr{false};
    Time m_noRiseUntil;
    Time m_quietSince;
    Time m_advancedAt;
};

} // namespace ns3::mcc

#endif // MCC_TFMCC_RATE_CONTROL_H
