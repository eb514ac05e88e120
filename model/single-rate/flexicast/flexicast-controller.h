// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLEXICAST_CONTROLLER_H
#define MCC_FLEXICAST_CONTROLLER_H

#include "flexicast-group.h"

#include "ns3/data-rate.h"

#include <functional>
#include <map>
#include <queue>

namespace ns3::mcc
{

/** The sender's connections: it opens them on the group or off it, and gives each its turns. */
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
        FlexicastGroup::Jitter drawJitter;
    };

    FlexicastController(Time now, const Settings& settings, Host host);

    void OnFeedback(Time now, Ipv4Address source, const FlexicastFeedback& feedback);
    /** Send what is due. */
    void OnDeadline(Time now);
    /** Time::Max() if it waits for nothing. */
    Time GetDeadline() const;
    /** Evict and readmit receivers. Call it a few times a second. */
    FlexicastGroup::Review OnReview(Time now);

  private:
    using Peer = FlexicastPeer;
    using Turn = std::pair<Time, uint64_t>;

    static uint64_t MakeKey(Ipv4Address address, uint32_t id);
    void OnJoin(Time now, Peer& peer, uint16_t visit);
    void OnAck(Time now, Peer& peer, const FlexicastFeedback& feedback);
    void Open(Time now, Peer& peer, bool isOnGroup);
    void Close(Time now, Peer& peer);
    /** Note whether it blocks the group, and plan its next turn. */
    void Refresh(Time now, Peer& peer);
    void PlanTurn(Peer& peer, Time due);
    void TakeTurn(Time now, Peer& peer);
    /** Give a connection that is off the group its next symbols. */
    void Feed(Time now, Peer& peer);
    void SendToGroup(Time now, const FlexicastPacket& packet);
    /** Of the receivers that are no members. */
    void ReviewOthers(Time now);

    Host m_host;
    Time m_ackDelay;
    double m_floorRate; //!< in packets a second
    std::map<uint64_t, Peer> m_peers;
    /** It also holds turns that have since been moved forward. */
    std::priority_queue<Turn, std::vector<Turn>, std::greater<>> m_turns;
    FlexicastGroup m_group;
    FlexicastProbation m_emptyGroup;
    int64_t m_deliveredOffGroup{0};
};

} // namespace ns3::mcc

#endif // MCC_FLEXICAST_CONTROLLER_H
