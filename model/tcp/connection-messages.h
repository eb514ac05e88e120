// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_CONNECTION_MESSAGES_H
#define MCC_CONNECTION_MESSAGES_H

#include "ns3/mcc-wire.h"

#include <optional>

namespace ns3::mcc
{

/** When the connections of a TCP flow open. */
enum class TcpOpening
{
    AT_START,         //!< the sender connects to its one receiver as soon as it starts
    ON_REQUEST,       //!< each receiver asks for its connection, and says when it leaves
    FOR_EACH_TRANSFER //!< at each arrival of web traffic
};

/** What every datagram of a TCP flow begins with. With PPP, IP and UDP it takes 40 bytes. */
struct ConnectionHeader
{
    static constexpr uint32_t SIZE = 10;
    static constexpr int SEQUENCE_BITS = 40;
    static constexpr uint32_t CONNECTIONS = 1 << (64 - SEQUENCE_BITS);

    enum class Type : uint16_t
    {
        INVITATION = 0x5449, //!< the sender has started
        REQUEST = 0x5452,    //!< wants data; counts visits, and tells what it has of a file
        FAREWELL = 0x5446,   //!< it ends that visit
        CLOSE = 0x5443,      //!< all of a transfer is acknowledged
        RENO_SEGMENT = 0x5253,
        RENO_ACK = 0x5241,
        LINUX_SEGMENT = 0x4c53,
        LINUX_ACK = 0x4c41
    };

    Type type;
    uint32_t connection{0};
    int64_t sequence{0};

    WireWriter Write() const
    {
        WireWriter wire;
        wire.U16(static_cast<uint16_t>(type))
            .U64(uint64_t{connection} << SEQUENCE_BITS | static_cast<uint64_t>(sequence));
        return wire;
    }

    static std::optional<ConnectionHeader> Read(WireReader& wire)
    {
        const auto type = static_cast<Type>(wire.U16());
        const uint64_t numbers = wire.U64();
        const ConnectionHeader header{type,
                                      static_cast<uint32_t>(numbers >> SEQUENCE_BITS),
                                      static_cast<int64_t>(numbers % (1ULL << SEQUENCE_BITS))};
        return wire.IsValid() && IsKnown(type) ? std::optional(header) : std::nullopt;
    }

    static bool IsKnown(Type type)
    {
        return type == Type::LINUX_SEGMENT || type == Type::LINUX_ACK ||
               type == Type::RENO_SEGMENT || type == Type::RENO_ACK || type == Type::INVITATION ||
               type == Type::REQUEST || type == Type::FAREWELL || type == Type::CLOSE;
    }
};

} // namespace ns3::mcc

#endif // MCC_CONNECTION_MESSAGES_H
