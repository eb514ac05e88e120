// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_MULTICAST_TREES_H
#define MCC_MULTICAST_TREES_H

#include "igmp-host.h"
#include "igmp-router.h"
#include "pim-interface.h"

#include <boost/container/flat_map.hpp>
#include <memory>
#include <unordered_map>

namespace ns3::mcc
{

/**
 * One node's share of every multicast tree. Each node is host and router at once: its own members
 * join by IGMP, and what its links ask for it passes on by PIM, both towards the source.
 */
class MulticastTrees
{
  public:
    /** The next hop towards a source. */
    struct Upstream
    {
        uint32_t interface{0};
        Ipv4Address neighbor;
    };

    /** What the trees need of the network beneath them. */
    class Network
    {
      public:
        virtual ~Network() = default;
        /** Nothing if @p source is this node. */
        virtual std::optional<Upstream> FindUpstream(Ipv4Address source) = 0;
        virtual ControlLink OpenControlLink(uint32_t interface) = 0;
    };

    /** What to do with a channel's packets. */
    struct Entry
    {
        std::optional<Upstream> upstream;
        uint32_t localMembers{0};
        /** The interfaces to forward on, and how many of IGMP and PIM ask for that. */
        boost::container::flat_map<uint32_t, int> branches{};
    };

    explicit MulticastTrees(Network& network);

    /** One local member's joins and leaves. It may leave only what it has joined. */
    void ChangeLocalMember(const MembershipChange& change);
    /** Take an IGMP or PIM message. Malformed ones are dropped. */
    void Receive(uint32_t interface, uint8_t protocol, const Payload& packet);
    /** @p listener hears when a channel of which this node is the source gains its first member. */
    void WatchOwnChannels(std::function<void()> listener);
    /** Null if nobody here or behind this node wants @p channel. */
    const Entry* Find(const SsmChannel& channel) const;

  private:
    struct Interface
    {
        Interface(ControlLink controlLink, const ChangeListener& listener);

        ControlLink link;
        IgmpHost host;
        IgmpRouter router;
        PimInterface pim;
    };

    /** Adds a step of 1 or -1 to one of an entry's counts; says whether it began or ceased. */
    using Counter = std::function<bool(Entry&, int step)>;
    using Announcer =
        std::function<void(Interface&, const MembershipChange&, Ipv4Address neighbor)>;

    void ChangeBranch(uint32_t interface, const MembershipChange& change);
    void Apply(const MembershipChange& change, const Counter& count, const Announcer& announce);
    Interface& GetInterface(uint32_t index);

    Network& m_network;
    std::function<void()> m_onOwnChannelJoined;
    std::unordered_map<uint64_t, Entry> m_entries;
    std::map<uint32_t, std::unique_ptr<Interface>> m_interfaces;
};

} // namespace ns3::mcc

#endif // MCC_MULTICAST_TREES_H
