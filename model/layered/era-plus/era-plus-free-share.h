// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ERA_PLUS_FREE_SHARE_H
#define MCC_ERA_PLUS_FREE_SHARE_H

#include <algorithm>
#include <optional>

namespace ns3::mcc
{

/** The share of a link that other traffic leaves. The busier it is, the more packets must wait. */
class EraPlusFreeShare
{
  public:
    /** A packet that would have waited only for other traffic. */
    void OnWitness(bool hasWaited)
    {
        ++m_witnesses;
        m_unhindered += hasWaited ? 0 : 1;
    }

    /** Those that seemed not to wait were in a queue, which has shrunk since. */
    void Distrust()
    {
        m_unhindered = 0;
    }

    /** Call it at each decision. */
    void Fade()
    {
        const double kept = std::clamp(REMEMBERED / m_witnesses, MOST_FADING, 1.0);
        m_witnesses *= kept;
        m_unhindered *= kept;
    }

    /**
     * While a queue stands, all wait, but the link shows the session's @p share of it. That by
     * the @p latestPairs alone is noisier, but does not lag behind a link that varies.
     */
    void OnQueue(double share, std::optional<double> latestPairs)
    {
        if (latestPairs)
        {
            m_busyShare += (*latestPairs - m_busyShare) / std::min(++m_busySamples, BUSY_SAMPLES);
        }
        m_witnesses = std::min(m_witnesses, REMEMBERED);
        m_unhindered = std::min({share, m_busyShare, 1.0}) * m_witnesses;
    }

    double Get() const
    {
        const double unhindered = m_unhindered / (m_witnesses + ASSUMED_TO_WAIT);
        // With jitter every packet seems to wait, even on a link that the session has to itself.
        return unhindered < BLIND && m_busyShare > ALONE ? ALONE : unhindered;
    }

  private:
    static constexpr double REMEMBERED = 100;
    /** So that a fast link is judged over a second, and not within one of TCP's bursts. */
    static constexpr double MOST_FADING = 0.75;
    /** Or the first lucky packet would show an empty link. */
    static constexpr double ASSUMED_TO_WAIT = 3;
    static constexpr double BUSY_SAMPLES = 4;
    static constexpr double BLIND = 0.2;
    static constexpr double ALONE = 0.85;

    double m_witnesses{0};
    double m_unhindered{0};
    double m_busyShare{0};
    double m_busySamples{0};
};

} // namespace ns3::mcc

#endif // MCC_ERA_PLUS_FREE_SHARE_H
