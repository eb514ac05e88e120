// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_WEBRC_SCHEDULE_H
#define MCC_WEBRC_SCHEDULE_H

#include "webrc-messages.h"
#include "webrc-waves.h"

#include "ns3/nstime.h"

#include <deque>
#include <functional>
#include <optional>

namespace ns3::mcc
{

/** A WEBRC sender's packets, whose times and numbers follow from the clock. */
class WebrcSchedule
{
  public:
    /** One wave, or one slot of the base channel. Its packets are numbered along the curve. */
    struct Run
    {
        uint16_t channel;
        /** When its rate is the base rate, and packet 0 would be due but for the offset. */
        Time origin;
        /** In packets, below 1. */
        double offset;
        uint32_t sequenceAtOrigin;
        int64_t next;
        int64_t end;
        Time endsAt;
        /** Whether the sender has planned its next packet. */
        bool isAwake{false};

        /** The next packet's PSN. That packet then counts as sent. */
        uint32_t TakeSequence()
        {
            return sequenceAtOrigin + static_cast<uint32_t>(next++);
        }
    };

    /** @p draw is uniform in [0, 1). */
    WebrcSchedule(Time now, WebrcWaves waves, std::function<double()> draw);

    /** Call it at once, and then at each GetSlotEnd(). Runs that go on keep their addresses. */
    void BeginSlot();
    /** Skip the packets of @p run that were due before @p now, and give GetDeparture(). */
    std::optional<Time> Resume(Run& run, Time now, Time jitter) const;

    /** When the next packet of @p run leaves, if it has one left. */
    std::optional<Time> GetDeparture(const Run& run, Time jitter) const;
    WebrcHeader GetHeader() const;
    /** The place of @p run among GetRuns(). */
    uint32_t GetLayer(const Run& run) const;

    const WebrcWaves& GetWaves() const
    {
        return m_waves;
    }

    const Time& GetSlotEnd() const
    {
        return m_slotEnd;
    }

    /** That of the base channel, and then the active waves from the lowest up. */
    std::deque<Run>& GetRuns()
    {
        return m_runs;
    }

  private:
    Run MakeBaseRun() const;
    Run DrawWave(uint32_t layer) const;

    WebrcWaves m_waves;
    std::function<double()> m_draw;
    /** Unlike CTSI, it does not wrap. */
    uint64_t m_slot;
    Time m_slotEnd;
    std::deque<Run> m_runs;
};

} // namespace ns3::mcc

#endif // MCC_WEBRC_SCHEDULE_H
