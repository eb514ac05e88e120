// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_MDP_CC_LOSS_ESTIMATOR_H
#define MCC_MDP_CC_LOSS_ESTIMATOR_H

#include "ns3/loss-events.h"
#include "ns3/loss-history.h"

#include <boost/container/flat_set.hpp>
#include <optional>

namespace ns3::mcc
{

/** A receiver's loss event rate, by either of the methods that Macker and Adamson compare. */
class MdpCcLossEstimator
{
  public:
    enum Method
    {
        HISTORY, //!< TFRC's weighted and discounted mean of the last intervals
        EWMA
    };

    struct Settings
    {
        Method method{HISTORY};
        double ewmaGain{0};
        /** Whether the EWMA rises more slowly, the more packets a round trip holds. */
        bool adaptsGain{false};
    };

    /** @p reorderThreshold later packets prove a loss, or more once a packet has been later. */
    explicit MdpCcLossEstimator(const Settings& settings, uint32_t reorderThreshold = 1);

    /** A packet that is no duplicate. The sender sends one in each @p gap. */
    void OnPacket(Time now, uint32_t sequence, Time rtt, Time gap);
    /** 0 before the first loss. */
    double GetRate() const;

  private:
    /** Account for the next packet in order, and for any that are missing just before it. */
    void Settle(Time now, uint32_t sequence, Time rtt, Time gap);
    /** An event begins with the packet @p lost, so many packets after the last loss or event. */
    void AddEvent(uint32_t lost, double interval, double risingGain);
    double GetRisingGain(Time rtt, Time gap) const;

    Settings m_settings;
    /** Up to this packet, each has arrived or counts as lost. */
    std::optional<uint32_t> m_settled;
    Time m_settledAt;
    uint32_t m_highest{0};
    /** Arrivals beyond a hole. */
    boost::container::flat_set<uint32_t> m_ahead;
    /** The most places by which a packet has been late. A hole may wait for so many. */
    uint32_t m_reorderDepth;

    LossEvents m_events;
    Time m_eventEnd;
    double m_sinceLoss{0};
    LossHistory m_history{true};
    double m_ewmaInterval{0};
};

} // namespace ns3::mcc

#endif // MCC_MDP_CC_LOSS_ESTIMATOR_H
