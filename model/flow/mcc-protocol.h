// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PROTOCOL_H
#define MCC_PROTOCOL_H

#include "ns3/type-id.h"

#include <map>
#include <string>

/**
 * @defgroup mcc Multicast congestion control
 *
 * Layered and single-rate multicast protocols on IGMP and PIM, with cross traffic to compare them
 * with. Build a Topology, install a MulticastHelper, add flows with a FlowHelper, and measure them
 * with a Recorder. A new protocol derives from the layered or the single-rate sender and receiver.
 *
 * The classes of this group stay compatible between releases. All others are internal. Sizes are
 * bytes on the wire, and rates are bit/s.
 */

namespace ns3::mcc
{

/** A multicast session owns this many consecutive groups. */
constexpr uint32_t GROUPS_PER_SESSION = 4096;

/**
 * @ingroup mcc
 * All that the metrics and figures know of a protocol.
 */
enum class ProtocolKind
{
    LAYERED,     //!< multicast, in which each receiver chooses its layers
    SINGLE_RATE, //!< multicast, in which the sender chooses one rate for all
    TCP,         //!< unicast with congestion control
    UNRESPONSIVE //!< unicast without it
};

/**
 * @ingroup mcc
 * How far results under a protocol's name can be trusted to be that protocol's.
 */
enum class ProtocolBasis
{
    UNSTATED,       //!< it does not say
    SPECIFICATION,  //!< it follows an RFC or an Internet-Draft
    AUTHORS_CODE,   //!< it is checked against its authors' code
    RECONSTRUCTION, //!< its sources leave gaps, which we have filled
    ORIGINAL,       //!< this code defines it
};

/**
 * @ingroup mcc
 * A protocol by its name. Its attributes and their defaults are those of the two TypeIds.
 */
struct Protocol
{
    std::string name;    //!< as scenarios and FlowHelper give it
    ProtocolKind kind;   //!< which decides the metrics that it has
    std::string summary; //!< one line for `mcc list`
    TypeId sender;       //!< a FlowSender with a constructor
    TypeId receiver;     //!< a FlowReceiver with a constructor
    /** Attribute values, as text, by which it differs from another protocol of the same TypeIds. */
    std::map<std::string, std::string> presets{};
    /** Whether it runs on ns-3's own sockets, which the fast network lacks. */
    bool needsSockets{false};
    ProtocolBasis basis{ProtocolBasis::UNSTATED}; //!< what it is built from

    /** @return whether it is layered or single-rate */
    bool IsMulticast() const;
    /** @return its kind, as scenarios and results name it */
    std::string GetKindName() const;
    /** @return its basis in words, or nothing if that is unstated */
    std::string GetBasisName() const;

    /**
     * Make a protocol known. Call it in the initialiser of a static variable, in any library.
     * @param protocol one with a new name; any other stops the program with a message
     * @return true
     */
    static bool Register(const Protocol& protocol);
    /**
     * The same, with a basis.
     * @param basis what it is built from
     * @param protocol one with a new name
     * @return true
     */
    static bool Register(ProtocolBasis basis, Protocol protocol);
    /**
     * @param name that of a registered protocol; any other stops the program with a message
     * @return that protocol
     */
    static const Protocol& Get(const std::string& name);
    /** @return the registered protocols, by their names */
    static const std::map<std::string, Protocol>& GetAll();
};

} // namespace ns3::mcc

#endif // MCC_PROTOCOL_H
