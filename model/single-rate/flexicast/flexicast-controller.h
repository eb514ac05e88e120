// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLEXICAST_CONTROLLER_H
#define MCC_FLEXICAST_CONTROLLER_H

#include "flexicast-connection.h"
#include "flexicast-feed.h"
#include "flexicast-floor.h"

#include "ns3/data-rate.h"

#include <functional>
#include <map>
#include <queue>

namespace ns3::mcc
{

/** The sender of Flexicast: who is on the group, and when each packet may go. */
class FlexicastController
{
  public:
    struct Settings
    {
        DataRate minRate;
        DataRate maxRate;
        uint32_t ackEvery{0};
    };

    struct Host
    {
        uint32_t packetSize;
        Ipv4Address group;
        ContentSource* content; //!< or null
        std::function<void(const FlexicastPacket&, Ipv4Address)> send;
        std::function<Time(Time longest)> drawJitter;
    };

    /** How the group has fared since the last review. */
    struct Review
    {
        uint32_t packets{0};
        std::optional<Time> rtt{}; //!< of the receiver that has held it back longest
    };

    FlexicastController(Time now, const Settings& settings, Host host);

    void OnFeedback(Time now, Ipv4Address source, const FlexicastFeedback& feedback);
    /** Send what is due. */
    void OnDeadline(Time now);
    /** Time::Max() if it waits for nothing. */
    Time GetDeadline() const;
    /** Evict and readmit receivers. Call it a few times a second. */
    Review OnReview(Time now);

  private:
    struct Peer
    {
        Ipv4Address address;
        uint32_t id;
        FlexicastFeed feed;
        uint16_t visit{0};
        uint16_t connections{0};
        std::unique_ptr<FlexicastConnection> connection{};
        FlexicastProbation probation{};
        bool isMember{false}; //!< whether the group waits for it
        std::optional<Time> blocksSince{};
        double blockedSeconds{0}; //!< lately
        Time due{Time::Max()};    //!< its next turn
        bool isJittering{false};  //!< whether a turn is planned for what it wants to send
    };

    using Turn = std::pair<Time, uint64_t>;

    static uint64_t MakeKey(Ipv4Address address, uint32_t id);
    void OnJoin(Time now, Peer& peer, uint16_t visit);
    void OnAck(Time now, Peer& peer, const FlexicastFeedback& feedback);
    void Open(Time now, Peer& peer, bool isOnGroup);
    void Close(Time now, Peer& peer);
    /** Note whether it blocks the group, and plan its next turn. */
    void Refresh(Time now, Peer& peer);
    void SetBlocking(Time now, Peer& peer, bool blocks);
    void PlanTurn(Peer& peer, Time due);
    void TakeTurn(Time now, Peer& peer);
    /** Give a connection that is off the group its next symbols. */
    void Feed(Time now, Peer& peer);
    void PlanGroupPacket(Time now);
    void SendGroupPacket(Time now);
    std::optional<SymbolName> TakeGroupSymbol();
    /** The congested members that have lately blocked the group longest. */
    std::vector<Peer*> FindCulprits(Time now, Time span, Review& review);
    /** Of the receivers that are no members. */
    void ReviewOthers(Time now);

    Host m_host;
    Time m_ackDelay;
    double m_floorRate; //!< in packets a second, like the next
    double m_groupRate{0};
    Time m_shortestGap;
    std::map<uint64_t, Peer> m_peers;
    std::vector<Peer*> m_members;
    size_t m_blockers{0};
    /** It also holds turns that have since been moved forward. */
    std::priority_queue<Turn, std::vector<Turn>, std::greater<>> m_turns;
    uint32_t m_sent{0};
    size_t m_nextSymbol{0};   //!< of a file
    bool m_hasNothing{false}; //!< whether all members have been sent all of it
    Time m_gap;               //!< at the rate of the slowest member's window
    Time m_paceClock;         //!< it lags behind by the burst that may still go
    Time m_pacedUntil;
    Time m_cautiousUntil; //!< until then it sends no faster than its floor
    Time m_groupDue{Time::Max()};
    Time m_reviewedAt;
    uint32_t m_sentAtReview{0};
    FlexicastArrears m_arrears;
    FlexicastProbation m_emptyGroup;
    int64_t m_deliveredOffGroup{0};
};

} // namespace ns3::mcc

#endif // MCC_FLEXICAST_CONTROLLER_H
