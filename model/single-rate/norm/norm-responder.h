// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_NORM_RESPONDER_H
#define MCC_NORM_RESPONDER_H

#include "norm-path.h"

#include <functional>

namespace ns3::mcc
{

/** A receiver's part in probing: its role, and when it reports (RFC 5740, 5.5.2.2). */
class NormResponder
{
  public:
    /** @p path must outlive it. @p draw is uniform in [0, 1). */
    NormResponder(uint32_t id, NormPath& path, std::function<double()> draw);

    void OnProbe(Time now, const NormProbe& probe, const RepairTiming& timing);
    void OnLossEvent(Time now);
    /** The sender has relayed what others report. */
    void OnOverheard(Time now, const NormReport& other);
    /** The echo and the report for any feedback that is sent now, after which none is due. */
    NormFeedback TakeFeedback(Time now);

    /** When to report. Time::Max() if it owes nothing. */
    Time GetDueTime() const
    {
        return m_dueTime;
    }

    bool IsClr() const
    {
        return m_role.Has(NormFlags::CLR);
    }

  private:
    /** Whether it answers every probe at once. */
    bool IsLimiting() const
    {
        return m_role.Has(NormFlags::CLR | NormFlags::PLR);
    }

    Time DrawBackoff(const NormReport& own, double sendersRate, uint32_t groupSize) const;
    void HoldOff(Time now);

    uint32_t m_id;
    NormPath& m_path;
    std::function<double()> m_draw;
    NormFlags m_role;
    uint16_t m_probe{0};
    /** The last probe's timestamp less its time of arrival. */
    std::optional<Time> m_sendersLead;
    Time m_longestBackoff;
    double m_rateAtBackoff{0};
    Time m_dueTime{Time::Max()};
    Time m_holdoffEnd{Time::Min()};
};

} // namespace ns3::mcc

#endif // MCC_NORM_RESPONDER_H
