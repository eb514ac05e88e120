// SPDX-License-Identifier: GPL-2.0-only

#include "era-plus-stance.h"

#include <algorithm>
#include <utility>

namespace ns3::mcc
{

namespace
{

// TCP has lulls, so it takes longer to believe that it has gone.
constexpr double CALM_BESIDE_TCP = 2;
constexpr double CALM_RTTS_BESIDE_TCP = 25;
/** Then it yields again, since the queue that it competes in may be of its own making. */
constexpr double COMPETING_SECONDS = 24;

/** Times the usual. By default that stays under the 10 s after which BBR drains its queue. */
constexpr double FIRST_PATIENCE = 1.5;
constexpr double STARVED_PATIENCE = 3;

// The least and the most time over which two losses count as recurring.
constexpr double LOSS_GAP = 3;
constexpr double LOSS_MEMORY = 30;
constexpr double EARLY_LOSS_GAP = 0.5;
constexpr double EARLY_LOSS_MEMORY = 60;

} // namespace

EraPlusStance::EraPlusStance(double patience)
    : m_patience(patience)
{
}

void
EraPlusStance::OnLoss(double time, bool isEarly)
{
    m_losses.Add(time, LOSS_GAP);
    if (isEarly)
    {
        m_earlyLosses.Add(time, EARLY_LOSS_GAP);
    }
}

void
EraPlusStance::Judge(double now, const Signs& signs)
{
    (signs.isCongested ? m_congestedAt : m_clearAt) = now;
    const double lull = std::max(CALM_BESIDE_TCP, CALM_RTTS_BESIDE_TCP * signs.rtt);
    // One that has never seen the queue empty takes each dip of TCP's for calm, and starves.
    const bool isCalm = now - m_congestedAt >= (m_expectsTcp || signs.isStarved ? lull : CALM);
    if (isCalm || (now - m_yieldingSince > m_patience + COMPETING_SECONDS && !signs.hasSawtooth))
    {
        m_yieldingSince = now;
    }

    // Sessions that start one after another can keep a queue for a while too, but lose little.
    const bool isProven =
        m_expectsTcp || now - m_losses.former < LOSS_MEMORY ||
        now - m_clearAt > FIRST_PATIENCE * m_patience ||
        (signs.isStarved && now - m_yieldingSince > STARVED_PATIENCE * m_patience);
    const bool keepsQueue =
        now - m_yieldingSince > m_patience && (m_isCompeting || (signs.isCongested && isProven));
    // Under an AQM or random loss, TCP keeps no queue that would give it away.
    const bool losesEarly = now - m_earlyLosses.former < EARLY_LOSS_MEMORY;
    m_isCompeting = keepsQueue || losesEarly;
    m_expectsTcp = m_isCompeting || (m_expectsTcp && !isCalm);
}

void
EraPlusStance::Recurrence::Add(double time, double leastGap)
{
    if (time > last + leastGap)
    {
        former = std::exchange(last, time);
    }
}

} // namespace ns3::mcc
