// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_TFMCC_CONTROLLER_H
#define MCC_TFMCC_CONTROLLER_H

#include "tfmcc-echoes.h"
#include "tfmcc-messages.h"
#include "tfmcc-rate-control.h"
#include "tfmcc-rounds.h"

#include <optional>

namespace ns3::mcc
{

/**
 * TFMCC's sender (RFC 4654, section 3): its rate, rounds and echoes. It has no timers, since
 * packets are never further apart than the maximum RTT. Advance the rate and then the round before
 * each packet, and before and after each report.
 */
class TfmccController
{
  public:
    struct Settings
    {
        Time initialMaxRtt;
    };

    TfmccController(Time now, const Settings& settings, uint32_t packetSize, double maxRate);

    /** Gives the rate from now on, in bit/s. */
    double AdvanceRate(Time now);
    /** Why that rate differs from the one before. */
    const RateReason& GetReason() const;
    /** If a round ends, gives its number of reports besides the CLR's. */
    std::optional<uint32_t> AdvanceRound(Time now, Time packetGap);
    /** The fields of the packet that leaves now. */
    TfmccData OnSend(Time now);
    void OnReport(Time now, ReceiverId receiver, const TfmccReport& report);

  private:
    TfmccRateControl m_rate;
    TfmccRounds m_rounds;
    TfmccEchoes m_echoes;
};

} // namespace ns3::mcc

#endif // MCC_TFMCC_CONTROLLER_H
