// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_WEBRC_CONTROLLER_H
#define MCC_WEBRC_CONTROLLER_H

#include "webrc-filters.h"
#include "webrc-messages.h"
#include "webrc-waves.h"

#include "ns3/data-rate.h"
#include "ns3/layer-plan.h"
#include "ns3/layered-messages.h"
#include "ns3/level-reason.h"

#include <optional>
#include <vector>

namespace ns3::mcc
{

/**
 * A receiver's decisions, from joining the base channel until it leaves the session (RFC 3738,
 * 3.2). Rates are packets a second.
 */
class WebrcController
{
  public:
    /** The session's, and what each receiver may choose for itself. */
    struct Settings : WebrcWaves::Settings
    {
        uint32_t packetSize{0};    //!< LENP_B
        DataRate maxReceptionRate; //!< MRR_b
        uint32_t epochsPerSlot{0}; //!< TSD / EL
        double alpha{0};
        double nu{0};
        double delta{0};
        bool checksStartUpRate{false};
        bool waitsForFallingRate{false};
        double baseLossLimit{0};
        /** The packets of a new slot that prove the end of the last slot's wave lost. */
        uint32_t packetsThatEndWave{1};
    };

    WebrcController(Time now, const LayerPlan& layers, const Settings& settings);

    /** Gives the packets missing at the end of a wave that this one shows is over. */
    uint32_t OnPacket(const LayeredArrival& arrival, const WebrcHeader& header);
    void OnEpoch(Time now);
    /** Call it at GetJoinDeadline(). */
    void OnJoinTimeout();

    /** The channels to hold: NWC waves and the base channel. 0 once it has left the session. */
    uint32_t GetLevel() const;
    const LevelReason& GetReason() const;
    uint16_t GetChannelOf(uint32_t layer) const;
    /** What the sender puts on those channels in the epoch from @p now, in ten steps a slot. */
    double GetSubscribedRate(Time now) const;
    Time GetEpochLength() const;
    /** Nothing unless it awaits a wave's first packet. */
    std::optional<Time> GetJoinDeadline() const;
    /** Nothing before the first packet. */
    std::optional<Time> GetRtt() const;
    /** Nothing during start-up. */
    std::optional<double> GetLossRate() const;

  private:
    struct Tally
    {
        double received{0};
        double lost{0};
    };

    void Orient(Time now, uint32_t baseSequence, uint16_t slot);
    uint32_t FollowSlot(Time now, uint16_t slot);
    void OnWavePacket(Time now, const LayeredHeader& header);
    void MeasureJoin(Time now);
    void CountLoss(Time now, uint32_t packets);
    void WatchBaseLoss(const LayeredArrival& arrival);
    void UpdateRates(double received, double sent);
    void ConsiderJoining(Time now, double received);
    bool IsTrueRateLagging() const;
    void SetThreshold(double rate);
    void MakeEquationGive(double rate);
    void Leave(const char* reason);
    /** By how much the rate grows when one wave is added to @p waves. */
    double GetGrowth(uint32_t waves) const;
    /** Zeta. */
    double GetTrueRateWeight() const;

    bool IsStartingUp() const
    {
        return !m_loss;
    }

    WebrcWaves m_waves;
    Settings m_settings;
    double m_maxRate; //!< MRR_P
    Time m_epochLength;

    LevelReason m_reason{"it starts"};
    bool m_hasLeft{false};
    uint16_t m_slot{0}; //!< CTSI
    /** Packets of later slots that have come while the lowest wave lacks its end. */
    uint32_t m_packetsAhead{0};
    Time m_slotBeganAt;
    Time m_slotSeenAt;
    Time m_lastPacketAt;
    /** For each wave that is held, from the lowest up, its highest sequence number so far. */
    std::vector<std::optional<uint32_t>> m_held;

    Time m_joinedAt;
    bool m_isJoining{false};
    /** When the latest wave's first packet came, and how long after its join. */
    Time m_answeredAt;
    std::optional<Time> m_joinDelay;

    Time m_lossEventEnd{Time::Min()};
    Tally m_epoch;
    /** Since the last packet of any wave. */
    Tally m_baseAlone;

    std::optional<WebrcRttFilter> m_rtt;
    std::optional<WebrcLossFilter> m_loss;
    double m_trueRate{0};        //!< TRR_P
    double m_anticipatedRate{0}; //!< ARR_P
    double m_peakSinceJoin{0};   //!< RRmax
    double m_threshold{0};       //!< SSR_P, after start-up
};

} // namespace ns3::mcc

#endif // MCC_WEBRC_CONTROLLER_H
