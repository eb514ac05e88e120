// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_TFMCC_ROUNDS_H
#define MCC_TFMCC_ROUNDS_H

#include "tfmcc-messages.h"

#include <optional>

namespace ns3::mcc
{

/** The sender's feedback rounds, suppression rate and maximum RTT (RFC 4654, 3.2 and 3.4). */
class TfmccRounds
{
  public:
    TfmccRounds(Time now, Time initialMaxRtt);

    void OnReport(const TfmccReport& report, Time rtt, bool isFromClr);
    /**
     * End the round if it is over, and give its number of reports besides the CLR's.
     * @p packetGap is the time between two data packets.
     */
    std::optional<uint32_t> Advance(Time now, Time packetGap);

    Time GetMaxRtt() const;
    /** The suppression rate, the maximum RTT and the round. */
    TfmccData GetFields() const;

  private:
    Time m_maxRtt;
    Time m_peakRtt;
    Time m_start;
    uint8_t m_round{0};
    uint32_t m_reports{0};
    double m_suppressionRate{TfmccData::HIGHEST_RATE};
};

} // namespace ns3::mcc

#endif // MCC_TFMCC_ROUNDS_H
