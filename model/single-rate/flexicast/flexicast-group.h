// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLEXICAST_GROUP_H
#define MCC_FLEXICAST_GROUP_H

#include "flexicast-peer.h"

#include <functional>

namespace ns3::mcc
{

/** The members of the multicast group: when its next packet may go, and who holds it back. */
class FlexicastGroup
{
  public:
    /** It draws a wait of up to the time that it is given. */
    using Jitter = std::function<Time(Time)>;

    /** How it has fared since the last review. */
    struct Review
    {
        uint32_t packets{0};
        std::optional<Time> rtt{}; //!< of the member that has held it back longest
        std::vector<FlexicastPeer*> evicted{};
    };

    /** Rates are packets a second. @p content may be null. */
    FlexicastGroup(Time now, double floorRate, double maxRate, ContentSource* content);

    void Add(FlexicastPeer& peer);
    void Remove(Time now, FlexicastPeer& peer);
    /** Call it whenever a member's window may have filled or opened. */
    void Refresh(Time now, FlexicastPeer& peer);
    /** Call it after any of those, to bring GetDue() up to date. */
    void Plan(Time now, const Jitter& drawJitter);
    /** The packet that is due now, if any. */
    std::optional<FlexicastPacket> TakePacket(Time now);
    Review TakeReview(Time now);

    /** Time::Max() while it waits for a window, or has nothing to send. */
    Time GetDue() const
    {
        return m_due;
    }

    double GetRate() const
    {
        return m_rate;
    }

    const std::vector<FlexicastPeer*>& GetMembers() const
    {
        return m_members;
    }

  private:
    void SetBlocking(Time now, FlexicastPeer& peer, bool blocks);
    std::optional<SymbolName> TakeSymbol();
    void Pace(Time now);

    double m_floorRate;
    Time m_shortestGap;
    ContentSource* m_content;
    std::vector<FlexicastPeer*> m_members;
    size_t m_blockers{0};
    uint32_t m_sent{0};
    size_t m_nextSymbol{0};   //!< of a file
    bool m_hasNothing{false}; //!< whether all members have been sent all of it
    Time m_gap;               //!< at the rate of the slowest member's window
    Time m_paceClock;         //!< it lags behind by the burst that may still go
    Time m_pacedUntil;
    Time m_cautiousUntil; //!< until then it sends no faster than its floor
    Time m_due{Time::Max()};
    Time m_reviewedAt;
    uint32_t m_sentAtReview{0};
    double m_rate{0};
    FlexicastArrears m_arrears;
};

} // namespace ns3::mcc

#endif // MCC_FLEXICAST_GROUP_H
