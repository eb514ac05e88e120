// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_MEMBERSHIP_TABLE_H
#define MCC_MEMBERSHIP_TABLE_H

#include "multicast-control.h"

#include "ns3/mcc-alarm.h"

#include <boost/container/flat_map.hpp>

namespace ns3::mcc
{

/** The side of a link that is asked for channels, in IGMP and PIM alike: each is held for a time.
 */
class MembershipTable
{
  public:
    /** @p listener hears when channels appear and when they go. */
    explicit MembershipTable(ChangeListener listener);

    /** Hold the joins for @p holdTime from now, and the leaves for at most @p lingerTime. */
    void Update(const MembershipChange& change, Time holdTime, Time lingerTime);
    /** Drop the channels of @p source after @p grace, unless they are joined again by then. */
    void Expire(Ipv4Address source, Time grace);
    /** Zero for a channel that is not held. */
    Time GetTimeLeft(const SsmChannel& channel) const;

    bool Holds(const SsmChannel& channel) const;
    SsmChannels GetHeldOf(Ipv4Address source) const;

  private:
    /** Drop what has expired, and report that together with the channels that @p appeared. */
    void Settle(SsmChannels appeared);

    ChangeListener m_listener;
    boost::container::flat_map<SsmChannel, Time> m_expiries;
    Alarm m_nextExpiry{[this] { Settle({}); }};
};

} // namespace ns3::mcc

#endif // MCC_MEMBERSHIP_TABLE_H
