// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_MDP_CC_NACKS_H
#define MCC_MDP_CC_NACKS_H

#include "mdp-cc-messages.h"

#include "ns3/nack-backoff.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

namespace ns3::mcc
{

// With parity repair, a NACK for n packets of a block also serves everyone who lacks n or fewer.
// Without Repair, a cycle stands for the block, and nothing is repaired.

/** The sender's part: it times the cycles, and reflects the NACK that asks for most. */
class MdpCcNackReflector
{
  public:
    /** The first cycle counts from 0 on the clock, or from @p now if that is earlier. */
    explicit MdpCcNackReflector(Time now)
        : m_cycleStart(Min(now, Time()))
    {
    }

    /** What to send now. Backoffs last up to @p backoffRtts times @p rtt, and a cycle two more. */
    MdpCcNackState OnSend(Time now, Time rtt, uint32_t backoffRtts)
    {
        if (now - m_cycleStart >= rtt * (backoffRtts + 2))
        {
            m_cycleStart = now;
            ++m_state.cycle;
            m_state.mostLosses = 0;
        }
        m_state.longestBackoff = rtt * backoffRtts;
        return m_state;
    }

    void OnReport(const MdpCcReport& report)
    {
        if (report.cycle == m_state.cycle)
        {
            m_state.mostLosses = std::max(m_state.mostLosses, report.losses);
        }
    }

  private:
    MdpCcNackState m_state;
    Time m_cycleStart;
};

/** A receiver's part: when to send a NACK, if at all. */
class MdpCcNackTimer
{
  public:
    struct Settings
    {
        uint32_t groupSize{0};
    };

    struct Nack
    {
        Time due;
        uint8_t cycle;
        uint16_t losses;
    };

    /** @p draw is uniform in [0, 1). */
    MdpCcNackTimer(const Settings& settings, std::function<double()> draw)
        : m_backoff(settings.groupSize),
          m_draw(std::move(draw))
    {
    }

    /** The next cycle's NACK asks for so many more. */
    void OnLoss(uint32_t packets)
    {
        m_losses = std::min<uint64_t>(uint64_t{m_losses} + packets, UINT16_MAX);
    }

    /** A packet in order, which proves @p missing ones lost. */
    void OnData(Time now, const MdpCcNackState& state, uint32_t missing)
    {
        OnLoss(missing);
        if (std::exchange(m_cycle, state.cycle) != state.cycle)
        {
            m_pending.reset();
            if (m_losses > 0)
            {
                const Time wait = m_backoff.GetWait(state.longestBackoff, m_draw());
                m_pending = {now + wait, m_cycle, m_losses};
            }
            m_losses = 0;
        }
        if (m_pending && m_pending->losses <= state.mostLosses)
        {
            m_pending.reset();
        }
    }

    const std::optional<Nack>& GetPending() const
    {
        return m_pending;
    }

    void OnSent()
    {
        m_pending.reset();
    }

  private:
    NackBackoff m_backoff;
    std::function<double()> m_draw;
    uint8_t m_cycle{0};
    uint16_t m_losses{0};
    std::optional<Nack> m_pending;
};

} // namespace ns3::mcc

#endif // MCC_MDP_CC_NACKS_H
