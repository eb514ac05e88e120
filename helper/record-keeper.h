// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RECORD_KEEPER_H
#define MCC_RECORD_KEEPER_H

#include "delay-histogram.h"
#include "mcc-record.h"

#include "ns3/simulator.h"

#include <functional>

namespace ns3::mcc
{

/**
 * Keeps one Record. Counts gather in one small tally, and are posted to their windows and their
 * second only when the next boundary has passed, so that a packet costs a few additions.
 */
class RecordKeeper
{
  public:
    /** @p windows must outlive it. */
    RecordKeeper(const std::vector<Window>& windows, bool hasSeries);

    /**
     * Make it a receiver's. @p findMembership is asked as the run goes, since a program may set
     * the times after this call.
     */
    void FollowReceiver(std::function<Window()> findMembership);

    /** Where to count what happens now. */
    Tally& Now()
    {
        if (Simulator::Now() >= m_boundary)
        {
            Advance();
        }
        return m_pending;
    }

    void CountReceived(uint32_t bytes, Time delay);
    void SetQuitReason(const std::string& reason);
    /** It takes effect with the next rate. */
    void SetLevel(uint32_t level);
    void SetRate(double rate);
    /** The receiver is a representative from now until @p end, whatever was said before. */
    void RepresentUntil(Time end);
    /** Up to date. */
    const Record& Get();

  private:
    void Advance();
    /** The part of that window in which the receiver is a member. It may end before it begins. */
    Window FindMembership(size_t window) const;
    void PostTally();
    void PostDelays();
    void PostStay();
    void PostRole();
    Tally& GetTallyOf(int64_t second);

    Time m_boundary;
    Tally m_pending;
    /** A time in the span that m_pending counts. */
    Time m_pendingAt;
    /** The bytes received in that span's second that are posted already. */
    double m_postedBytes{0};
    std::vector<float> m_pendingDelays;

    uint32_t m_nextLevel{0};
    /** What holds now, and since when it is not posted. */
    RateChange m_held;
    /** The span as a representative that is not posted. */
    Time m_roleFrom;
    Time m_roleEnd;

    const std::vector<Window>& m_windows;
    Record m_record;
    std::function<Window()> m_findMembership;
    /** One for each window, if it is a receiver. */
    std::vector<DelayHistogram> m_delays;
};

} // namespace ns3::mcc

#endif // MCC_RECORD_KEEPER_H
