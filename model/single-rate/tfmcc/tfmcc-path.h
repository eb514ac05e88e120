// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_TFMCC_PATH_H
#define MCC_TFMCC_PATH_H

#include "tfmcc-messages.h"

#include "ns3/loss-events.h"
#include "ns3/loss-history.h"
#include "ns3/receive-rate.h"

#include <optional>

namespace ns3::mcc
{

/** What a receiver measures of its path, and the rate it wants (RFC 4654, 4.1, 4.3, 4.4 and 5). */
class TfmccPath
{
  public:
    struct Settings
    {
        /** The weight of a new RTT sample, while this is the CLR and otherwise. */
        double clrRttWeight{0};
        double rttWeight{0};
        bool discountsHistory{false};
    };

    TfmccPath(ReceiverId id, const Settings& settings);

    /** A packet that proves @p loss. All times are by the receiver's own clock. */
    void OnData(Time now,
                uint32_t sequence,
                uint32_t wireSize,
                const TfmccData& data,
                const ProvenLoss& loss);
    /** ECN has marked the packet of the last OnData(). */
    void OnMark(uint32_t sequence);

    /** The maximum RTT, until there is a measurement. */
    Time GetRtt() const;
    /** The loss event rate that the desired rate follows from; 0 while it follows from none. */
    double GetLossRate() const;
    /** Nothing until two packets have come. */
    std::optional<double> GetReceiveRate() const;
    /** X_r. It may be below one packet in 8 s, which is the least that is reported. */
    std::optional<double> GetDesiredRate() const;
    /** All but the round and the leave flag. Nothing until there is a desired rate. */
    std::optional<TfmccReport> MakeReport(Time now) const;

  private:
    void MeasureRtt(Time now, const TfmccData& data);
    void AddLossEvent(uint32_t sequence);

    ReceiverId m_id;
    Settings m_settings;
    uint32_t m_packetSize{0};
    uint32_t m_highestSequence{0};
    Time m_lastArrival;
    TfmccTimestamp m_lastTimestamp{0};

    Time m_rtt;
    std::optional<double> m_smoothedRtt;
    /** D_r: the delay towards the sender, plus whatever the two clocks differ by. */
    TfmccTimestamp m_returnDelay{0};

    ReceiveRate m_received;
    LossEvents m_events;
    LossHistory m_history;
    bool m_hasLoss{false};
    /** The history's, which is asked for several times a packet. */
    double m_lossRate{0};
    Time m_rttOfSeed;
};

} // namespace ns3::mcc

#endif // MCC_TFMCC_PATH_H
