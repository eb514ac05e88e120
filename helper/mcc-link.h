// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LINK_H
#define MCC_LINK_H

#include "ns3/data-rate.h"
#include "ns3/net-device-container.h"
#include "ns3/node.h"
#include "ns3/nstime.h"
#include "ns3/rate-trace.h"

#include <map>
#include <optional>
#include <vector>

namespace ns3::mcc
{

/**
 * @ingroup mcc
 * What a link becomes at a simulated time. What is left empty stays as it is. A packet that is
 * being sent goes on at the new rate, and keeps the old delay.
 */
struct LinkChange
{
    Time at; //!< when, counted from the start of the simulation
    /** Of each direction. At 0 the packet being sent waits, and so does the queue. */
    std::optional<DataRate> rate{};
    std::optional<Time> delay{};         //!< one way
    std::optional<double> loss{};        //!< as Link::loss
    std::optional<double> reverseLoss{}; //!< as Link::reverseLoss
};

/**
 * @ingroup mcc
 * A span of simulated time in which a link loses every packet. A Topology routes round it.
 */
struct LinkFailure
{
    Time from;            //!< when it fails
    Time to{Time::Max()}; //!< when it is repaired
};

/**
 * @ingroup mcc
 * A point-to-point link. Each direction has a queue of its own.
 */
struct Link
{
    static constexpr const char* DROP_TAIL = "droptail"; //!< one queue, first in and first out
    static constexpr const char* FAIR = "fq";            //!< fair queueing, with a queue a flow
    static constexpr const char* CODEL = "codel";        //!< drops packets while a queue stands

    DataRate rate; //!< of each direction
    Time delay;    //!< of propagation, one way
    /** Packets that may wait, besides the one being sent. Under "fq", for each flow. */
    uint32_t limit{1000};
    /** One of GetQueueNames(). */
    std::string queue{DROP_TAIL};
    /** The chance, from 0 to 1, that a packet is lost from the first node to the second. */
    double loss{0};
    double reverseLoss{0};             //!< the same for the way back
    std::vector<LinkChange> changes{}; //!< what happens to it later, in any order
    /** Of a queue disc, as text, such as {{"UseEcn", "true"}}. */
    std::map<std::string, std::string> queueAttributes{};
    /** If set, the rate follows it instead of Link::rate. */
    std::shared_ptr<const RateTrace> trace{};
    Time traceOffset{}; //!< how far into its trace the link is at time 0
    /** The mean run of lost packets in Gilbert's model, from 1 up. With 0 each is lost by itself.
     */
    double lossBurst{0};
    Time jitter{};                   //!< each packet's further delay is drawn from 0 up to this
    bool reorder{false};             //!< whether jitter lets a packet overtake those before it
    std::vector<LinkFailure> down{}; //!< in order of time
    /**
     * If set, the way from the second node to the first is like that link's way forward, and all
     * of the above is about the way forward alone. Only Link::down still holds for both.
     */
    std::shared_ptr<const Link> reverse{};

    /** @return "droptail", "fq", "codel", and the TypeIds of the queue discs that have a limit */
    static std::vector<std::string> GetQueueNames();
    /** @return whether NetworkKind::FAST has its queue */
    bool SuitsFastNetwork() const;

    /**
     * Join two nodes of a Topology, or two with an Internet stack. Stops with a message if the link
     * cannot work.
     * @param first the node at one end
     * @param second the node at the other
     * @param name appears in messages, and fixes the random streams of losses and queues
     * @param mtu the largest IP packet, in bytes
     * @return the device at @p first, then the one at @p second
     */
    NetDeviceContainer Install(Ptr<Node> first,
                               Ptr<Node> second,
                               const std::string& name,
                               uint16_t mtu) const;
};

} // namespace ns3::mcc

#endif // MCC_LINK_H
