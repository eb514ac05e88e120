// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_IGMP_MESSAGE_H
#define MCC_IGMP_MESSAGE_H

#include "ns3/mcc-payload.h"
#include "ns3/nstime.h"
#include "ns3/ssm-channel.h"

#include <optional>

namespace ns3::mcc
{

constexpr uint8_t IGMP_PROTOCOL = 2;

/** An IGMPv3 Membership Query (RFC 3376, 4.1). */
struct IgmpQuery
{
    Time maxResponseTime;
    uint8_t robustness{0};
    Time queryInterval;
    /** Sources of one group; none in a general query. */
    SsmChannels channels{};

    Payload Encode() const;
    static std::optional<IgmpQuery> Decode(const Payload& packet);
};

/** What a report says of one group (RFC 3376, 4.2.4). */
struct IgmpRecord
{
    enum Type : uint8_t
    {
        MODE_IS_INCLUDE = 1,
        MODE_IS_EXCLUDE,
        CHANGE_TO_INCLUDE,
        CHANGE_TO_EXCLUDE,
        ALLOW_NEW_SOURCES,
        BLOCK_OLD_SOURCES
    };

    uint8_t type;
    Ipv4Address group;
    boost::container::small_vector<Ipv4Address, 1> sources{};

    /** Those of any host's report. */
    static std::optional<std::vector<IgmpRecord>> DecodeReport(const Payload& packet);
};

/** An IGMPv3 Membership Report (RFC 3376, 4.2) of a host that is always in INCLUDE mode. */
struct IgmpReport
{
    MembershipChange change;
    /** Whether the joins restate what is held (IS_IN) rather than add to it (ALLOW). */
    bool isCurrentState{false};

    /** How many channels fit into a message of @p bytes. */
    static size_t GetCapacity(size_t bytes);
    Payload Encode() const;
    static std::optional<IgmpReport> Decode(const Payload& packet);
};

} // namespace ns3::mcc

#endif // MCC_IGMP_MESSAGE_H
