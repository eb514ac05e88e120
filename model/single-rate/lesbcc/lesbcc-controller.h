// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LESBCC_CONTROLLER_H
#define MCC_LESBCC_CONTROLLER_H

#include "ns3/data-rate.h"
#include "ns3/nstime.h"
#include "ns3/rate-reason.h"
#include "ns3/single-rate-messages.h"

#include <functional>
#include <optional>
#include <unordered_map>

namespace ns3::mcc
{

/** LESBCC's filters and AIMD, after chapter 3 and Appendix A of Önal's thesis. Rates are bit/s. */
class LesbccController
{
  public:
    struct Settings
    {
        DataRate initialRate;
        /** Packets a round trip that the rate gains each round trip. */
        double increase{0};
        /** What a cut leaves of the rate. */
        double decrease{0};
        /** RTT samples below this share of the estimate are ignored. */
        double rttFloor{0};
        /** The estimate until the first NAK. */
        Time initialRtt;
    };

    /** @p draw is uniform in [0, 1). */
    LesbccController(Time now,
                     const Settings& settings,
                     uint32_t packetSize,
                     double maxRate,
                     std::function<double()> draw);

    /** A NAK for the packet sent at @p sent. If it cuts the rate, gives the silence to keep. */
    std::optional<Time> OnNak(Time now, ReceiverId receiver, Time sent);
    /** Call it at GetNextIncrease(). */
    void OnIncreaseDue(Time now);

    Time GetNextIncrease() const;
    double GetRate() const;
    /** Why the rate has last changed. */
    const RateReason& GetReason() const;
    Time GetSmoothedRtt() const;

  private:
    struct Receiver
    {
        Time lastEvent;
        double events{0};
    };

    void EstimateRtt(double sample);
    /** LI2LE: one loss event a round trip for each receiver. Null if it is no new event. */
    Receiver* FindEvent(Time now, ReceiverId id);
    /** Max-LPR: passes as many events as the worst receiver has. */
    bool PassesInProportion(Receiver& receiver);
    /** The smoothed RTT and so many deviations. */
    Time GetRttPlus(int deviations) const;

    Settings m_settings;
    uint32_t m_packetSize;
    double m_maxRate;
    std::function<double()> m_draw;
    double m_rate;
    RateReason m_reason{"it starts"};
    double m_rtt;
    double m_deviation{0};
    std::unordered_map<ReceiverId, Receiver> m_receivers;
    double m_allEvents{0};
    double m_mostEvents{0};
    Time m_epochEnd;
    Time m_nextIncrease;
    uint64_t m_increases{0};
};

} // namespace ns3::mcc

#endif // MCC_LESBCC_CONTROLLER_H
