// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_MDP_CC_CONTROLLER_H
#define MCC_MDP_CC_CONTROLLER_H

#include "mdp-cc-messages.h"
#include "mdp-cc-nacks.h"

#include "ns3/rate-reason.h"

#include <optional>
#include <vector>

namespace ns3::mcc
{

/** The sender's representatives, probes and rate (Macker and Adamson, IV). Rates are bit/s. */
class MdpCcController
{
  public:
    struct Settings
    {
        uint32_t representatives{0};
        /** The most that one step multiplies the rate by, and the least. */
        double increase{0};
        double decrease{0};
        /** Unanswered probes after which a representative is dropped. */
        uint32_t patience{0};
        double rttWeight{0};
        Time minTimeout;
        Time initialRtt;
        /** The lowest rate is one packet in this time, or in the greatest RTT if that is more. */
        Time idleGap;
        Time wildcardPeriod;
        uint32_t backoffRtts{0};
        /** The equation's timeout is at least so many round trips. */
        double minTimeoutRtts{0};
    };

    MdpCcController(Time now, const Settings& settings, uint32_t packetSize, double maxRate);

    /** The fields of the packet that leaves now. If it is a probe, the rate may fall. */
    MdpCcData OnSend(Time now);
    void OnReport(Time now, ReceiverId receiver, const MdpCcReport& report);

    Time GetGreatestRtt() const;
    double GetRate() const;
    /** Why the rate has last changed. */
    const RateReason& GetReason() const;
    /** Of the worst path; nothing without a representative. */
    std::optional<Time> GetRtt() const;

  private:
    struct Path
    {
        ReceiverId id;
        double rtt;
        double rttVariation;
        /** What TCP would get. */
        double goal{0};
        /** The probes since it was last heard, and when the first of them left. */
        uint32_t unanswered{0};
        Time askedAt{};

        bool IsOverdue(Time now) const;
    };

    void UpdatePath(ReceiverId receiver, double rttSample, double lossRate);
    double PredictRate(const Path& path, double lossRate) const;
    void StepDown(Time now);
    std::vector<MdpCcData::Representative> Probe(Time now);
    void SetRate(double rate, const RateReason& reason);

    Settings m_settings;
    uint32_t m_packetSize;
    double m_maxRate;
    Time m_start;
    double m_rate{0};
    RateReason m_reason;

    /** The representatives, the worst first. */
    std::vector<Path> m_paths;
    Time m_lastProbeDue;
    /** The last probe whose reply raised the rate left at this time. */
    Time m_lastRaisingProbe;

    MdpCcWildcard m_wildcard;
    Time m_wildcardStart;
    /** The greatest sample from other receivers in this wildcard period, and in the last. */
    Time m_peakRtt;
    Time m_formerPeakRtt;
    MdpCcNackReflector m_nacks;
};

} // namespace ns3::mcc

#endif // MCC_MDP_CC_CONTROLLER_H
