// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLEXICAST_CONNECTION_H
#define MCC_FLEXICAST_CONNECTION_H

#include "flexicast-messages.h"

#include "ns3/linux-tcp.h"

#include <deque>

namespace ns3::mcc
{

/**
 * One receiver's reliable connection, as the sender sees it. On the group, its segments are the
 * group's packets from `first` on, and only their repairs go by unicast.
 */
class FlexicastConnection
{
  public:
    /** @p form has the fields that all of its packets share. */
    FlexicastConnection(Time now,
                        const FlexicastPacket& form,
                        Time ackDelay,
                        std::unique_ptr<WindowController> window);

    void OnAck(Time now, const FlexicastFeedback& feedback);
    /** What is due by unicast: the opening, repairs, and the symbols given to Append(). */
    std::vector<FlexicastPacket> TakePackets(Time now);
    /** Give it a symbol to send by unicast. */
    void Append(SymbolName symbol);
    /** The group's @p packet counts as its next segment. It must have room. */
    void OnGroupPacket(const FlexicastPacket& packet);
    FlexicastPacket MakePacket(Time now, FlexicastPacket::Type type) const;

    /** Whether its path has shown a limit, by a loss or a queue. */
    bool IsCongested() const;
    /** Whether the group's packets have long failed to reach it. */
    bool IsDeaf(Time now) const;
    /** The time for each packet at the rate that its window allows. */
    Time GetGap() const;

    /** The symbols that it has been given and may not have delivered. */
    const std::deque<SymbolName>& GetUnacknowledged() const
    {
        return m_symbols;
    }

    /** Those of them that it has not yet sent. */
    int64_t CountUnsent() const
    {
        return m_tcp.GetLastAcknowledged() + static_cast<int64_t>(m_symbols.size()) -
               m_tcp.GetLastSent();
    }

    const FlexicastPacket& GetForm() const
    {
        return m_form;
    }

    Time GetHeardAt() const
    {
        return m_heardAt;
    }

    const LinuxTcp& GetTcp() const
    {
        return m_tcp;
    }

  private:
    FlexicastPacket m_form;
    Time m_ackDelay;
    LinuxTcp m_tcp;
    std::deque<SymbolName> m_symbols;
    bool m_hasLost{false};
    Time m_heardAt;
    /** Since when it has owed word that it hears the group. */
    Time m_unheardSince{Time::Max()};
};

} // namespace ns3::mcc

#endif // MCC_FLEXICAST_CONNECTION_H
