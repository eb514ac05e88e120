// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LINK_H
#define MCC_LINK_H

#include "ns3/data-rate.h"
#include "ns3/net-device-container.h"
#include "ns3/node.h"
#include "ns3/nstime.h"

#include <map>
#include <optional>
#include <vector>

namespace ns3::mcc
{

/**
 * What a link becomes at a simulated time. A packet that is being sent goes on at the new rate, and
 * keeps the old delay. At a rate of 0 it waits, and so does the queue.
 */
struct LinkChange
{
    Time at;
    std::optional<DataRate> rate{};
    std::optional<Time> delay{};
    std::optional<double> loss{};
    std::optional<double> reverseLoss{};
};

/** A point-to-point link. Each direction has a queue of its own. */
struct Link
{
    static constexpr const char* DROP_TAIL = "droptail";
    static constexpr const char* FAIR = "fq";

    DataRate rate;
    Time delay;
    /** Packets that may wait, besides the one being sent. Under "fq", for each flow. */
    uint32_t limit{1000};
    /** One of GetQueueNames(). */
    std::string queue{DROP_TAIL};
    /** The chance that a packet is lost on the way from the first node to the second. */
    double loss{0};
    double reverseLoss{0};
    std::vector<LinkChange> changes{};
    /** Of a queue disc, as text, such as {{"UseEcn", "true"}}. */
    std::map<std::string, std::string> queueAttributes{};

    /** "droptail", "fq", and the TypeIds of the queue discs that have a limit. */
    static std::vector<std::string> GetQueueNames();
    bool SuitsFastNetwork() const;

    /**
     * Join two nodes of a Topology, or two with an Internet stack. @p name fixes the random streams
     * of the losses. Stops with a message if the link cannot work.
     */
    NetDeviceContainer Install(Ptr<Node> first,
                               Ptr<Node> second,
                               const std::string& name,
                               uint16_t mtu) const;
};

} // namespace ns3::mcc

#endif // MCC_LINK_H
