// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RECORD_KEEPER_H
#define MCC_RECORD_KEEPER_H

#include "metric-meter.h"
#include "packet-metrics.h"

#include "ns3/simulator.h"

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
    RecordKeeper(const RecordKeeper&) = delete;
    RecordKeeper& operator=(const RecordKeeper&) = delete;

    /** Make it a receiver's, before any metric is declared. */
    void FollowReceiver();
    /** The spans in which the application takes part, in order. Those that are over must stay. */
    void SetMembership(std::vector<Window> spans);

    /** Where to count what happens now. */
    Tally& Now()
    {
        if (Simulator::Now() >= m_boundary)
        {
            Advance();
        }
        return m_pending;
    }

    /** For what several nodes count. One that lags may come after others whose time is later. */
    void Count(Time now, double Tally::* counter, double amount)
    {
        if (now >= m_boundary)
        {
            Advance();
        }
        if (now >= m_pendingFrom)
        {
            m_pending.*counter += amount;
        }
        else
        {
            PostLate(now, counter, amount);
        }
    }

    void CountReceived(uint32_t bytes, Time delay);
    /** Keep that metric, if it is not kept yet. @p metric must outlive the keeper. */
    MetricMeter& Declare(const MetricDefinition& metric);
    /** Only the time as a member counts. */
    void Measure(const MetricDefinition& metric, double value);
    void BeginVisit();
    /** Its gauges hold no value from now on. */
    void EndVisit();
    void SetQuitReason(const std::string& reason);
    /** It takes effect with the next rate. */
    void SetLevel(uint32_t level);
    void SetRate(double rate);
    /** It holds until the next call, or the end of this span as a member. */
    void SetRole(bool isRepresentative);
    /** Up to date. */
    const Record& Get();

  private:
    void Advance();
    /** The first span as a member that has not ended by @p time, or else an empty one. */
    Window FindMembership(Time time) const;
    void PostTally();
    void PostLate(Time time, double Tally::* counter, double amount);
    void PostPacketValues();
    void PostStay();
    void PostRole();

    /** The span that m_pending counts. */
    Time m_pendingFrom;
    Time m_boundary;
    /** For each of PACKET_METRICS. They wait here, so that a packet touches no meter's memory. */
    std::array<std::vector<float>, PACKET_METRICS.size()> m_pendingValues;
    Tally m_pending;
    /** The bytes received in that span's second that are posted already. */
    double m_postedBytes{0};
    /** A receiver's begin with those of PACKET_METRICS. */
    std::vector<MetricMeter> m_meters;

    uint32_t m_nextLevel{0};
    /** What holds now, and since when it is not posted. */
    RateChange m_held;
    /** The span as a representative that is not posted. */
    Time m_roleFrom;
    Time m_roleEnd;

    const std::vector<Window>& m_windows;
    Record m_record;
    std::vector<Window> m_membership;
    Time m_visitBegin;
};

} // namespace ns3::mcc

#endif // MCC_RECORD_KEEPER_H
