// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_NORM_GREATEST_RTT_H
#define MCC_NORM_GREATEST_RTT_H

#include "ns3/nstime.h"

namespace ns3::mcc
{

/** The group's greatest round-trip time, GRTT. It rises at once, and falls by a tenth a round. */
class NormGreatestRtt
{
  public:
    NormGreatestRtt(Time now, Time initial)
        : m_estimate(initial),
          m_roundBegin(now)
    {
    }

    void AddSample(Time rtt)
    {
        if (rtt > m_estimate)
        {
            m_estimate = Min((m_estimate + rtt * 3) / 4, GetLongest());
        }
        m_roundsPeak = Max(m_roundsPeak, rtt);
        m_hasSample = true;
    }

    /** Call it at each probe. A round lasts at least @p length. */
    void OnProbe(Time now, Time length)
    {
        if (now - m_roundBegin < length)
        {
            return;
        }
        m_roundBegin = now;
        if (m_hasSample && m_roundsPeak < m_estimate)
        {
            m_estimate = Max(Max(m_estimate * 9 / 10, m_roundsPeak), MilliSeconds(1));
        }
        else if (m_hasSample)
        {
            m_roundsPeak = Time();
        }
        m_hasSample = false;
    }

    Time Get() const
    {
        return m_estimate;
    }

    static Time GetLongest()
    {
        return MilliSeconds(10000);
    }

  private:
    Time m_estimate;
    Time m_roundBegin;
    /** It stands until the estimate has come down to it, so a far receiver is not soon forgotten.
     */
    Time m_roundsPeak;
    bool m_hasSample{false};
};

} // namespace ns3::mcc

#endif // MCC_NORM_GREATEST_RTT_H
