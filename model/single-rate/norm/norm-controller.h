// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_NORM_CONTROLLER_H
#define MCC_NORM_CONTROLLER_H

#include "norm-greatest-rtt.h"
#include "norm-messages.h"

#include "ns3/rate-reason.h"

namespace ns3::mcc
{

/**
 * The sender's part of NORM-CC (RFC 5740, 5.5.2): probes, the current limiting receiver (CLR) and
 * the rate. Where libnorm departs from the RFC it follows libnorm, as docs/protocols/norm.md lists.
 * Rates are bytes of UDP payload a second.
 */
class NormController
{
  public:
    struct Settings
    {
        Time initialRtt;
    };

    NormController(Time now, const Settings& settings, uint32_t segmentSize, double maxRate);

    /** The probe to send now, if one is due. It @p isActive unless its transfer seems over. */
    std::optional<NormProbe> TakeProbe(Time now, bool isActive);
    /** When to ask for it. Time::Max() if another message must be sent first. */
    Time GetProbeTime(bool isActive) const;
    /** Data, a flush or a squelch has been sent, of so many bytes. */
    void OnSent(uint32_t bytes);
    void OnFeedback(Time now, const NormFeedback& feedback, bool isActive);
    /** The lowest rate that others than the CLR have reported since the last call. */
    std::optional<NormReport> TakeOverheard();

    bool HasOverheard() const
    {
        return m_overheard.has_value();
    }

    /** As it is advertised. */
    Time GetGreatestRtt() const;
    /** The CLR's, if there is one. */
    std::optional<Time> GetRtt() const;

    double GetRate() const
    {
        return m_rate;
    }

    /** Why the rate has last changed. */
    const RateReason& GetReason() const
    {
        return m_reason;
    }

  private:
    struct Path
    {
        uint32_t id;
        NormFlags flags;
        uint16_t probe; //!< the last that it has answered
        Time heardAt;
        double rate;
        double rtt;
        double rootRtt; //!< the mean of the samples' square roots
    };

    void Overhear(const NormReport& report, Time rtt);
    double FindRate(const NormReport& report, double rtt) const;
    /** These two return whether there is news of the CLR. */
    bool OnReportOfClr(Time now, const NormReport& report, double sample);
    bool OnReportOfOther(Time now, uint32_t id, const NormReport& report, double sample);
    /** It is to be told its RTT. */
    void List(const Path& path);
    void FollowClr(double sample);
    bool IsClrSilent(Time now) const;
    Time GetProbeInterval() const;
    void SetRate(double rate, const RateReason& reason);
    void CountBytes(uint32_t bytes);

    double m_segmentSize;
    double m_maxRate;
    Time m_origin; //!< of its timestamps, which are never 0
    NormGreatestRtt m_greatestRtt;
    double m_meanSize;
    double m_rate{0};
    RateReason m_reason;
    bool m_isActive{true};
    std::optional<Path> m_clr;
    std::vector<Path> m_listed; //!< for the next probe, the most urgent first
    std::optional<NormReport> m_overheard;
    uint16_t m_nextProbe{0};
    Time m_probeTime;
    Time m_probeInterval;
    bool m_hasSentSinceProbe{true};
};

} // namespace ns3::mcc

#endif // MCC_NORM_CONTROLLER_H
