// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ERA_PLUS_STANCE_H
#define MCC_ERA_PLUS_STANCE_H

#include <cmath>

namespace ns3::mcc
{

/**
 * Whether era-plus competes with TCP, or only yields. Other sessions of its kind yield when it
 * does, so congestion that lasts is TCP's. Times are in seconds.
 */
class EraPlusStance
{
  public:
    /** A path is calm after so long without congestion. */
    static constexpr double CALM = 1;

    /** What one decision finds. */
    struct Signs
    {
        bool isCongested{false};
        /** Whether the session has next to nothing left to yield. */
        bool isStarved{false};
        /** Only TCP makes one. */
        bool hasSawtooth{false};
        double rtt{0};
    };

    /** @p patience is how long it yields before it competes. */
    explicit EraPlusStance(double patience);

    /** A loss @p isEarly if the queue was not full. */
    void OnLoss(double time, bool isEarly);
    void Judge(double now, const Signs& signs);

    bool IsCompeting() const
    {
        return m_isCompeting;
    }

    /** Also while it has stopped competing, to see whether the queue is of its own making. */
    bool ExpectsTcp() const
    {
        return m_expectsTcp;
    }

    /** Minus infinity before the first congestion. */
    double GetCongestedAt() const
    {
        return m_congestedAt;
    }

    double GetYieldingSince() const
    {
        return m_yieldingSince;
    }

  private:
    /** The last two losses that were not close together. */
    struct Recurrence
    {
        double last{-HUGE_VAL};
        double former{-HUGE_VAL};

        void Add(double time, double leastGap);
    };

    double m_patience;
    Recurrence m_losses;
    Recurrence m_earlyLosses;
    double m_congestedAt{-HUGE_VAL};
    double m_clearAt{-HUGE_VAL};
    double m_yieldingSince{-HUGE_VAL};
    bool m_isCompeting{false};
    bool m_expectsTcp{false};
};

} // namespace ns3::mcc

#endif // MCC_ERA_PLUS_STANCE_H
