// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_SSM_CHANNEL_H
#define MCC_SSM_CHANNEL_H

#include "ns3/address-bits.h"
#include "ns3/ipv4-address.h"

#include <vector>

namespace ns3::mcc
{

/** Link-local groups (224.0.0.x) have no trees, and stay with the node's own routing. */
inline bool
IsRoutedGroup(Ipv4Address address)
{
    return IsGroup(address) && GetBits(address) >> 8 != 0xe00000;
}

/**
 * @ingroup mcc
 * What one source sends to one group: the (S,G) of source-specific multicast.
 */
struct SsmChannel
{
    Ipv4Address source; //!< the sender's address
    Ipv4Address group;  //!< a multicast address

    static SsmChannel FromKey(uint64_t key)
    {
        return {Ipv4Address(key >> 32), Ipv4Address(key & UINT32_MAX)};
    }

    uint64_t GetKey() const
    {
        return uint64_t{GetBits(source)} << 32 | GetBits(group);
    }

    bool operator==(const SsmChannel& other) const
    {
        return GetKey() == other.GetKey();
    }

    bool operator<(const SsmChannel& other) const
    {
        return GetKey() < other.GetKey();
    }
};

using SsmChannels = std::vector<SsmChannel>;

/**
 * @ingroup mcc
 * Joins and leaves that happen at one moment, and so travel together.
 */
struct MembershipChange
{
    SsmChannels joins{};  //!< the channels to join
    SsmChannels leaves{}; //!< the channels to leave

    size_t GetSize() const
    {
        return joins.size() + leaves.size();
    }
};

} // namespace ns3::mcc

#endif // MCC_SSM_CHANNEL_H
