// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_JOIN_ANNOUNCER_H
#define MCC_JOIN_ANNOUNCER_H

#include "multicast-control.h"

#include "ns3/mcc-alarm.h"

#include <boost/container/flat_map.hpp>
#include <boost/container/flat_set.hpp>

namespace ns3::mcc
{

using ChannelSet = boost::container::flat_set<SsmChannel>;

/**
 * The side of a link that asks for channels, in IGMP and PIM alike. It announces each change at
 * once, and repeats it in case the message was lost (RFC 3376, 5.1).
 */
class JoinAnnouncer
{
  public:
    /** Sends one message. A refresh restates channels that are held. */
    using Sender = std::function<void(const MembershipChange&, bool isRefresh)>;

    /** @p capacity is the number of channels that fit into a message. */
    JoinAnnouncer(const ControlLink& link, size_t capacity, Sender send);

    void Change(const MembershipChange& change);
    /** Restate those of @p channels that are held. */
    void Refresh(const ChannelSet& channels);
    /** Announce all that is held as if it were new, and so repeatedly. */
    void JoinAgain();
    const ChannelSet& GetHeld() const;

  private:
    void Announce(const SsmChannels& channels, bool isRefresh);
    void Repeat();
    void PlanRepeat();

    const ControlLink& m_link;
    size_t m_capacity;
    Sender m_send;
    ChannelSet m_held;
    boost::container::flat_map<SsmChannel, int> m_repeatsLeft;
    Alarm m_repeat{[this] { Repeat(); }};
};

} // namespace ns3::mcc

#endif // MCC_JOIN_ANNOUNCER_H
