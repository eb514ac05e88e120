// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_MULTICAST_TREES_H
#define MCC_MULTICAST_TREES_H

#include "multicast-interface.h"

#include <boost/container/flat_map.hpp>
#include <boost/container/flat_set.hpp>
#include <boost/container/small_vector.hpp>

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

        bool operator==(const Upstream& other) const
        {
            return interface == other.interface && neighbor == other.neighbor;
        }
    };

    /** What the trees need of the network beneath them. */
    class Network
    {
      public:
        virtual ~Network() = default;
        virtual bool IsOwn(Ipv4Address address) const = 0;
        /** By unicast routing. Nothing if there is no route. */
        virtual std::optional<Upstream> FindUpstream(Ipv4Address source) = 0;
        virtual bool IsUp(uint32_t interface) const = 0;

        virtual ControlLink OpenControlLink(uint32_t interface) = 0;
    };

    struct Source;

    /** What to do with a channel's packets. */
    struct Entry
    {
        const Source* source{nullptr};
        bool hasMembers{false};
        /** Of the last packet forwarded. Routes have no metric in ns-3, so asserts use this. */
        mutable uint8_t ttl{0};
        boost::container::
            flat_set<uint32_t, std::less<>, boost::container::small_vector<uint32_t, 10>>
                branches{};
    };

    struct Source
    {
        bool isOwn{false};
        /** Packets count only if they come by this interface. */
        std::optional<Upstream> route;
        /** Where we have joined: along the route, but on a LAN at the winner of its asserts. */
        std::optional<Upstream> joinedAt;
        /** For all its channels that have members but no branch, as a host's do. */
        Entry ofMembersAlone{this, true};
    };

    explicit MulticastTrees(Network& network);

    /** One local member's joins and leaves. It may leave only what it has joined. */
    void ChangeLocalMember(const MembershipChange& change);
    /** Take an IGMP or PIM message. */
    void Receive(uint32_t interface, uint8_t protocol, Ipv4Address sender, const Payload& packet);
    /** A packet of @p source came by one of its own branches. */
    void OnDuplicate(uint32_t interface, Ipv4Address source);
    /** Move the trees whose unicast route has moved. */
    void FollowRoutes();
    /** @p interface went up or down, or its link has come back. */
    void OnLinkChange(uint32_t interface);
    /** The link at @p interface works again. Both ends forget what the other has asked for. */
    void OnRepair(uint32_t interface);
    /** Stop forwarding sources onto a failed link, over which no prune can come. */
    void CutBranch(uint32_t interface, const std::function<bool(Ipv4Address source)>& isCut);

    /** @p listener hears when a channel of which this node is the source gains its first member. */
    void WatchOwnChannels(std::function<void()> listener);
    /** Null if nobody here or behind this node wants @p channel. */
    const Entry* Find(const SsmChannel& channel) const;

  private:
    /** Notes a join or a leave; says whether that is news for the upstream. */
    using Updater = std::function<bool(const SsmChannel&, bool isJoin)>;
    enum class Asker
    {
        MEMBERS,
        BRANCHES
    };

    void Apply(const MembershipChange& change, Asker asker, const Updater& update);
    void Announce(Asker asker, const Upstream& upstream, const MembershipChange& news);
    /** Make @p interface a branch of those of @p channels that it asks for and may have. */
    void SettleBranches(uint32_t interface, const SsmChannels& channels);
    void Expire(uint32_t interface, Ipv4Address source, Time grace);
    void Reroute(Ipv4Address address);
    /** The channels of a source that this node's members or its branches want. */
    SsmChannels ListWanted(Ipv4Address source, Asker asker) const;
    std::optional<PimAssert> FindClaim(uint32_t interface, Ipv4Address source) const;
    std::optional<Upstream> FindJoinTarget(Ipv4Address source, std::optional<Upstream> route) const;
    Source& GetSource(Ipv4Address address);
    MulticastInterface& GetInterface(uint32_t index);

    Network& m_network;
    std::function<void()> m_onOwnChannelJoined;
    /** Of the channels that have branches, by their keys. */
    boost::container::flat_map<uint64_t, std::unique_ptr<Entry>> m_entries;
    /** How many local members each channel has, if any. */
    boost::container::flat_map<uint64_t, uint32_t> m_members;
    std::map<Ipv4Address, Source> m_sources;
    std::map<uint32_t, MulticastInterface> m_interfaces;
};

} // namespace ns3::mcc

#endif // MCC_MULTICAST_TREES_H
