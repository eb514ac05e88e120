// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LINK_DIRECTION_H
#define MCC_LINK_DIRECTION_H

#include "ns3/mcc-link.h"

namespace ns3::mcc
{

/** One way over a link: a queue, and the wire behind it. Its members mean what Link's do. */
struct LinkDirection
{
    struct Change
    {
        Time at;
        std::optional<DataRate> rate{};
        std::optional<Time> delay{};
        std::optional<double> loss{};
    };

    DataRate rate;
    Time delay;
    uint32_t limit{0};
    std::string queue{};
    std::map<std::string, std::string> queueAttributes{};
    double loss{0};
    std::vector<Change> changes{};

    bool SuitsFastNetwork() const;
};

/** A link as the hardware installs it. Forward is from its first node to its second. */
struct DuplexLink
{
    LinkDirection forward;
    LinkDirection reverse;

    static DuplexLink Of(const Link& link);

    /** As Link::Install. */
    NetDeviceContainer Install(Ptr<Node> first,
                               Ptr<Node> second,
                               const std::string& name,
                               uint16_t mtu) const;
};

} // namespace ns3::mcc

#endif // MCC_LINK_DIRECTION_H
