// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ASMP_ESTIMATOR_H
#define MCC_ASMP_ESTIMATOR_H

#include "asmp-shared-settings.h"

#include "ns3/loss-events.h"
#include "ns3/loss-window.h"

namespace ns3::mcc
{

/** The smooth rate that one receiver asks for. Its rules and constants are a reconstruction. */
class AsmpEstimator
{
  public:
    struct Settings : AsmpSharedSettings
    {
        /** The smoothness factor: the weight of a new rate, without and with congestion. */
        double calmWeight{0};
        double congestedWeight{0};
        /** The growth of delay between two reports that warns of congestion, in round trips. */
        double delayThreshold{0};
        uint32_t lossIntervals{0};
        double rttWeight{0};
        /** Whether the rate gains a packet a round trip in each round trip, or in each report. */
        bool increasesEachRtt{false};
    };

    explicit AsmpEstimator(const Settings& settings);

    /** @p rtt is this packet's time on its way plus the last report's, and more than 0. */
    void OnPacket(Time now, uint32_t sequence, uint32_t wireSize, Time rtt, const ProvenLoss& loss);
    /** End a report interval. One without packets changes nothing. */
    void Update();

    double GetRate() const;
    /** 0 before the first packet. */
    Time GetRtt() const;
    double GetLossEventRate() const;

  private:
    struct Mark
    {
        Time arrival;
        uint32_t sequence{0};
        Time rtt;
    };

    /** What has come after the packet that began the interval. */
    struct Interval
    {
        Mark start;
        uint32_t packets{0};
        uint32_t lossEvents{0};
        double rttSeconds{0};
    };

    Settings m_settings;
    double m_rate;
    Time m_rtt;
    double m_lossEventRate{0};
    uint32_t m_wireSize{0};
    uint32_t m_firstSequence{0};
    Mark m_newest;
    Interval m_interval;
    LossEvents m_events;
    LossWindow m_losses;
};

} // namespace ns3::mcc

#endif // MCC_ASMP_ESTIMATOR_H
