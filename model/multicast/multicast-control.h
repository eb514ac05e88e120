// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_MULTICAST_CONTROL_H
#define MCC_MULTICAST_CONTROL_H

#include "ns3/mcc-payload.h"
#include "ns3/mcc-seconds.h"
#include "ns3/nstime.h"
#include "ns3/random-variable-stream.h"
#include "ns3/ssm-channel.h"

#include <functional>

namespace ns3::mcc
{

/** The settings of IGMP and PIM. All but the leave latency default as in RFC 3376 and 7761. */
struct MulticastSettings
{
    Time leaveLatency;
    uint8_t robustness{2};
    Time repeatInterval{Seconds(1)};
    Time queryInterval{Seconds(125)};
    Time queryResponseInterval{Seconds(10)};
    Time helloPeriod{Seconds(30)};
    Time joinPeriod{Seconds(60)};
};

/** An IGMP or PIM message on its way out. */
struct ControlMessage
{
    uint8_t protocol{0};
    Ipv4Address destination;
    Payload payload;
    /** The channels that it speaks of, so that its cost can be put down to them. */
    SsmChannels subjects{};
};

/** One network interface, as IGMP and PIM see it. */
struct ControlLink
{
    MulticastSettings settings;
    Ptr<UniformRandomVariable> random;
    /** The longest IP payload. */
    size_t maxMessageSize{0};
    /** This node's address on the link. */
    Ipv4Address address;
    /** Whether it is a LAN, on which many may hear each message. */
    bool isShared{false};
    /** Whether the node would forward other sources' packets onto it. */
    bool isRouter{true};
    std::function<void(const ControlMessage&)> send;

    Time DrawDelay(Time longest) const
    {
        return FromSeconds(random->GetValue(0, ToSeconds(longest)));
    }

    void Send(uint8_t protocol,
              Ipv4Address destination,
              Payload payload,
              const MembershipChange& about = {}) const
    {
        ControlMessage message{protocol, destination, std::move(payload), about.joins};
        message.subjects.insert(message.subjects.end(), about.leaves.begin(), about.leaves.end());
        send(message);
    }
};

using ChangeListener = std::function<void(const MembershipChange&)>;

} // namespace ns3::mcc

#endif // MCC_MULTICAST_CONTROL_H
